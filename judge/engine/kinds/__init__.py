"""How each kind of problem is run."""

from typing import Any

from judge.engine.kinds.function import FunctionRunner
from judge.engine.kinds.interactive import InteractiveRunner
from judge.engine.kinds.interface import InterfaceRunner
from judge.engine.kinds.runner import Runner
from judge.engine.kinds.stdio import StdioRunner
from judge.model.kinds import Function, Interactive, Interface, Stdio

RUNNERS: dict[type, type[Runner[Any]]] = {
    Stdio: StdioRunner,
    Interactive: InteractiveRunner,
    Function: FunctionRunner,
    Interface: InterfaceRunner,
}
