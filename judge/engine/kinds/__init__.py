"""How each kind of problem is run."""

from typing import Any

from judge.engine.kinds.function import FunctionRunner
from judge.engine.kinds.runner import Runner
from judge.engine.kinds.stdio import StdioRunner
from judge.model.kinds import Function, Stdio

RUNNERS: dict[type, type[Runner[Any]]] = {Stdio: StdioRunner, Function: FunctionRunner}
