"""What the engine needs of a language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from judge.languages.reply import Reply
from judge.model.kinds import Call, Called
from judge.model.limits import Limits
from judge.model.settings import LanguageSettings, Variant
from judge.model.source import Source
from judge.sandbox.program import Execution, Program

OWN_FILES = "own-files"
"""The folder, in a build's `out`, that holds the program's own files for it to read."""
EXECUTABLE = f"{OWN_FILES}/_judge-program"
"""It is among them, as a program may look for them beside `argv[0]`."""


class CompileError(Exception):
    """A source does not compile. `details` is the compiler's text.

    `line` is in the main file, unless `file` names a companion.
    """

    def __init__(
        self, message: str, line: int | None = None, details: str = "", file: str = ""
    ) -> None:
        super().__init__(message)
        self.message, self.line, self.details, self.file = message, line, details, file

    @property
    def fields(self) -> tuple[str, int | None, str, str]:
        return self.message, self.line, self.details, self.file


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
    directory: str = ""
    """Where it starts, below the build folder."""


@dataclass(frozen=True, slots=True)
class ToolOutput:
    succeeded: bool
    text: str


@dataclass(frozen=True, slots=True)
class Precompilation:
    """Work that is dear to do once, and makes many builds cheaper. No solution has a part in it."""

    name: str
    make: Callable[["BuildFolder"], None]
    serves: Callable[[Source], bool]
    pays_after: int
    """So many builds save as much time as it takes."""


class BuildFolder(Protocol):
    """A folder in which the engine runs tools, confined and limited."""

    @property
    def path(self) -> Path: ...

    def write(self, name: str, data: bytes) -> None:
        """Put a file in the folder, or below it."""

    def run(self, tool: Tool, *arguments: str) -> ToolOutput:
        """Raise CompileError if the tool passes a limit."""

    def ask(self, server: Tool, request: bytes) -> bytes | None:
        """Send a request to a tool that stays running, in the driver's folder, between builds.

        None means that it gave no answer, and that the work must be done in another way.
        """

    def precompiled(self, wanted: Precompilation) -> Path | None:
        """Return its `out`, which tools may then read, or None if it is not to be had yet.

        The cache may remove it at any time, so a build must work without it.
        """

    def run_program(self, program: Program, limits: Limits, stdin: bytes) -> Execution:
        """Run what was built, as a solution would be run."""

    def note_read(self, paths: Iterable[str]) -> None:
        """Say that the build holds only while these files and folders, outside it, stay the same.

        A folder counts by the names in it. A path may also be one at which nothing was found.
        """

    def mark_transient(self) -> None:
        """Say that if this build fails, the same one may succeed another day."""


class Language(Protocol):
    """Every language runs programs, which start at their main and use stdin and stdout."""

    def toolchain(self) -> str | None:
        """Name what builds and runs this language here, with its version, or return None."""

    def fingerprint(self) -> str:
        """Return text that changes with anything on this machine that could change a result."""

    def program_stub(self) -> str: ...


@runtime_checkable
class CallsFunctions(Language, Protocol):
    """A language with a driver that makes calls, and replies as `reply` describes."""

    def request(self, called: Called, calls: Sequence[Call]) -> bytes:
        """Encode a case's calls for the driver."""

    def function_stub(self, called: Called, settings: LanguageSettings) -> str: ...


class Hosted(CallsFunctions, Protocol):
    """A language that runs on the judge's own interpreter. It compiles in a sidecar."""

    def compile_program(
        self, source: Source, settings: LanguageSettings, output_limit: int
    ) -> Program:
        """Return what runs the source, or raise CompileError."""

    def compile_function(
        self, source: Source, called: Called, settings: LanguageSettings, output_limit: int
    ) -> Program: ...


@runtime_checkable
class Built(Language, Protocol):
    """A language with a toolchain of its own. Of a build folder, only `out` is kept."""

    def requirement(self) -> str:
        """Say what to install, for when there is no toolchain."""

    def build_driver(self, folder: BuildFolder) -> None:
        """Make what every solution needs. Its `out` is each one's `driver`."""

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        """Make a solution, or raise CompileError."""

    def launch(self, built: Path, limits: Limits) -> Program:
        """Return what runs the solution whose `out` is now `built`."""

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Add what the driver could not say of a crash. The folder is `built`, and read-only."""


@runtime_checkable
class HasVariants(Built, Protocol):
    def as_variant(self, variant: Variant) -> Built:
        """Return the language that builds so. Its fingerprint differs."""


@runtime_checkable
class BuildsFunctions(Built, CallsFunctions, Protocol):
    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None: ...
