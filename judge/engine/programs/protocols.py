"""The Kattis and testlib protocols: how a problem's programs are called, and how they reply."""

import re
import shutil
from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf
from pathlib import Path

from judge.model.problem import ProgramProtocol
from judge.model.text import shorten

_Args = tuple[str, ...]
_NEXT_PASS = "nextpass.in"
_POINTS = re.compile(rb"^points (\S+)", re.MULTILINE)
_NUMBER = re.compile(rb"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class CaseFolder:
    """The files that a checker or interactor shares across a case's passes. They are untrusted."""

    def __init__(
        self, path: Path, given: bytes | Path, expected: bytes | Path, passes: int
    ) -> None:
        self.input, self.answer, self.feedback = path / "input", path / "answer", path / "feedback"
        self.output = self.feedback / "output"
        self.pass_number, self.passes = 1, passes
        self.feedback.mkdir(parents=True)
        for file, content in ((self.input, given), (self.answer, expected)):
            if isinstance(content, Path):
                shutil.copyfile(content, file)
            else:
                file.write_bytes(content)

    def read(self, name: str) -> bytes | None:
        """Read a feedback file, or return None if it is missing or is a symlink."""
        path = self.feedback / name  # The output limit bounds its size.
        return path.read_bytes() if path.is_file() and not path.is_symlink() else None

    @property
    def has_next_pass(self) -> bool:
        path = self.feedback / _NEXT_PASS
        return path.is_file() and not path.is_symlink()

    def begin_next_pass(self) -> None:
        (self.feedback / _NEXT_PASS).replace(self.input)
        self.pass_number += 1


class ProtocolError(Exception):
    """A program broke its protocol. The message completes "the checker ..."."""


@dataclass(frozen=True, slots=True)
class GivenScore:
    points: float | None = None
    multiplier: float | None = None


class Convention(ABC):
    """One protocol's arguments and exit statuses for a problem's programs (not for generators)."""

    accepting: tuple[int, ...]
    rejecting: tuple[int, ...]
    """The exit statuses by which a checker or an interactor rejects an answer."""
    valid: int
    """The exit status by which a validator accepts."""
    checks_after_interactor: bool
    """Whether the interactor writes a file that is then checked like a solution's output."""
    message_files: tuple[str, ...] = ()
    """The files in the feedback folder that may hold a message, the likeliest first."""

    @abstractmethod
    def call_checker(self, folder: CaseFolder, output: bytes, args: _Args) -> tuple[_Args, bytes]:
        """Return the checker's arguments and its standard input."""

    @abstractmethod
    def call_interactor(self, folder: CaseFolder, args: _Args) -> _Args: ...

    @abstractmethod
    def call_validator(self, group: str, args: _Args) -> _Args: ...

    @abstractmethod
    def score(self, status: int, stderr: bytes, folder: CaseFolder) -> GivenScore:
        """Read the score that an accepting program gave. Raise ProtocolError if it is invalid."""

    def why_unknown(self, status: int) -> str:
        *others, last = sorted((*self.accepting, *self.rejecting))
        return f"exited with status {status}, not {', '.join(map(str, others))} or {last}"


class KattisConvention(Convention):
    accepting, rejecting, valid = (42,), (43,), 42
    checks_after_interactor = False
    message_files = "judgemessage.txt", "teammessage.txt", "judgeerror.txt"

    def call_checker(self, folder: CaseFolder, output: bytes, args: _Args) -> tuple[_Args, bytes]:
        return self.call_interactor(folder, args), output

    def call_interactor(self, folder: CaseFolder, args: _Args) -> _Args:
        return str(folder.input), str(folder.answer), f"{folder.feedback}/", *args

    def call_validator(self, group: str, args: _Args) -> _Args:
        return args

    def score(self, status: int, stderr: bytes, folder: CaseFolder) -> GivenScore:
        points, multiplier = map(folder.read, ("score.txt", "score_multiplier.txt"))
        if points is not None and multiplier is not None:
            raise ProtocolError("wrote both score.txt and score_multiplier.txt")
        if multiplier is not None:
            return GivenScore(multiplier=_number(multiplier, "in score_multiplier.txt", 1))
        return GivenScore(None if points is None else _number(points, "in score.txt"))


class TestlibConvention(Convention):
    _GIVES_POINTS, _FAILS = 7, 3
    accepting, rejecting, valid = (0, _GIVES_POINTS), (1, 2, 4, 8), 0
    checks_after_interactor = True

    def call_checker(self, folder: CaseFolder, output: bytes, args: _Args) -> tuple[_Args, bytes]:
        folder.output.unlink(missing_ok=True)  # A program may have left a symlink there.
        folder.output.write_bytes(output)
        return (*self.call_interactor(folder, ()), *args), b""

    def call_interactor(self, folder: CaseFolder, args: _Args) -> _Args:
        # The arguments are for the checker that follows.
        return str(folder.input), str(folder.output), str(folder.answer)

    def call_validator(self, group: str, args: _Args) -> _Args:
        return "--group", group, *args

    def score(self, status: int, stderr: bytes, folder: CaseFolder) -> GivenScore:
        if status != self._GIVES_POINTS:
            return GivenScore()
        if not (points := _POINTS.findall(stderr)):
            raise ProtocolError(f"exited with status {status}, and printed no line 'points N'")
        return GivenScore(_number(points[-1], "as points"))

    def why_unknown(self, status: int) -> str:
        if status == self._FAILS:
            return f"exited with status {status}, which tells of a fault in the case or in itself"
        return super().why_unknown(status)


CONVENTIONS: dict[ProgramProtocol, Convention] = {
    ProgramProtocol.KATTIS: KattisConvention(),
    ProgramProtocol.TESTLIB: TestlibConvention(),
}


def _number(text: bytes, where: str, most: float = inf) -> float:
    number = float(text) if _NUMBER.fullmatch(text := text.strip()) else inf
    if not 0 <= number <= most or number == inf:
        wanted = "a number, 0 or more" if most == inf else f"a number from 0 to {most:g}"
        shown = shorten(text[:100].decode(errors="replace"), 40)
        raise ProtocolError(f"gave {shown!r} {where}, which is not {wanted}")
    return abs(number)
