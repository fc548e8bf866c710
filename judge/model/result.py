"""What became of one solution on one case."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import inf

from judge.model.quick_dataclass import quick_dataclass
from judge.model.types import Value
from judge.model.verdict import Verdict

CELL_LIMIT = 200
"""Characters of a value in a table's cell."""
DETAIL_LIMIT = 2000
"""Characters of an input, an answer, printed text or a traceback in the details of a failure."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A stretch of an answer, in three parts."""

    before: str = ""
    marked: str = ""
    """What differs. It is empty where this answer has ended and the other has not."""
    after: str = ""
    line: int | None = None
    """If it has lines or calls, the number of the one in which `before` starts."""
    is_cut_before: bool = False
    is_cut_after: bool = False

    @property
    def is_cut(self) -> bool:
        return self.is_cut_before or self.is_cut_after


@dataclass(frozen=True, slots=True)
class Difference:
    place: str
    """Such as `line 993`, `[2][7]` or `call 5`."""
    expected: Excerpt
    actual: Excerpt


class StopReason(StrEnum):
    """Why the judge stopped a process: the limit that it passed, or a deadlock."""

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
    """Of the paths, and of what was at each."""


@quick_dataclass
class Result:
    """A line of the journal. For a hidden case, nothing in it tells of values or output.

    Its text is as the solution made it: a report must escape it for its own format.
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
    """What the solution printed beside its answer."""
    traceback: str = ""
    """The solution's own frames, or the compiler's output."""
    line: int | None = None
    """The line where it failed: in `file`, or else in the solution's only file."""
    answer_digest: str = ""
    """For a wrong answer, equal between solutions that gave the same one."""
    cached: bool = False
    repeats_ms: tuple[float, ...] = ()
    """Under `--repeat`, the time of each run; the measurements above are then medians."""
    other_verdicts: tuple[Verdict, ...] = ()
    """Under `--repeat`, verdicts other than `verdict` that some run got."""
    worker: str = ""
    """The cluster's worker that ran it."""
    skip_reason: SkipReason | None = None
    files_read: tuple[FilesRead, ...] = ()
    """For the solution and for the problem's own programs. It holds only while they do."""
    is_reusable: bool = True
    """False if something that no fingerprint covers may have decided it."""
    score: float | None = None
    """The points that a checker or an interactor gave an accepted answer."""
    score_multiplier: float | None = None
    """Or else the share of the case's points that it gave, from 0 to 1."""
    conversation: str = ""
    """The end of what passed between the solution and the interactor, a line to a line."""
    file: str = ""
    """If it is not the solution's name, the file of `line`, below `solutions/<problem>/`."""
    difference: Difference | None = None
    """For a wrong answer, if a comparator found it to be wrong at some place."""
    stop_reason: StopReason | None = None
    answer: Value = field(default=None, compare=False, repr=False)
    """In a batch that captures answers, the answer as a case would hold it. No journal has it."""

    @property
    def waited_ms(self) -> float | None:
        """The elapsed time, if the process was stopped for waiting and not for computing."""
        has_waited = self.stop_reason in (StopReason.WALL_TIME, StopReason.DEADLOCK)
        return self.wall_ms if has_waited else None

    @property
    def given_score(self) -> float:
        """What a checker gave, in either form, for comparing runs of one case. None is the most."""
        return next((it for it in (self.score, self.score_multiplier) if it is not None), inf)

    @property
    def lacks_toolchain(self) -> bool:
        return self.skip_reason is SkipReason.NO_TOOLCHAIN
