"""Messages about a user's files and requests."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.model.text import one_line


@dataclass(frozen=True, slots=True)
class Location:
    path: str
    """Relative to the workspace for a file inside it."""
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong, where, and what to do about it. Its text is safe to print."""

    message: str
    location: Location | None = None
    help: str = ""

    def __str__(self) -> str:
        text = one_line(f"{self.location}: {self.message}" if self.location else self.message)
        return f"{text}\n  {one_line(self.help)}" if self.help else text


class InputError(ValueError):
    """A file or a request cannot be used. Commands print the diagnostic and exit with 2."""

    def __init__(self, message: str, location: Location | None = None, help: str = "") -> None:
        super().__init__(message, location, help)
        self.diagnostic = Diagnostic(message, location, help)

    def __str__(self) -> str:
        return str(self.diagnostic)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a help line that offers the closest of `known`, or nothing if none is close."""
    from difflib import get_close_matches

    by_lowercase = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lowercase, n=1)
    return f"did you mean '{by_lowercase[close[0]]}'?" if close else ""
