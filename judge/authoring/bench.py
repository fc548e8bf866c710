"""Run solutions on inputs that are in no file, through the engine that judges those that are."""

from collections.abc import Sequence
from dataclasses import replace

from judge.authoring.inputs import GENERATED, Given
from judge.engine.batch import Batch, Outcome
from judge.engine.pool import Pool
from judge.hooks.runner import HookError
from judge.model.case import Case
from judge.model.diagnostic import Diagnostic
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.model.types import Value
from judge.model.verdict import Verdict

SLOW_MARGIN = 1.5
"""A run that is to be too slow every time must overrun the time limit by this factor."""
_STOP_AT = frozenset({Verdict.TLE})


class Bench:
    """Outcomes come in the order of the inputs. After a TLE, later inputs may be skipped."""

    def __init__(self, pool: Pool, suite: Suite) -> None:
        self._pool, self.problem = pool, suite.problem
        shared = {case.compare for case in suite.cases}
        # An imported problem may state its comparison for each group, and not in the spec.
        self._compare = shared.pop() if len(shared) == 1 else suite.problem.compare

    def case(self, given: Given, expected: Value = None, name: str = "") -> Case:
        return Case(GENERATED, name, given, expected, self._compare)

    def collect(
        self, solution: Solution, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[Outcome]:
        """Run a solution for its answers and times. Any well-typed answer is AC."""
        cases = [self.case(given, name=str(number)) for number, given in enumerate(inputs)]
        return self._run([solution], cases, limits, collects=True)[0]

    def judge(
        self, solutions: Sequence[Solution], cases: Sequence[Case], limits: Limits | None = None
    ) -> list[list[Result]]:
        """The cases' names must differ."""
        table = self._run(solutions, cases, limits, collects=False)
        return [[outcome.result for outcome in row] for row in table]

    def _run(
        self,
        solutions: Sequence[Solution],
        cases: Sequence[Case],
        limits: Limits | None,
        collects: bool,
    ) -> list[list[Outcome]]:
        problem = replace(self.problem, limits=limits) if limits else self.problem
        # The pool does not split a batch that may stop, so the cases are dealt out here.
        hands = [tuple(cases[first :: self._pool.jobs]) for first in range(self._pool.jobs)]
        work = [
            Batch(problem, solution, hand, _STOP_AT, collects=collects)
            for solution in solutions
            for hand in hands
            if hand
        ]
        found = {
            (outcome.result.solution, outcome.result.case): outcome
            for outcomes in self._pool.run(work)
            for outcome in outcomes
        }
        return [[found[solution.name, case.id] for case in cases] for solution in solutions]


def cannot_run(result: Result) -> bool:
    """Whether a result says that no input would do: the solution lacks a build or a toolchain."""
    return result.lacks_toolchain or result.verdict is Verdict.CE


def raise_judge_error(result: Result) -> None:
    if result.verdict is Verdict.JE:
        help = f"this happened while {result.solution} was judged on a generated input"
        raise HookError(Diagnostic(result.message, help=help))
