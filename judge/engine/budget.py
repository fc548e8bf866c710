"""Keep all the cases of a batch within its budget of CPU time."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace

from judge.engine.batch import Batch
from judge.engine.results import skipped
from judge.model.limits import WALL_PER_CPU_SECOND, format_seconds
from judge.model.result import Result, SkipReason, StopReason
from judge.model.verdict import Verdict

_SLACK = 4 / 3
"""How far a case's time limit may exceed what is left. To lower it restarts the processes."""
_LEAST_LIMIT = 0.001


def within_budget(
    batch: Batch, judge: Callable[[Batch], Generator[Result, None, None]]
) -> Generator[Result, None, None]:
    """Yield what `judge` gives until the budget runs out. That case is TLE, and the rest SKIP."""
    assert batch.budget
    left, done, limits = batch.budget, 0, batch.problem.limits
    while done < len(batch.cases):
        limit = min(limits.time, max(left, _LEAST_LIMIT))
        problem = replace(batch.problem, limits=replace(limits, time=limit))
        with closing(judge(replace(batch, problem=problem, cases=batch.cases[done:]))) as results:
            for result in results:
                left, done = left - _cost(result), done + 1
                if left < 0 or (result.verdict is Verdict.TLE and limit < limits.time):
                    yield from _spent(batch, result, done)
                    return
                yield result
                if limit > _SLACK * max(left, _LEAST_LIMIT):
                    break


def _cost(result: Result) -> float:
    """Return the seconds that a case is charged. Waiting counts too, as it does for the limits."""
    return max(result.cpu_ms or 0, (result.wall_ms or 0) / WALL_PER_CPU_SECOND) / 1000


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
