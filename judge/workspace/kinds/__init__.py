"""How each kind of problem is read from specs and cases, and written back."""

from typing import Any

from judge.model.diagnostic import Diagnostics
from judge.model.kinds import Function, Kind, Stdio
from judge.workspace.kinds.format import KindFormat
from judge.workspace.kinds.function import FunctionFormat, read_function
from judge.workspace.kinds.stdio import StdioFormat
from judge.workspace.yaml.nodes import Node

KIND_READERS = {"function": read_function}
"""The spec's keys that state a kind. A spec with none of them is for stdin/stdout."""
_FORMATS: dict[type, type[KindFormat[Any]]] = {Stdio: StdioFormat, Function: FunctionFormat}


def read_kind(fields: dict[str, Node], diagnostics: Diagnostics) -> Kind | None:
    """Return the kind that a spec's keys state, if they state one that can be read."""
    for key, read in KIND_READERS.items():
        if key in fields:
            with diagnostics:
                return read(fields[key], diagnostics)
    return None


def format_of(kind: Kind) -> KindFormat[Any]:
    return _FORMATS[type(kind)](kind)
