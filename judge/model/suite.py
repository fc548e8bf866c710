"""A problem together with its cases and solutions."""

from collections.abc import Sized
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import TypeAlias

from judge.model.diagnostic import Location
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.problem import Comparison, ProblemSpec
from judge.model.quick_dataclass import quick_dataclass
from judge.model.source import LanguageEntry, LanguageKey, Source
from judge.model.types import Value
from judge.model.verdict import Expectation, ScoreRange, StatedExpectation

CaseFiles: TypeAlias = tuple[tuple[str, str | Path], ...]
"""Paths in the working folder, each with its text or with the file that has its bytes."""


class Absent(Enum):
    ANSWER = "answer"
    """What a case expects when it leaves its answer to the reference."""


@dataclass(frozen=True, slots=True)
class PartialAnswer:
    """What a case of several calls expects when it leaves some of their answers absent."""

    stated: tuple[Value, ...]


def stated_for(calls: Sized, expected: Value) -> tuple[Value, ...]:
    """Return what is expected of each call of a case, which may have no answer at all."""
    if type(expected) is PartialAnswer:
        return expected.stated
    return expected if type(expected) is tuple else (Absent.ANSWER,) * len(calls)


@quick_dataclass
class Case:
    group: str
    name: str
    """The name within the group."""
    input: Value
    expected: Value
    """The problem's `Kind` says what these two are."""
    compare: Comparison = field(default_factory=Comparison)
    """The spec's comparison, with the group's and the case's own keys applied."""
    note: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    hidden: bool = False
    location: Location | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    files: CaseFiles = ()
    expected_files: CaseFiles = ()

    @property
    def id(self) -> str:
        """The name that reports and `--case` use."""
        return f"{self.group}/{self.name}"

    @property
    def lacks_answer(self) -> bool:
        """Such a case is judged only after `engine.answers` has given it one."""
        return self.expected is Absent.ANSWER or type(self.expected) is PartialAnswer


@dataclass(frozen=True, slots=True)
class Solution:
    problem: str
    language: str
    source: Source
    """Its companions are its own other files, and the libraries granted to it."""
    is_reference: bool = False
    stated: StatedExpectation | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """What the spec expects of it, in place of what its folder does."""

    @property
    def name(self) -> str:
        """The path of its file or its folder below `solutions/<problem>/`."""
        return self.source.folder or self.source.main.name

    @property
    def language_key(self) -> LanguageKey:
        return self.source.language or self.language

    @property
    def path(self) -> str:
        """The path below the workspace."""
        return f"solutions/{self.problem}/{self.name}"

    @property
    def expectation(self) -> Expectation:
        return self.stated.verdict if self.stated else Expectation.of(self.name)

    @property
    def expected_score(self) -> ScoreRange | None:
        return self.stated.score if self.stated else None


@dataclass(frozen=True, slots=True)
class SubmissionRecord:
    """What is known of a student's files beyond their solution, which they may lack."""

    solution: str
    """As in `Student`."""
    entry: str = ""
    """If the solution is a folder, its main file."""
    remarks: str = ""
    """What was done with the files. The student may read it."""
    note: str = ""
    """Why the mark needs a look. It is for the teacher alone."""
    uploader: str = ""
    """Who the course system said that it was from."""


@dataclass(frozen=True, slots=True)
class Suite:
    """Cases are ordered by group and then as written; solutions by name."""

    problem: ProblemSpec
    cases: tuple[Case, ...]
    solutions: tuple[Solution, ...]
    languages: tuple[LanguageEntry, ...] = ()
    """The workspace's own."""
    submissions: tuple[SubmissionRecord, ...] = ()
    """Those that were imported, and then the files that could not be solutions."""

    @property
    def reference(self) -> Solution | None:
        return next((solution for solution in self.solutions if solution.is_reference), None)

    @property
    def lacks_answers(self) -> bool:
        return any(case.lacks_answer for case in self.cases)
