"""What the engine needs of a language."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from judge.languages.reply import Reply
from judge.model.limits import Limits
from judge.model.problem import Function, Problem
from judge.model.source import Source
from judge.model.types import Value
from judge.sandbox.program import Execution, Program


class CompileError(Exception):
    """A source does not compile. `line` is in its main file; `details` is the compiler's text."""

    def __init__(self, message: str, line: int | None = None, details: str = "") -> None:
        super().__init__(message)
        self.message, self.line, self.details = message, line, details


class TransientCompileError(CompileError):
    """The same source may compile another day, once a header is installed, say."""


@dataclass(frozen=True, slots=True)
class Tool:
    """A compiler or the like, and all that it needs beside the folder that it works in."""

    command: tuple[str, ...]
    readable: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    reserve: int = 0
    """As for `Program`."""


@dataclass(frozen=True, slots=True)
class Said:
    succeeded: bool
    text: str


class Workshop(Protocol):
    """A folder in which the engine runs tools, confined and limited."""

    @property
    def folder(self) -> Path: ...

    def write(self, name: str, data: bytes) -> None:
        """Put a file in the folder, or below it."""

    def run(self, tool: Tool, *arguments: str) -> Said:
        """Raise CompileError if the tool passes a limit."""


class Language(Protocol):
    """`function` is None for a stdin/stdout program. `reply` says what a driver must write."""

    def toolchain(self) -> str | None:
        """Name what builds and runs this language here, with its version, or return None."""

    def fingerprint(self) -> str:
        """Return text that changes with anything on this machine that could change a result."""

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        """Encode a call's arguments for the driver."""

    def stub(self, problem: Problem) -> str:
        """Return the text of a solution that has only its body left to write."""


class Hosted(Language, Hashable, Protocol):
    """A language that runs on the judge's own interpreter."""

    def program(self, source: Source, function: Function | None, output_limit: int) -> Program:
        """Return what runs the source, or raise CompileError. This is called in a sidecar."""


@runtime_checkable
class Built(Language, Protocol):
    """A language with a toolchain of its own. Of a workshop, only the folder `out` is kept."""

    def requirement(self) -> str:
        """Say what to install, for when there is no toolchain."""

    def build_driver(self, workshop: Workshop) -> None:
        """Make what every solution needs. Its `out` is each one's `driver`."""

    def build(self, source: Source, function: Function | None, workshop: Workshop) -> None:
        """Make a solution, or raise CompileError."""

    def launch(self, built: Path, limits: Limits) -> Program:
        """Return what runs the solution whose `out` is now `built`."""

    def explain(
        self, execution: Execution, reply: Reply | None, workshop: Workshop
    ) -> Reply | None:
        """Add what the driver could not say of a crash. The workshop is `built`, and read-only."""
