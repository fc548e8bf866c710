"""The Kattis and testlib protocols: how a problem's programs are called, and how they reply."""

import re
import shutil
from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf
from pathlib import Path

from judge.model.problem import ProgramProtocol
from judge.model.scoring import MAX_POINTS
from judge.model.source import Source
from judge.model.text import shorten
from judge.sandbox.program import Execution

_Args = tuple[str, ...]
_NEXT_PASS = "nextpass.in"
_POINTS = re.compile(rb"^points (\S+)", re.MULTILINE)
_PARTIAL = re.compile(rb"partially correct \(([0-9]{1,9})\)")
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
    is_partial: bool = False
    """Whether the program said that the answer is only partly right."""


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
    def score(self, execution: Execution, source: Source, folder: CaseFolder) -> GivenScore:
        """Read the score that an accepting program gave. Raise ProtocolError if it is invalid."""

    def status(self, execution: Execution, source: Source) -> int:
        """Return the status, among the protocol's usual ones, that a program's ending means."""
        return execution.status

    def why_unknown(self, execution: Execution) -> str:
        status = execution.status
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

    def score(self, execution: Execution, source: Source, folder: CaseFolder) -> GivenScore:
        points, multiplier = map(folder.read, ("score.txt", "score_multiplier.txt"))
        if points is not None and multiplier is not None:
            raise ProtocolError("wrote both score.txt and score_multiplier.txt")
        if multiplier is not None:
            return GivenScore(multiplier=_number(multiplier, "in score_multiplier.txt", 1))
        return GivenScore(None if points is None else _number(points, "in score.txt"))


class TestlibConvention(Convention):
    """testlib's protocol, in which an exit status can mean several things and stderr says which."""

    _OK, _WRONG, _FAILS, _GIVES_POINTS = 0, 1, 3, 7
    accepting, rejecting, valid = (_OK, _GIVES_POINTS), (_WRONG, 2, 4, 8), _OK
    checks_after_interactor = True
    _OUTCOMES = (
        (b"wrong answer ", _WRONG, (1, 5, 0xAB)),
        (b"wrong output format ", _WRONG, (2, 4, 0xAA)),
        (b"unexpected eof ", _WRONG, (8,)),
        (b"FAIL ", _FAILS, (3, 6, 0xA3)),
        (b"points ", _GIVES_POINTS, (7,)),
        (b"ok ", _OK, (0xAC,)),
    )
    """What testlib prints, the usual status for that, and its statuses under any build option."""
    _PARTIAL_BASES = 0, 50
    """`_pc(n)` exits with one of these plus n. The second is that of `-DTESTSYS`."""

    def call_checker(self, folder: CaseFolder, output: bytes, args: _Args) -> tuple[_Args, bytes]:
        folder.output.unlink(missing_ok=True)  # A program may have left a symlink there.
        folder.output.write_bytes(output)
        return (*self.call_interactor(folder, ()), *args), b""

    def call_interactor(self, folder: CaseFolder, args: _Args) -> _Args:
        # The arguments are for the checker that follows.
        return str(folder.input), str(folder.output), str(folder.answer)

    def call_validator(self, group: str, args: _Args) -> _Args:
        return "--group", group, *args

    def status(self, execution: Execution, source: Source) -> int:
        if (points := self._partial_points(execution, source)) is not None:
            return self._GIVES_POINTS if points else self._WRONG
        named = self._named_status(execution)
        return execution.status if named is None else named

    def score(self, execution: Execution, source: Source, folder: CaseFolder) -> GivenScore:
        if partial := self._partial_points(execution, source):
            return GivenScore(float(partial), is_partial=True)
        if (status := execution.status) != self._GIVES_POINTS:
            return GivenScore()
        if not (points := _POINTS.findall(execution.stderr)):
            raise ProtocolError(f"exited with status {status}, and printed no line 'points N'")
        return GivenScore(_number(points[-1], "as points"))

    def why_unknown(self, execution: Execution) -> str:
        if self._FAILS in (status := execution.status, self._named_status(execution)):
            return f"exited with status {status}, which tells of a fault in the case or in itself"
        return super().why_unknown(execution)

    def _named_status(self, execution: Execution) -> int | None:
        """Return the usual status of the outcome on which stderr and the exit status agree."""
        for words, usual, statuses in self._OUTCOMES:
            if execution.status in statuses and words in execution.stderr:
                return usual
        return None

    def _partial_points(self, execution: Execution, source: Source) -> int | None:
        """Return n if the program ended with `_pc(n)`, and did not just quote those words."""
        status, stderr = execution.status, execution.stderr
        # testlib names every rejection. Another program's bare message may quote the solution.
        may_quote = status in self.rejecting and not source.includes_testlib
        if self._named_status(execution) is not None or (may_quote and not _PARTIAL.match(stderr)):
            return None
        for points in map(int, _PARTIAL.findall(stderr)):
            if any((base + points) % 256 == status for base in self._PARTIAL_BASES):
                return points
        return None


CONVENTIONS: dict[ProgramProtocol, Convention] = {
    ProgramProtocol.KATTIS: KattisConvention(),
    ProgramProtocol.TESTLIB: TestlibConvention(),
}


def _number(text: bytes, where: str, most: float = MAX_POINTS) -> float:
    number = float(text) if _NUMBER.fullmatch(text := text.strip()) else inf
    if not 0 <= number <= most:
        shown = shorten(text[:100].decode(errors="replace"), 40)
        raise ProtocolError(f"gave {shown!r} {where}, which is not a number from 0 to {most:g}")
    return abs(number)
