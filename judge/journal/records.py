"""What a run's journal holds beside its results: enough to make any report without the files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.model.kinds import Notation
from judge.model.limits import Limits
from judge.model.problem import Group, Isolation
from judge.model.result import Result
from judge.model.suite import SubmissionRecord
from judge.model.verdict import Expectation, ScoreRange
from judge.roster.students import Student


@dataclass(frozen=True, slots=True)
class Machine:
    system: str
    architecture: str
    processor: str
    cores: int


@dataclass(frozen=True, slots=True)
class Invocation:
    """What a command needs to run a case again, from the folder in which the run was started."""

    program: tuple[str, ...] = ("judge",)
    root: str = "."
    out: str = "reports"


@dataclass(frozen=True, slots=True)
class Header:
    judge: str
    """The judge's version."""
    python: str
    started: str
    """ISO 8601, in UTC."""
    machine: Machine
    toolchains: Mapping[str, str]
    """Language -> what builds and runs it. A language that has no toolchain here is absent."""
    confinement: tuple[str, ...]
    """The layers that were active."""
    jobs: int = 1
    time_scale: float = 1.0
    repeat: int = 1
    sanitize: bool = False
    roster: tuple[Student, ...] = ()
    invocation: Invocation = Invocation()


@dataclass(frozen=True, slots=True)
class CaseRecord:
    """A case. Its texts are cut at `DETAIL_LIMIT`, and empty if it is hidden."""

    id: str
    group: str
    input: str = ""
    expected: str = ""
    note: str = ""
    hidden: bool = False
    selected: bool = True
    """False if `--case` left it out."""
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class SolutionRecord:
    name: str
    language: str
    expectation: Expectation
    is_reference: bool = False
    selected: bool = True
    """False if the file exists but the run was asked only for others."""
    fingerprint: str = ""
    expected_score: ScoreRange | None = None
    entry: str = ""
    """If it is a folder, the path of its main file in that."""


@dataclass(frozen=True, slots=True)
class ProblemRecord:
    """A problem with all of its cases and solutions, each in the order of the reports."""

    id: str
    title: str
    statement: str
    source: str
    limits: Limits
    """With `--time-scale` applied."""
    groups: tuple[Group, ...]
    cases: tuple[CaseRecord, ...]
    solutions: tuple[SolutionRecord, ...]
    isolation: Isolation = Isolation.CASE
    """The one that was used."""
    submissions: tuple[SubmissionRecord, ...] = ()
    notation: Notation = field(default_factory=Notation)


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Journal:
    """One run, whole."""

    header: Header
    problems: tuple[ProblemRecord, ...]
    results: tuple[Result, ...]
    """Ordered by problem, solution and case."""
    complete: bool
    """False if the run was stopped, or is still going."""
    errors: tuple[str, ...] = ()
    """Errors in the workspace's files, for which some problems were not judged."""
