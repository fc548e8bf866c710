"""Whether a solution's time changed between two runs by more than their noise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from judge.model.result import Result
from judge.report.standings import runtime_ms

MIN_RUNS = 3
MIN_CHANGE = 0.5
"""Repeats cannot show a load that lasts a whole run, so no smaller change is believed."""
MIN_MS = 2.0
"""A quicker case's time is mostly the state of the caches."""
NOISE_MARGIN = 1.5


@dataclass(frozen=True, slots=True)
class Timing:
    """Each time is a sum over cases of the quickest run, because noise only ever adds time."""

    old_ms: float
    new_ms: float
    cases: int
    runs: int
    """The fewest that any case had."""
    noise: float
    """By what share a typical run was above the quickest, on the noisier side."""

    @property
    def ratio(self) -> float:
        return self.new_ms / self.old_ms

    @property
    def is_large(self) -> bool:
        """Whether it is more than the noise, whichever way it goes."""
        change = max(self.ratio, 1 / self.ratio) - 1
        return change > max(MIN_CHANGE, NOISE_MARGIN * self.noise)


def timing(pairs: Iterable[tuple[Result, Result]]) -> Timing | None:
    """Compare a solution's old and new results. None if no case takes long enough to tell."""
    samples = [
        (before, after)
        for old, new in pairs
        if (before := _times(old)) and (after := _times(new))
        if max(min(before), min(after)) >= MIN_MS
    ]
    if not samples:
        return None
    olds, news = zip(*samples, strict=True)
    runs = min(map(len, olds + news))
    return Timing(_best(olds), _best(news), len(samples), runs, max(_noise(olds), _noise(news)))


def _times(result: Result) -> tuple[float, ...]:
    time = runtime_ms(result)
    return result.repeats_ms or (() if time is None else (time,))


def _best(cases: Sequence[Sequence[float]]) -> float:
    return max(sum(map(min, cases)), 0.001)


def _noise(cases: Sequence[Sequence[float]]) -> float:
    return sum(median(times) - min(times) for times in cases) / _best(cases)
