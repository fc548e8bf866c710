"""Decide whether a solution's time changed between two runs by more than noise.

Repeats show the noise within a run, but not a load that lasts the whole run, which on a shared core
can nearly double CPU times. Such a load also slows process start-up and exit. That work is the same
in both runs, so its time is used to measure the machine's pace.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isclose
from statistics import median

from judge.model.result import Result
from judge.report.analysis.standings import runtime_ms

MIN_RUNS = 3
MIN_MS = 2.0
"""Cases quicker than this are not compared, as their time mostly depends on CPU caches."""
SLOWER = 1.4
"""The smallest slowdown factor that is reported, after correcting for the machine's pace."""
_BEYOND_ANY_LOAD = 1.9
_BARELY = 1.05


@dataclass(frozen=True, slots=True)
class Times:
    """A solution's times in one run: the sums of its cases' median (`typical`) and best times."""

    typical: float
    best: float


@dataclass(frozen=True, slots=True)
class Timing:
    """A solution's times in an old and a new run, over the cases that can be compared."""

    old: Times
    new: Times
    pace: float
    """The machine's time for the same work in the new run, divided by that in the old run."""
    cases: int
    runs: int
    """The smallest number of times that any compared case was run."""

    @property
    def ratio(self) -> float:
        return self.new.typical / self.old.typical

    @property
    def has_changed(self) -> bool:
        is_faster = _is_slower(self.new, self.old, 1 / self.pace)
        return is_faster or _is_slower(self.old, self.new, self.pace)


def timing(pairs: Iterable[tuple[Result, Result]]) -> Timing | None:
    """Compare a solution's old and new results. None if no case takes long enough to tell."""
    timed = [
        (old, new)
        for old, new in pairs
        if (before := _runs(old)) and (after := _runs(new))
        if max(min(before), min(after)) >= MIN_MS
    ]
    if not timed:
        return None
    olds, news = zip(*timed, strict=True)
    paces = [pace for old, new in timed if (pace := _pace(old, new))]
    runs = min(len(_runs(result)) for result in olds + news)
    return Timing(_times(olds), _times(news), median(paces or [1]), len(timed), runs)


def _is_slower(old: Times, new: Times, pace: float) -> bool:
    if min(new.best / old.best, new.typical / old.typical) >= _BEYOND_ANY_LOAD:
        return True
    expected = old.typical * pace
    beyond_noise = new.best > expected
    return beyond_noise and new.typical > max(SLOWER * expected, _BARELY * old.typical)


def _runs(result: Result) -> tuple[float, ...]:
    time = runtime_ms(result)
    return result.repeats_ms or (() if time is None else (time,))


def _times(results: Sequence[Result]) -> Times:
    cases = [_runs(result) for result in results]
    # The clock's resolution stands in for no time at all.
    return Times(max(sum(map(median, cases)), 0.001), max(sum(map(min, cases)), 0.001))


def _pace(old: Result, new: Result) -> float | None:
    # A larger process takes longer to end, which says nothing of the machine.
    if not isclose(old.memory_mb or 0, new.memory_mb or 0, rel_tol=0.1, abs_tol=1):
        return None
    before, after = _overhead(old), _overhead(new)
    return after / before if min(before, after) > 0 else None


def _overhead(result: Result) -> float:
    """Return the process's CPU time outside the solution's code, or 0 if it is unknown."""
    return 0 if result.cpu_ms is None or result.time_ms is None else result.cpu_ms - result.time_ms
