"""A problem together with its cases and solutions."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import TypeAlias

from judge.model.diagnostic import Location
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.kinds import FileIo
from judge.model.limits import IMPLIED_DISK
from judge.model.problem import Comparison, ProblemSpec
from judge.model.quick_dataclass import quick_dataclass
from judge.model.source import LanguageEntry, LanguageKey, Source
from judge.model.types import Value
from judge.model.verdict import Expectation, ScoreRange, StatedExpectation

CaseFiles: TypeAlias = tuple[tuple[str, str | Path], ...]
"""A case's files: each a path in the working folder, with its text or the file to copy."""


class Absent(Enum):
    ANSWER = "answer"
    """Marks an expected answer that a case leaves for the reference to compute."""


@dataclass(frozen=True, slots=True)
class PartialAnswer:
    """The expected answers of a case with several calls, some of which are `Absent.ANSWER`."""

    stated: tuple[Value, ...]


def stated_for(calls: Sized, expected: Value) -> tuple[Value, ...]:
    """Return the expected answer of each call of a case, with `Absent.ANSWER` for missing ones."""
    if type(expected) is PartialAnswer:
        return expected.stated
    return expected if type(expected) is tuple else (Absent.ANSWER,) * len(calls)


@quick_dataclass
class Case:
    """An input and its expected answer. The problem's `Kind` decides the form of both."""

    group: str
    name: str
    """The case's name within its group."""
    input: Value
    expected: Value
    compare: Comparison = field(default_factory=Comparison)
    """The spec's comparison, with the group's and the case's own keys applied."""
    note: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    hidden: bool = False
    location: Location | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    files: CaseFiles = ()
    expected_files: CaseFiles = ()
    weight: float | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """The case's share of its group's points, relative to the others', from a test's `@weight`."""
    visibility: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    """When Gradescope is to show the result, from a test's `@visibility`."""
    argv: tuple[str, ...] = ()
    """The arguments of a program's command."""
    exit_code: int = 0
    """The status with which a program must exit."""

    @property
    def id(self) -> str:
        """The case's full name, `group/name`, as reports and `--case` use it."""
        return f"{self.group}/{self.name}"

    @property
    def lacks_answer(self) -> bool:
        """Whether the reference must still compute an answer before the case can be judged."""
        return self.expected is Absent.ANSWER or type(self.expected) is PartialAnswer


def with_implied_disk(problem: ProblemSpec, cases: Iterable[Case]) -> ProblemSpec:
    """Add a default disk limit, and so a working folder, if none is set and solutions use files."""
    limits, has_io = problem.limits, isinstance(problem.kind, FileIo)
    if limits.disk or not (has_io or any(case.files or case.expected_files for case in cases)):
        return problem
    disk = max(IMPLIED_DISK, limits.output) if has_io else IMPLIED_DISK
    return replace(problem, limits=replace(limits, disk=disk))


@dataclass(frozen=True, slots=True)
class Solution:
    problem: str
    language: str
    source: Source
    """The solution's code, with its other files and the libraries that it may use."""
    is_reference: bool = False
    stated: StatedExpectation | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """The expectation stated in the spec, which overrides the one implied by the folder."""
    loose_path: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    """The path of a loose file, as the user gave it."""

    @property
    def name(self) -> str:
        """The path of the solution's file or folder, below `solutions/<problem>/`."""
        return self.source.folder or self.source.main.name

    @property
    def language_key(self) -> LanguageKey:
        return self.source.language or self.language

    @property
    def path(self) -> str:
        """The solution's path from the workspace's root, unless it is a loose file."""
        return self.loose_path or f"solutions/{self.problem}/{self.name}"

    @property
    def expectation(self) -> Expectation:
        return self.stated.verdict if self.stated else Expectation.of(self.name)

    @property
    def expected_score(self) -> ScoreRange | None:
        return self.stated.score if self.stated else None


@dataclass(frozen=True, slots=True)
class SubmissionRecord:
    """Notes on what a student handed in for one problem, even if it gave no usable solution."""

    solution: str
    """The name of the student's solution, without its suffix, as in `Student.solution`."""
    entry: str = ""
    """The solution's main file, if the solution is a folder."""
    remarks: str = ""
    """What the import did with the files. The student may see this."""
    note: str = ""
    """Why the teacher should review the mark. The student does not see this."""
    uploader: str = ""
    """The uploader's name, as the course system gave it."""
    system: str = ""
    """Where the upload came from: `moodle`, `canvas` or `other`. An earlier release wrote none."""
    system_id: str = ""
    """The student's Moodle participant number for this problem, or their Canvas user id."""
    digest: str = ""
    """A hash of the files that the import wrote, or "" if it wrote none."""
    guess: str = ""
    """Why the wrong file may have been judged, or "". Only a full mark then stands."""


@dataclass(frozen=True, slots=True)
class Suite:
    """A problem with its cases (by group, then as written) and its solutions (by name)."""

    problem: ProblemSpec
    cases: tuple[Case, ...]
    solutions: tuple[Solution, ...]
    languages: tuple[LanguageEntry, ...] = ()
    """The languages that the workspace defines."""
    submissions: tuple[SubmissionRecord, ...] = ()
    """Records of the imported submissions, then of files that could not be used as solutions."""

    @property
    def reference(self) -> Solution | None:
        return next((solution for solution in self.solutions if solution.is_reference), None)

    @property
    def lacks_answers(self) -> bool:
        return any(case.lacks_answer for case in self.cases)
