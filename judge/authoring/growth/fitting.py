"""Fit a power law or an exponential to measured times, or say why none fits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

MIN_POINTS = 4
_CLEAR_RISE = 3.0
"""Times must rise by this factor to show more than the fixed cost of a call."""
_MOST_SCATTER = 0.3
"""The largest typical error, in log(time), that an accepted fit may have."""
_STEEP = 3.5
"""Above this exponent, an exponential is preferred to a power law if it fits better."""
_ABSURD = 7.0
"""Above this exponent, an exponential is always preferred to a power law."""
_NAMES = {1: "linear", 2: "quadratic", 3: "cubic"}


@dataclass(frozen=True, slots=True)
class Point:
    """A measurement: the time in ms at input size `n`, and how many runs it is the best of."""

    n: int
    ms: float
    runs: int = 1


@dataclass(frozen=True, slots=True)
class Complexity:
    """A fit: ms = floor_ms + e^(intercept + slope * x). x is log n, or n if exponential."""

    is_exponential: bool
    slope: float
    intercept: float
    floor_ms: float
    scatter: float
    points: tuple[Point, ...]
    """The measurements that the curve was fitted to."""

    @property
    def is_rough(self) -> bool:
        """Whether the times are so short that lower-order terms may hide the leading one."""
        return self.points[-1].ms < max(10 * self.floor_ms, 0.1)

    def ms_at(self, n: float) -> float:
        power = self.intercept + self.slope * (n if self.is_exponential else math.log(n))
        return self.floor_ms + math.exp(power) if power < 700 else math.inf

    def __str__(self) -> str:
        if self.is_exponential:
            return f"exponential, about {math.exp(min(self.slope, 20)):.3g}^n"
        name = _NAMES.get(round(self.slope)) if abs(self.slope - round(self.slope)) < 0.35 else None
        return f"n^{self.slope:.2f}" + (f", about {name}" if name else "")


@dataclass(frozen=True, slots=True)
class Unclear:
    reason: str

    def __str__(self) -> str:
        return f"cannot tell: {self.reason}"


def fit(points: Sequence[Point]) -> Complexity | Unclear:
    """Fit a complexity to `points`, which are sorted by n, or say why none can be fitted."""
    if len({point.n for point in points}) < MIN_POINTS:
        return Unclear(f"fewer than {MIN_POINTS} sizes could be timed")
    floor = median(sorted(point.ms for point in points)[:3])
    floor = min(floor, 1.2 * min(point.ms for point in points))
    if max(point.ms for point in points[-2:]) < _CLEAR_RISE * floor:
        return Unclear(f"the time hardly changes up to n = {points[-1].n:,}")
    risen = _risen(points, floor)
    if len({point.n for point in risen}) < MIN_POINTS:
        return Unclear(f"fewer than {MIN_POINTS} sizes take measurably longer than the smallest")
    power, exponential = (_line(risen, floor, kind) for kind in (False, True))
    is_straighter = power.slope > _STEEP and exponential.scatter < power.scatter
    complexity = exponential if is_straighter or power.slope > _ABSURD else power
    most_scatter = 2 * _MOST_SCATTER if complexity.is_exponential else _MOST_SCATTER
    if complexity.scatter > most_scatter or complexity.slope <= 0:
        return Unclear("the times are too scattered, so something other than n decides them")
    return complexity


def _risen(points: Sequence[Point], floor: float) -> Sequence[Point]:
    """Return the points at the largest sizes, where the leading term dominates the time."""
    top = max(point.ms for point in points)
    for least in (max(8 * floor, top / 500), 4 * floor, 2 * floor, 1.4 * floor):
        start = next((at for at, point in enumerate(points) if point.ms >= least), len(points))
        risen = [point for point in points[start:] if point.ms > 1.1 * floor]
        if len(risen) > MIN_POINTS + 1 and top - floor > 8 * (risen[0].ms - floor):
            break
    return risen


def _line(points: Sequence[Point], floor: float, is_exponential: bool) -> Complexity:
    """Fit a line to log(time) by the median of pairwise slopes, which resists outliers."""
    xs = [point.n if is_exponential else math.log(point.n) for point in points]
    pairs = [(x, math.log(point.ms - floor)) for x, point in zip(xs, points, strict=True)]
    slopes = [(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(pairs, 2) if x1 != x2]
    slope = median(slopes or [0.0])
    intercept = median(y - slope * x for x, y in pairs)
    errors = sorted(abs(y - intercept - slope * x) for x, y in pairs)
    usual = errors[: len(errors) - len(errors) // 6]
    scatter = sum(usual) / len(usual)
    return Complexity(is_exponential, slope, intercept, floor, scatter, tuple(points))
