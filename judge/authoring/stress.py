"""Search generated inputs for one that a solution fails on, and shrink it: `judge stress`."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judge.authoring.counterexamples import Counterexample, Shrinker
from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import Oracle
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.trial_runner import cannot_run, raise_judge_error
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import ExitCode, Expectation

DEFAULT_COUNT = 1000


@dataclass(frozen=True, slots=True)
class Unrunnable:
    """A solution that could not be stressed, because it does not build or has no toolchain."""

    solution: Solution
    result: Result


def _default_solutions(suite: Suite) -> list[Solution]:
    """Return the solutions to stress when none is named: those that are expected to pass.

    The reference is included only if a checker may reject its answers, or if it is the only one,
    since it can still crash or vary.
    """
    accepted = Expectation.ACCEPTED
    right = [solution for solution in suite.solutions if solution.expectation is accepted]
    others = [solution for solution in right if not solution.is_reference]
    is_checked = suite.problem.has_hook("check") or suite.problem.compare.checker
    return right if is_checked or not others else others


class Stress:
    """A search for failing inputs. `survivors` are the solutions that have not failed so far."""

    def __init__(self, context: ProblemContext, inputs: Inputs, names: Sequence[str]) -> None:
        self._runner, self._inputs = context.trials, inputs
        self.oracle = Oracle(context.trials, inputs, reference_of(context.suite))
        self._shrinker = Shrinker(context, inputs, self.oracle)
        self.survivors = context.solutions_named(names) or _default_solutions(context.suite)
        self.failed: set[str] = set()
        self.ran_out_of_time = False

    @property
    def passed(self) -> list[Solution]:
        return self.survivors if self.oracle.answered else []

    @property
    def exit_code(self) -> ExitCode:
        if self.failed:
            return ExitCode.UNEXPECTED
        return ExitCode.OK if self.passed else ExitCode.BAD_INPUT

    def run(
        self, seed: int, total: int | None, seconds: float, advance: Callable[[int], object]
    ) -> Iterator[Counterexample | Unrunnable]:
        """Search, and yield at most one finding per solution, as soon as it is known.

        `seconds` limits each shrinking, and also the search unless a `total` of inputs is given.
        """
        deadline = math.inf if total else time.monotonic() + seconds
        total = total or DEFAULT_COUNT
        for pairs in self.oracle.rounds(self._inputs.samples(seed), total):
            table = self._runner.judge(self.survivors, [case for _, case in pairs])
            advance(len(pairs))
            paused = time.monotonic()
            for solution, results in zip(list(self.survivors), table, strict=True):
                if finding := self._finding(solution, pairs, results, seconds):
                    self.survivors.remove(solution)
                    yield finding
            if not self.survivors:
                break
            deadline += time.monotonic() - paused
            if time.monotonic() > deadline and self.oracle.answered < total:
                self.ran_out_of_time = True
                break
        if self.oracle.has_failed:
            reference, failure = self.oracle.reference, self.oracle.smallest_failure
            self.survivors = [solution for solution in self.survivors if solution is not reference]
            self.failed.add(reference.name)
            yield self._shrinker.shrunk(reference, failure.sample, None, failure.result, seconds)

    def _finding(
        self,
        solution: Solution,
        pairs: list[tuple[GeneratedInput, Case]],
        results: list[Result],
        seconds: float,
    ) -> Counterexample | Unrunnable | None:
        for (sample, case), result in zip(pairs, results, strict=True):
            raise_judge_error(result)
            if result.verdict.is_failure:
                self.failed.add(solution.name)
            if cannot_run(result):
                return Unrunnable(solution, result)
            if result.verdict.is_failure:
                return self._shrinker.shrunk(solution, sample, case, result, seconds)
        return None
