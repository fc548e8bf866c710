"""Search generated inputs for one that a solution fails on, and shrink it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from judge.authoring.bench import SLOW_MARGIN, Bench, cannot_run, raise_judge_error
from judge.authoring.inputs import Given, Inputs, Sample
from judge.authoring.oracle import Oracle
from judge.authoring.shrinking import Shrunk, shrink
from judge.model.case import Case
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.model.verdict import Expectation, Verdict


@dataclass(frozen=True, slots=True)
class Counterexample:
    solution: Solution
    result: Result
    """What became of the solution on the shrunk input."""
    shrunk: Shrunk
    case: Case | None
    """None if it is the reference that gives no answer."""


@dataclass(frozen=True, slots=True)
class Unrunnable:
    solution: Solution
    result: Result


def default_solutions(suite: Suite) -> list[Solution]:
    """Return those that are expected to pass. The reference is its own rival only if that can tell.

    A checker may reject its answers, and with no other solution it can still crash or vary.
    """
    right = [it for it in suite.solutions if it.expectation is Expectation.ACCEPTED]
    rivals = [it for it in right if not it.is_reference]
    is_checked = suite.problem.has_hook("check") or suite.problem.compare.checker
    return right if is_checked or not rivals else rivals


class Stress:
    """One search. `survivors` are the solutions that have not failed so far."""

    def __init__(
        self, bench: Bench, inputs: Inputs, oracle: Oracle, solutions: Sequence[Solution]
    ) -> None:
        self._bench, self._inputs, self._oracle = bench, inputs, oracle
        self.survivors = list(solutions)
        self.ran_out_of_time = False

    def run(
        self,
        seed: int,
        total: int,
        search_seconds: float,
        shrink_seconds: float,
        advance: Callable[[int], object],
    ) -> Iterator[Counterexample | Unrunnable]:
        """Give at most one finding for each solution, as soon as it is known."""
        deadline = time.monotonic() + search_seconds
        for pairs in self._oracle.rounds(self._inputs.samples(seed), total):
            table = self._bench.judge(self.survivors, [case for _, case in pairs])
            advance(len(pairs))
            paused = time.monotonic()
            for solution, results in zip(list(self.survivors), table, strict=True):
                if finding := self._finding(solution, pairs, results, shrink_seconds):
                    self.survivors.remove(solution)
                    yield finding
            if not self.survivors:
                break
            deadline += time.monotonic() - paused
            if time.monotonic() > deadline and self._oracle.answered < total:
                self.ran_out_of_time = True
                break
        if self._oracle.is_at_fault:
            reference, failure = self._oracle.reference, self._oracle.smallest_failure
            self.survivors = [it for it in self.survivors if it is not reference]
            yield self._shrunk(reference, failure.sample, None, failure.result, shrink_seconds)

    def _finding(
        self,
        solution: Solution,
        pairs: list[tuple[Sample, Case]],
        results: list[Result],
        seconds: float,
    ) -> Counterexample | Unrunnable | None:
        for (sample, case), result in zip(pairs, results, strict=True):
            raise_judge_error(result)
            if cannot_run(result):
                return Unrunnable(solution, result)
            if result.verdict.is_failure:
                return self._shrunk(solution, sample, case, result, seconds)
        return None

    def _shrunk(
        self, solution: Solution, sample: Sample, case: Case | None, result: Result, seconds: float
    ) -> Counterexample:
        verdict, message, needs_answers = result.verdict, result.message, case is not None
        limits = self._bench.problem.limits.scaled(SLOW_MARGIN if verdict is Verdict.TLE else 1)

        def first_failing(candidates: Sequence[Given]) -> int | None:
            nonlocal case, result
            trials = self._trials(solution if needs_answers else None, candidates, limits)
            for place, tried, outcome in trials:
                if outcome.verdict is verdict:
                    case = tried
                    result = (
                        replace(outcome, message=message) if verdict is Verdict.TLE else outcome
                    )
                    return place
            return None

        shrunk = shrink(sample, self._inputs, first_failing, seconds)
        return Counterexample(solution, result, shrunk, case)

    def _trials(
        self, solution: Solution | None, candidates: Sequence[Given], limits: Limits
    ) -> Iterator[tuple[int, Case | None, Result]]:
        """Judge a solution on the candidates that the reference answers, or else the reference."""
        if solution is None:
            outcomes = self._oracle.answers(candidates, limits)
            yield from ((place, None, it.result) for place, it in enumerate(outcomes))
            return
        cases = {
            place: self._bench.case(candidates[place], outcome.answer, str(place))
            for place, outcome in enumerate(self._oracle.answers(candidates))
            if outcome.result.verdict is Verdict.AC
        }
        (results,) = self._bench.judge([solution], list(cases.values()), limits)
        yield from zip(cases, cases.values(), results, strict=True)
