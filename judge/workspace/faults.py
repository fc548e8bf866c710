"""What is wrong in a user's files, gathered so that all of it is shown at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from judge.model.diagnostic import Diagnostic, Location
from judge.model.text import shorten

MAX_FAULTS = 20
"""How many of one file's faults are shown."""


class Fault(Exception):
    """Something wrong in the file that is being read.

    Whatever quotes the file goes in `detail`, which ends the message unless the file is hidden.
    """

    def __init__(
        self, message: str, line: int | None = None, help: str = "", detail: str = ""
    ) -> None:
        super().__init__(message + detail)
        self.message, self.line, self.help, self.detail = message, line, help, detail


@dataclass(slots=True)
class Findings:
    errors: list[Diagnostic] = field(default_factory=list)
    hook_errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    def error(self, path: str, message: str, help: str = "", line: int | None = None) -> None:
        self.errors.append(Diagnostic(message, Location(path, line), help))

    def warn(self, path: str, message: str, help: str = "", line: int | None = None) -> None:
        self.warnings.append(Diagnostic(message, Location(path, line), help))

    @contextmanager
    def reading(self, path: str, hidden: bool = False) -> Iterator["Faults"]:
        """Gather the faults of one file, including one that ends the reading."""
        faults = Faults()
        with faults:
            yield faults
        shown = sorted(faults.found[:MAX_FAULTS], key=lambda fault: fault.line or 0)
        for fault in shown:
            self.error(path, fault.message if hidden else str(fault), fault.help, fault.line)
        if faults.is_full:
            self.error(path, f"there are more errors; only the first {MAX_FAULTS} are shown")


class Faults:
    """The faults of one file. As a context, it keeps a `Fault` and lets the reading go on."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    @property
    def is_full(self) -> bool:
        return len(self.found) > MAX_FAULTS

    def add(self, fault: Fault) -> None:
        if not self.is_full:
            self.found.append(fault)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Fault):
            self.add(error)
        return isinstance(error, Fault)


def quoted(text: str) -> str:
    """Quote a piece of a file for a message."""
    return repr(shorten(text, 60))
