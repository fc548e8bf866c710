"""A solution's total time in each of two runs, and how far a difference between them is believed.

The two runs were made at different times, so the machine's load alone can change their ratio a good
deal. `judge time` has no such doubt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from judge.model.result import Result
from judge.report.analysis.standings import runtime_ms

MIN_RUNS = 3
"""The fewest runs of each case for which a change in time is believed."""
MIN_MS = 1.0
"""The least total time for which a change is believed."""
BELIEVED = 1.4
"""The least factor of change that is taken to be the solution's doing."""
NOTICED = 1.1
"""The least factor of change that is mentioned."""


@dataclass(frozen=True, slots=True)
class Totals:
    """A solution's times in one run, summed over its cases."""

    typical: float
    """The sum of each case's median run."""
    best: float
    """The sum of each case's quickest run, which a passing load disturbs least."""


@dataclass(frozen=True, slots=True)
class TimeChange:
    """A solution's totals in an old and a new run, over the cases that it passed in both."""

    old: Totals
    new: Totals
    cases: int
    runs: int
    """The fewest runs that any case had."""

    @property
    def ratio(self) -> float:
        return self.new.typical / self.old.typical

    @property
    def factor(self) -> float:
        """The factor of change, up or down, that both the typical and the best totals show."""
        ratios = self.ratio, self.new.best / self.old.best
        return max(min(ratios), 1 / max(ratios))

    @property
    def is_too_quick(self) -> bool:
        return max(self.old.typical, self.new.typical) < MIN_MS


def time_change(pairs: Sequence[tuple[Result, Result]]) -> TimeChange | None:
    """Sum a solution's old and new result for each case. Return None if no case has times."""
    timed = [(_runs(old), _runs(new)) for old, new in pairs if _runs(old) and _runs(new)]
    if not timed:
        return None
    old_runs, new_runs = zip(*timed, strict=True)
    fewest = min(map(len, old_runs + new_runs))
    return TimeChange(_totals(old_runs), _totals(new_runs), len(timed), fewest)


def _runs(result: Result) -> tuple[float, ...]:
    time = runtime_ms(result)
    return result.repeats_ms or (() if time is None else (time,))


def _totals(cases: Sequence[Sequence[float]]) -> Totals:
    # The clock's resolution stands in for no time at all.
    return Totals(max(sum(map(median, cases)), 0.001), max(sum(map(min, cases)), 0.001))
