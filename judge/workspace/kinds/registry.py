"""Find the reader and the `KindFormat` for each kind of problem."""

from collections.abc import Callable
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError
from judge.model.kinds import FileIo, Function, Interactive, Interface, Kind, Stdio, Tests
from judge.workspace.kinds.format import FindProgram, KindFormat
from judge.workspace.kinds.function import FunctionFormat
from judge.workspace.kinds.interface import InterfaceFormat
from judge.workspace.kinds.signature import read_function, read_interface
from judge.workspace.kinds.stdio import (
    FileIoFormat,
    InteractiveFormat,
    StdioFormat,
    read_file_io,
    read_interactive,
)
from judge.workspace.kinds.tests import TestsFormat, read_tests
from judge.workspace.yaml.nodes import Node

KIND_READERS: dict[str, Callable[[Node, FindProgram, Diagnostics], Kind]] = {
    "function": lambda node, _, diagnostics: read_function(node, diagnostics),
    "interface": lambda node, _, diagnostics: read_interface(node, diagnostics),
    "interactor": lambda node, find, _: read_interactive(node, find),
    "io": lambda node, _, diagnostics: read_file_io(node, diagnostics),
    "tests": lambda node, _, diagnostics: read_tests(node, diagnostics),
}
"""The reader for each spec key that sets the kind. A spec with none of them is for stdin/stdout."""
_FORMATS: dict[type, type[KindFormat[Any]]] = {
    Stdio: StdioFormat,
    FileIo: FileIoFormat,
    Interactive: InteractiveFormat,
    Function: FunctionFormat,
    Interface: InterfaceFormat,
    Tests: TestsFormat,
}


def read_kind(fields: dict[str, Node], find: FindProgram, diagnostics: Diagnostics) -> Kind | None:
    """Return the kind that a spec's keys set, or None if they set none or it has errors."""
    stated = [key for key in fields if key in KIND_READERS]
    with diagnostics:
        if len(stated) > 1:
            message = f"the spec has both '{stated[0]}' and '{stated[1]}'"
            raise InputError(message, fields[stated[1]].key.line, "keep one of them")
        if stated:
            return KIND_READERS[stated[0]](fields[stated[0]], find, diagnostics)
    return None


def format_of(kind: Kind) -> KindFormat[Any]:
    return _FORMATS[type(kind)](kind)
