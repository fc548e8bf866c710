"""Keep all the cases of a batch within its budget of CPU time."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace

from judge.engine.batch import Batch
from judge.engine.results import skipped
from judge.model.limits import WALL_GRACE_SECONDS, WALL_PER_CPU_SECOND, format_seconds
from judge.model.result import Result, SkipReason, StopReason
from judge.model.verdict import Verdict

_SLACK = 4 / 3
"""How far a case's time limit may exceed what is left. Lowering it restarts the processes."""
_LEAST_LIMIT = 0.001


class _Allowance:
    """What is left of a budget. As a time limit does, it bounds the elapsed time too."""

    def __init__(self, budget: float) -> None:
        self._cpu = budget
        # The grace keeps a busy machine from failing a quick solution under a small budget.
        self._wall = WALL_PER_CPU_SECOND * budget + WALL_GRACE_SECONDS

    def charge(self, result: Result) -> None:
        self._cpu -= (result.cpu_ms or 0) / 1000
        self._wall -= (result.wall_ms or 0) / 1000

    @property
    def is_spent(self) -> bool:
        return self._cpu < 0 or self._wall < 0

    @property
    def time_limit(self) -> float:
        """The time limit under which one case would use up the rest."""
        return max(min(self._cpu, self._wall / WALL_PER_CPU_SECOND), _LEAST_LIMIT)


def within_budget(
    batch: Batch, judge: Callable[[Batch], Generator[Result, None, None]]
) -> Generator[Result, None, None]:
    """Yield what `judge` gives until the budget runs out. That case is TLE, and the rest SKIP."""
    assert batch.budget
    allowance, done, limits = _Allowance(batch.budget), 0, batch.problem.limits
    while done < len(batch.cases):
        limit = min(limits.time, allowance.time_limit)
        problem = replace(batch.problem, limits=replace(limits, time=limit))
        with closing(judge(replace(batch, problem=problem, cases=batch.cases[done:]))) as results:
            for result in results:
                done += 1
                allowance.charge(result)
                if allowance.is_spent or (result.verdict is Verdict.TLE and limit < limits.time):
                    yield from _spent(batch, result, done)
                    return
                yield result
                if limit > _SLACK * allowance.time_limit:
                    break  # The remaining cases start again, under a lower limit.


def _spent(batch: Batch, last: Result, done: int) -> Generator[Result, None, None]:
    """Yield the results from the case that used up the budget, which is number `done`."""
    assert batch.budget
    message = f"used up the budget of {format_seconds(batch.budget)} for all the cases"
    yield replace(
        last,
        verdict=Verdict.TLE,
        message=message,
        stop_reason=StopReason.CPU_TIME,
        score=None,
        score_multiplier=None,
        is_reusable=False,
    )
    for case in batch.cases[done:]:
        yield skipped(batch, case, SkipReason.STOPPED, f"not run, as the solution had {message}")
