"""The protocols that a language implements, and the build services that the engine gives it."""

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
"""The subfolder of a build's `out` that holds the solution's own files, for it to read."""
EXECUTABLE = f"{OWN_FILES}/_judge-program"
"""The built program. It is in `OWN_FILES` because it may look for its files beside `argv[0]`."""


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

    def is_past_end_of(self, source: Source) -> bool:
        """Whether the error is in text that was appended to the main file, as an open block is."""
        is_in_main = self.file in ("", source.main.name)
        return is_in_main and (self.line or 0) > source.main.data.count(b"\n") + 1


class TransientCompileError(CompileError):
    """A compile error that may go away with no change to the source, such as a missing header."""


@dataclass(frozen=True, slots=True)
class Tool:
    """A compiler or other build command, with the paths that it may read outside its folder."""

    command: tuple[str, ...]
    readable: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    reserve: int = 0
    """The bytes of address space that the tool may map, untouched, beyond its memory limit."""
    directory: str = ""
    """The tool's working directory, relative to the build folder."""


@dataclass(frozen=True, slots=True)
class ToolOutput:
    succeeded: bool
    text: str


@dataclass(frozen=True, slots=True)
class Precompilation:
    """Slow work that is done once to speed up many builds, such as precompiling a header."""

    name: str
    make: Callable[["BuildFolder"], None]
    serves: Callable[[Source], bool]
    pays_after: int
    """The number of builds that together save as much time as `make` takes."""


class BuildFolder(Protocol):
    """A folder in which the engine runs tools, confined and limited."""

    @property
    def path(self) -> Path: ...

    def write(self, name: str, data: bytes) -> None:
        """Write a file at the relative path `name`, creating its folders."""

    def run(self, tool: Tool, *arguments: str) -> ToolOutput:
        """Run a tool in this folder. Raise CompileError if it exceeds a limit."""

    def ask(self, server: Tool, request: bytes) -> bytes | None:
        """Send a request to a long-lived tool, which runs in the driver's folder across builds.

        Return None if the tool gave no answer. The caller must then do the work another way.
        """

    def precompiled(self, wanted: Precompilation) -> Path | None:
        """Return the precompilation's output folder, which tools may read, or None if not ready.

        The cache may remove that folder at any time, so a build must work without it.
        """

    def run_program(self, program: Program, limits: Limits, stdin: bytes) -> Execution:
        """Run a built program, confined as a solution would be."""

    def note_read(self, paths: Iterable[str]) -> None:
        """Record outside files and folders that the build depends on, so that a change redoes it.

        A folder changes when the names in it do. A path that does not exist may be recorded too.
        """

    def mark_transient(self) -> None:
        """Record that a failure of this build may be temporary, and so must not be cached."""


class Language(Protocol):
    """What every language supports: programs that start at main and use stdin and stdout."""

    def toolchain(self) -> str | None:
        """Return the name and version of the installed toolchain, or None if there is none."""

    def fingerprint(self) -> str:
        """Return text that changes with anything on this machine that could change a result."""

    def program_stub(self) -> str: ...


@runtime_checkable
class CallsFunctions(Language, Protocol):
    """A language whose driver calls a solution's functions, and replies as `reply.py` describes."""

    def request(self, called: Called, calls: Sequence[Call]) -> bytes:
        """Encode a case's calls for the driver."""

    def function_stub(self, called: Called, settings: LanguageSettings) -> str: ...


class Hosted(CallsFunctions, Protocol):
    """A language that runs on the judge's own interpreter, and is compiled in a sidecar process."""

    def compile_program(
        self, source: Source, settings: LanguageSettings, output_limit: int
    ) -> Program:
        """Compile a stdin/stdout program and return how to run it, or raise CompileError."""

    def compile_function(
        self, source: Source, called: Called, settings: LanguageSettings, output_limit: int
    ) -> Program: ...


@runtime_checkable
class Built(Language, Protocol):
    """A language with an external toolchain. Only a build folder's `out` subfolder is kept."""

    def requirement(self) -> str:
        """Return advice on what to install, for when the toolchain is missing."""

    def build_driver(self, folder: BuildFolder) -> None:
        """Build the files that all solutions share. Their builds see this `out` as `driver`."""

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        """Build a stdin/stdout program into the folder's `out`, or raise CompileError."""

    def launch(self, built: Path, limits: Limits) -> Program:
        """Return the command that runs a built solution. `built` is its build's `out` folder."""

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Add details of a crash to the driver's reply. `folder` is the build's read-only `out`."""


@runtime_checkable
class HasVariants(Built, Protocol):
    def as_variant(self, variant: Variant) -> Built:
        """Return this language set to build that variant, with a fingerprint of its own."""


@runtime_checkable
class TakesFlags(Built, Protocol):
    def with_flags(self, flags: tuple[str, ...]) -> Built:
        """Return this language set to give its compiler `flags`, with a fingerprint of its own."""


@runtime_checkable
class BuildsFunctions(Built, CallsFunctions, Protocol):
    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None: ...
