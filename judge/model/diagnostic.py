"""Errors and warnings about a user's files and requests, and ways to raise and collect them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Self, TypeAlias

from judge.model.quick_dataclass import quick_dataclass
from judge.model.text import one_line, shorten
from judge.model.verdict import ExitCode

MAX_ERRORS = 20
"""The most errors that are shown for one file."""


class Severity(Enum):
    """How serious a diagnostic is. Each member's value is the exit code that it causes."""

    WARNING = ExitCode.OK
    ERROR = ExitCode.BAD_INPUT
    JUDGE_ERROR = ExitCode.JUDGE_ERROR


@quick_dataclass
class Location:
    path: str
    """The file's path, relative to the workspace if inside it. Empty while the file is unknown."""
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A message for the user: what is wrong, where, and what to do. Its `str` is safe to print."""

    message: str
    location: Location | None = None
    help: str = ""
    severity: Severity = Severity.ERROR

    def __str__(self) -> str:
        is_placed = self.location and self.location.path
        text = one_line(f"{self.location}: {self.message}" if is_placed else self.message)
        return f"{text}\n  {one_line(self.help)}" if self.help else text


Tell: TypeAlias = Callable[[Iterable[Diagnostic]], object]
"""A callback that shows diagnostics to the user immediately, while a command is still running."""


class DiagnosticError(Exception):
    """An exception that carries a diagnostic. Commands print it and exit with its severity's code.

    `place` may be just a line number if the file is not yet known. Text quoted from the file goes
    in `detail`, which is appended to the message unless the file is hidden.
    """

    severity: Severity

    def __init__(
        self, message: str, place: Location | int | None = None, help: str = "", detail: str = ""
    ) -> None:
        super().__init__(message, place, help, detail)
        self.message, self.help, self.detail = message + detail, help, detail
        self.location = Location("", place) if isinstance(place, int) else place

    @property
    def diagnostic(self) -> Diagnostic:
        return Diagnostic(self.message, self.location, self.help, self.severity)

    def at(self, path: str, line: int | None = None) -> Self:
        """Set the error's file and any missing line, unless it has a file. Return the error."""
        known = self.location or Location("")
        if not known.path:
            self.location = Location(path, known.line or line)
        return self

    def __str__(self) -> str:
        return str(self.diagnostic)


class InputError(DiagnosticError, ValueError):
    """Raised when a user's file or request is invalid."""

    severity = Severity.ERROR


class JudgeError(DiagnosticError):
    """Raised when a hook, a checker or a toolchain fails, so that no solution is to blame."""

    severity = Severity.JUDGE_ERROR


class Diagnostics:
    """Collects errors and warnings, so that they can be shown together.

    As a context manager, it records and suppresses a `DiagnosticError` raised in its block.
    """

    def __init__(self) -> None:
        self.errors: list[DiagnosticError] = []
        self.warnings: list[Diagnostic] = []

    @property
    def is_full(self) -> bool:
        return len(self.errors) > MAX_ERRORS

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter((*self.warnings, *(error.diagnostic for error in self.errors)))

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, DiagnosticError):
            self.add(error)
        return isinstance(error, DiagnosticError)

    def add(self, error: DiagnosticError) -> None:
        self.errors.append(error.with_traceback(None))

    def error(self, path: str, message: str, help: str = "", line: int | None = None) -> None:
        self.add(InputError(message, Location(path, line), help))

    def warn(self, path: str, message: str, help: str = "", line: int | None = None) -> None:
        self.warnings.append(Diagnostic(message, Location(path, line), help, Severity.WARNING))

    @contextmanager
    def on_line(self, line: int) -> Iterator[None]:
        """Record an error that is raised in the block as one on `line` of the file being read."""
        try:
            yield
        except InputError as error:
            self.add(InputError(error.message, line, error.help))

    @contextmanager
    def reading(self, path: str, hidden: bool = False) -> Iterator["Diagnostics"]:
        """Yield a collector for one file's diagnostics, which also catches an error raised there.

        The errors are then sorted by line, capped at `MAX_ERRORS` and added to this collector.
        """
        in_file = Diagnostics()
        with in_file:
            yield in_file
        self.warnings += in_file.warnings
        shown = [error.at(path) for error in in_file.errors[:MAX_ERRORS]]
        for error in sorted(shown, key=lambda error: (error.location and error.location.line) or 0):
            message = error.message.removesuffix(error.detail if hidden else "")
            self.add(type(error)(message, error.location, error.help))
        if in_file.is_full:
            self.error(path, f"there are more errors; only the first {MAX_ERRORS} are shown")


def exit_code_of(diagnostics: Iterable[Diagnostic]) -> ExitCode:
    return max((diagnostic.severity.value for diagnostic in diagnostics), default=ExitCode.OK)


def quoted(text: str) -> str:
    """Quote text from a user's file for a message, shortening it if it is long."""
    return repr(shorten(text, 60))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a help line that offers the closest of `known`, unless that is `word` or far off."""
    close = closest(word, known)
    return "" if close in (None, word) else f"did you mean '{close}'?"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the known name most like `word`, ignoring case, or None if none is close enough."""
    from difflib import get_close_matches

    by_lowercase = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lowercase, 1, likeness)
    return by_lowercase[close[0]] if close else None
