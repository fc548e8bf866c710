"""What the engine needs of a language."""

from typing import Protocol

from judge.model.problem import Function, Problem
from judge.model.source import Source
from judge.model.types import Value
from judge.sandbox.program import Program


class CompileError(Exception):
    """A source does not compile. `line` is in its main file; `details` is the compiler's text."""

    def __init__(self, message: str, line: int | None = None, details: str = "") -> None:
        super().__init__(message)
        self.message, self.line, self.details = message, line, details


class Language(Protocol):
    """`function` is None for a stdin/stdout program. `reply` says what a driver must write."""

    def toolchain(self) -> str | None:
        """Name what builds and runs this language here, with its version, or return None."""

    def fingerprint(self) -> str:
        """Return text that changes with anything on this machine that could change a result."""

    def program(self, source: Source, function: Function | None, output_limit: int) -> Program:
        """Return what runs the source, or raise CompileError."""

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        """Encode a call's arguments for the driver."""

    def stub(self, problem: Problem) -> str:
        """Return the text of a solution that has only its body left to write."""
