"""The journal's records, which hold enough to make any report without the workspace's files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.model.kinds import Notation
from judge.model.limits import Limits
from judge.model.machine import Machine
from judge.model.problem import Group, Isolation
from judge.model.quick_dataclass import quick_dataclass
from judge.model.result import Result
from judge.model.suite import SubmissionRecord
from judge.model.verdict import Expectation, ScoreRange
from judge.roster.students import Student
from judge.roster.worksheets import Worksheet


@dataclass(frozen=True, slots=True)
class Invocation:
    """The parts of a command that reruns a case, from the folder in which the run was started."""

    program: tuple[str, ...] = ("judge",)
    root: str = "."
    out: str = "reports"


@dataclass(frozen=True, slots=True)
class Header:
    """The journal's first record: where, when and with which options the run was made."""

    judge: str
    """The judge's version."""
    python: str
    started: str
    """When the run started, in ISO 8601 and UTC."""
    machine: Machine
    toolchains: Mapping[str, str]
    """Describes each language's toolchain. A language that has none on this machine is absent."""
    confinement: tuple[str, ...]
    """The sandbox's confinement layers that were active."""
    jobs: int = 1
    time_scale: float = 1.0
    repeat: int = 1
    sanitize: bool = False
    roster: tuple[Student, ...] = ()
    invocation: Invocation = Invocation()
    worksheets: tuple[Worksheet, ...] = ()
    """Those of all the workspace's problems, since one assignment may span several."""


@quick_dataclass
class CaseRecord:
    """A case as the journal stores it. Its texts are cut at `DETAIL_LIMIT`, or empty if hidden."""

    id: str
    group: str
    input: str = ""
    expected: str = ""
    note: str = ""
    hidden: bool = False
    selected: bool = True
    """False if `--case` left this case out of the run."""
    fingerprint: str = ""
    weight: float | None = None
    visibility: str = ""


@dataclass(frozen=True, slots=True)
class FileRecord:
    """One of a solution's source files. Its lines end in a line feed, and it may be cut."""

    name: str
    """The file's path below `solutions/<problem>/`."""
    text: str


@dataclass(frozen=True, slots=True)
class SolutionRecord:
    name: str
    language: str
    expectation: Expectation
    is_reference: bool = False
    selected: bool = True
    """False if the solution exists, but the run was limited to other solutions."""
    fingerprint: str = ""
    expected_score: ScoreRange | None = None
    entry: str = ""
    """The main file's path within the solution, if the solution is a folder."""
    source_digest: str = field(default="", kw_only=True)
    """A hash of the solution's code alone, as `timing.csv` has it."""
    isolation: Isolation | None = field(default=None, kw_only=True)
    """The isolation that the solution got, if that is not its problem's."""
    files: tuple[FileRecord, ...] = ()
    """The solution's source, main file first. Empty if not selected, and in an old journal."""


@dataclass(frozen=True, slots=True)
class ProblemRecord:
    """A problem with all of its cases and solutions, each in the order of the reports."""

    id: str
    title: str
    statement: str
    source: str
    limits: Limits
    """The problem's limits, with `--time-scale` applied."""
    groups: tuple[Group, ...]
    cases: tuple[CaseRecord, ...]
    solutions: tuple[SolutionRecord, ...]
    isolation: Isolation = Isolation.CASE
    """The isolation that the run used, except for solutions that state their own."""
    submissions: tuple[SubmissionRecord, ...] = ()
    notation: Notation = field(default_factory=Notation)
    can_be_fooled: bool = False
    """Whether solutions ran in the same process as the tests that judged them."""
    task_id: str = ""


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Journal:
    """Everything recorded about one run."""

    header: Header
    problems: tuple[ProblemRecord, ...]
    results: tuple[Result, ...]
    """The results, ordered by problem, solution and case."""
    complete: bool
    """False if the run was stopped, or is still going."""
    errors: tuple[str, ...] = ()
    """Errors in the workspace's files that kept some problems from being judged."""

    @property
    def has_class(self) -> bool:
        """Whether the run has students: a roster, or submissions that were imported."""
        submissions = (filed for problem in self.problems for filed in problem.submissions)
        return bool(self.header.roster) or any(filed.uploader for filed in submissions)
