"""The ratio of two solutions' times, with its interval, from rounds in which both were run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from statistics import fmean, variance

_CONFIDENCE = 0.99
"""The level of one interval. A run stops at the first of several that settles the outcome, and
this level leaves that chosen interval right at least 95% of the time."""
LEAST_ROUNDS = 3
"""Fewer rounds than this say nothing of how much the times vary."""
_STEADY_MS = 100
"""The shortest time that a passing disturbance cannot multiply."""
_PACE_SWING = 3
"""The largest factor by which a change in the machine's pace is taken to move a steady time."""


class Outcome(StrEnum):
    """The values of the `outcome` column of `timing.csv`."""

    SLOWER = "slower"
    FASTER = "faster"
    SAME = "same"
    UNSURE = "unsure"
    FAILED = "failed"
    NEW = "new"


@dataclass(frozen=True, slots=True)
class Ratio:
    """One solution's time over another's, and the ends of its interval."""

    value: float
    low: float = 0.0
    high: float = math.inf

    @property
    def has_interval(self) -> bool:
        return self.high < math.inf

    def outcome(self, threshold: float) -> Outcome:
        """Classify the ratio as slower, faster, the same or unsure, by its whole interval.

        `threshold` is the largest relative difference that counts as the same, such as 0.05.
        """
        if self.low > 1 + threshold:
            return Outcome.SLOWER
        if self.high < 1 - threshold:
            return Outcome.FASTER
        is_within = self.low >= 1 - threshold and self.high <= 1 + threshold
        return Outcome.SAME if is_within else Outcome.UNSURE


@dataclass(frozen=True, slots=True)
class Timing:
    """A row of `timing.csv`: how one solution's time compares with its baseline's."""

    problem: str
    solution: str
    language: str
    cases: int
    outcome: Outcome
    source_digest: str
    """A hash of the solution's code, by which a report knows that the row still applies."""
    rounds: int = 0
    time_ms: float | None = None
    baseline: str = ""
    ratio: Ratio | None = None
    message: str = ""


def ratio_of(pairs: Sequence[tuple[float, float]]) -> Ratio:
    """Estimate a ratio from each round's two times: the solution's, and then its baseline's.

    This is the trimmed mean of the logarithms of the rounds' ratios, with Tukey and McLaughlin's
    interval. Whatever slowed the machine during a round is in both of its times, and cancels.
    """
    logs = sorted(math.log(time / baseline) for time, baseline in pairs)
    # About a fifth is left out at each end, so that a disturbed round does not count.
    cut = max(0, len(logs) - LEAST_ROUNDS) // 5
    kept = logs[cut : len(logs) - cut]
    middle, low, high = fmean(kept), -math.inf, math.inf
    if len(kept) >= LEAST_ROUNDS:
        winsorized = [*[kept[0]] * cut, *kept, *[kept[-1]] * cut]
        error = math.sqrt(variance(winsorized) * (len(logs) - 1) / (len(kept) * (len(kept) - 1)))
        margin = student_quantile(len(kept) - 1) * error
        low, high = middle - margin, middle + margin
    # A large slowdown leaves time for few rounds. Long times bound its ratio even then.
    if all(max(pair) >= _STEADY_MS for pair in pairs):
        swing = math.log(_PACE_SWING)
        low, high = max(low, kept[0] - swing), min(high, kept[-1] + swing)
    return Ratio(math.exp(middle), math.exp(low), math.exp(high))


@cache
def student_quantile(degrees: int) -> float:
    """Return the t between whose two signs Student's distribution lies with `_CONFIDENCE`."""
    import numpy as np

    # With t = sqrt(degrees) * tan(angle), the density is proportional to a power of the cosine.
    angles = np.linspace(0, np.pi / 2, 20_001)
    areas = np.cumsum(np.cos((angles[:-1] + angles[1:]) / 2) ** (degrees - 1))
    return math.sqrt(degrees) * math.tan(np.interp(_CONFIDENCE * areas[-1], areas, angles[1:]))
