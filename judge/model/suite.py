"""A problem together with its cases and solutions."""

from dataclasses import dataclass, replace

from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.solution import Solution


@dataclass(frozen=True, slots=True)
class Suite:
    """Cases are ordered by group and then as written; solutions by name."""

    problem: Problem
    cases: tuple[Case, ...]
    solutions: tuple[Solution, ...]

    @property
    def reference(self) -> Solution | None:
        return next((solution for solution in self.solutions if solution.is_reference), None)

    def scaled(self, factor: float) -> "Suite":
        """Return the suite with its time limit multiplied."""
        limits = self.problem.limits.scaled(factor)
        return replace(self, problem=replace(self.problem, limits=limits))
