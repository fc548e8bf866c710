"""The result of one solution on one case: its verdict, its measurements and their details."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import inf

from judge.model.quick_dataclass import quick_dataclass
from judge.model.types import Value
from judge.model.verdict import Verdict

CELL_LIMIT = 200
"""The most characters of a value that a table's cell shows."""
DETAIL_LIMIT = 2000
"""The most characters of an input, answer, printed text or traceback in a failure's details."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A piece of an answer: the part that differs, with the text before and after it."""

    before: str = ""
    marked: str = ""
    """The part that differs. It is empty if this answer has ended and the other has not."""
    after: str = ""
    line: int | None = None
    """The number of the line or call in which `before` starts, if the answer has those."""
    is_cut_before: bool = False
    is_cut_after: bool = False

    @property
    def is_cut(self) -> bool:
        return self.is_cut_before or self.is_cut_after


@dataclass(frozen=True, slots=True)
class Difference:
    """The first place where a wrong answer departs from the expected one, with both excerpts."""

    place: str
    """Where the answers differ, such as `line 993`, `[2][7]` or `call 5`."""
    expected: Excerpt
    actual: Excerpt


class StopReason(StrEnum):
    """Why the judge stopped a process: the limit that it exceeded, or a deadlock."""

    CPU_TIME = "cpu_time"
    WALL_TIME = "wall_time"
    MEMORY = "memory"
    OUTPUT = "output"
    DISK = "disk"
    FILES = "files"
    THREADS = "threads"
    DEADLOCK = "deadlock"
    """The solution and the interactor were each waiting for the other."""


class SkipReason(StrEnum):
    STOPPED = "stopped"
    NO_TOOLCHAIN = "no_toolchain"


@dataclass(frozen=True, slots=True)
class FilesRead:
    """The files outside the workspace that went into a program, such as headers and libraries."""

    paths: tuple[str, ...] = field(compare=False)
    fingerprint: str
    """A hash of the paths, and of the contents found at each."""


@quick_dataclass
class Result:
    """One solution's verdict and measurements on one case: a line of the journal.

    It reveals no values or output of a hidden case. Its text is raw, so reports must escape it.
    """

    problem: str
    solution: str
    case: str
    verdict: Verdict
    time_ms: float | None = None
    cpu_ms: float | None = None
    wall_ms: float | None = None
    memory_mb: float | None = None
    actual: str = ""
    """The answer as text: up to `CELL_LIMIT` characters if right, else `DETAIL_LIMIT`."""
    message: str = ""
    printed: str = ""
    """What the solution printed, apart from its answer."""
    traceback: str = ""
    """A stack trace with only the solution's own frames, or the compiler's output."""
    line: int | None = None
    """The line at which the solution failed: in `file` if that is set, else in its only file."""
    answer_digest: str = ""
    """A hash of a wrong answer, used to find solutions that gave the same one."""
    cached: bool = False
    repeats_ms: tuple[float, ...] = ()
    """The time of each run under `--repeat`. The other measurements are then medians."""
    other_verdicts: tuple[Verdict, ...] = ()
    """Under `--repeat`, verdicts other than `verdict` that some run got."""
    worker: str = ""
    """The cluster worker that ran the case, if any."""
    skip_reason: SkipReason | None = None
    files_read: tuple[FilesRead, ...] = ()
    """Files outside the workspace that the result depends on. If one changes, it is not reused."""
    is_reusable: bool = True
    """False if the verdict may depend on something that no fingerprint covers."""
    score: float | None = None
    """The points that a checker or an interactor gave an accepted answer."""
    score_multiplier: float | None = None
    """The share of the case's points, from 0 to 1, that a checker gave instead of a `score`."""
    conversation: str = ""
    """The last lines that the solution and the interactor exchanged."""
    file: str = ""
    """The file that `line` is in, below `solutions/<problem>/`. Empty if it is `solution`."""
    difference: Difference | None = None
    """Where a wrong answer first differs from the expected one, if a comparator found a place."""
    stop_reason: StopReason | None = None
    answer: Value = field(default=None, compare=False, repr=False)
    """The answer as a value, set only if the batch captures answers. It is never journaled."""
    reply_digest: str = field(default="", compare=False, repr=False)
    """A hash of the captured answer's bytes, or "" if equal bytes could still be a wrong answer."""

    @property
    def waited_ms(self) -> float | None:
        """The elapsed time, if the process was stopped for waiting and not for computing."""
        has_waited = self.stop_reason in (StopReason.WALL_TIME, StopReason.DEADLOCK)
        return self.wall_ms if has_waited else None

    @property
    def given_score(self) -> float:
        """The score or the multiplier, for ranking runs of one case. Infinite if it has neither."""
        return next(
            (score for score in (self.score, self.score_multiplier) if score is not None), inf
        )

    @property
    def lacks_toolchain(self) -> bool:
        return self.skip_reason is SkipReason.NO_TOOLCHAIN
