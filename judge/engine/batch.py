"""The unit of work that a worker is given, and what it gives back."""

from dataclasses import dataclass

from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.result import Result
from judge.model.solution import Solution
from judge.model.types import Value
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Batch:
    """One solution and some cases, with all that is needed to judge them."""

    problem: Problem
    solution: Solution
    cases: tuple[Case, ...]
    stop_at: frozenset[Verdict] = frozenset()
    """After one of these verdicts, the remaining cases are skipped."""
    repeat: int = 1
    collects: bool = False
    """The expected answers are unknown: any well-typed answer is AC, and is handed back."""


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Result
    answer: Value = None
    """In a batch that collects, the value returned, or the text written to stdout."""
