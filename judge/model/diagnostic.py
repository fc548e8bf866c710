"""Messages about a user's files and requests: one of them, raised, or many gathered."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Self, TypeAlias

from judge.model.text import one_line, shorten
from judge.model.verdict import ExitCode

MAX_ERRORS = 20
"""How many of one file's errors are shown."""


class Severity(Enum):
    """Each value is the exit code that it leads to."""

    WARNING = ExitCode.OK
    ERROR = ExitCode.BAD_INPUT
    JUDGE_ERROR = ExitCode.JUDGE_ERROR


@dataclass(frozen=True, slots=True)
class Location:
    path: str
    """Relative to the workspace for a file inside it. Empty until a caller knows the file."""
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong, where, and what to do about it. Its text is safe to print."""

    message: str
    location: Location | None = None
    help: str = ""
    severity: Severity = Severity.ERROR

    def __str__(self) -> str:
        is_placed = self.location and self.location.path
        text = one_line(f"{self.location}: {self.message}" if is_placed else self.message)
        return f"{text}\n  {one_line(self.help)}" if self.help else text


Tell: TypeAlias = Callable[[Iterable[Diagnostic]], object]
"""Shows diagnostics to the user at once, while a command goes on."""


class DiagnosticError(Exception):
    """A diagnostic, raised. Commands print it, and exit with the code of its severity.

    A reader that does not know its file gives only a line as the `place`. Whatever quotes the file
    goes in `detail`, which ends the message unless the file is hidden.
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
        """Fill in what the error does not yet say of its place, and return it."""
        known = self.location or Location("")
        if not known.path:
            self.location = Location(path, known.line or line)
        return self

    def __str__(self) -> str:
        return str(self.diagnostic)


class InputError(DiagnosticError, ValueError):
    """A file or a request cannot be used."""

    severity = Severity.ERROR


class JudgeError(DiagnosticError):
    """A hook, a checker or a toolchain failed. No solution is to blame."""

    severity = Severity.JUDGE_ERROR


class Diagnostics:
    """Gathers all that is wrong, so that it can be shown at once.

    As a context, it keeps an error that is raised inside it, and lets the reading go on.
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
    def reading(self, path: str, hidden: bool = False) -> Iterator["Diagnostics"]:
        """Gather the errors of one file, including one that ends the reading."""
        own = Diagnostics()
        with own:
            yield own
        self.warnings += own.warnings
        shown = [error.at(path) for error in own.errors[:MAX_ERRORS]]
        for error in sorted(shown, key=lambda it: (it.location and it.location.line) or 0):
            message = error.message.removesuffix(error.detail if hidden else "")
            self.add(type(error)(message, error.location, error.help))
        if own.is_full:
            self.error(path, f"there are more errors; only the first {MAX_ERRORS} are shown")


def exit_code_of(diagnostics: Iterable[Diagnostic]) -> ExitCode:
    return max((each.severity.value for each in diagnostics), default=ExitCode.OK)


def quoted(text: str) -> str:
    """Quote a piece of a file for a message."""
    return repr(shorten(text, 60))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a help line that offers the closest of `known`, or nothing if none is close."""
    close = closest(word, known)
    return "" if close is None else f"did you mean '{close}'?"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the name that is most like a word, in any case, if it is like enough."""
    from difflib import get_close_matches

    by_lowercase = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lowercase, 1, likeness)
    return by_lowercase[close[0]] if close else None
