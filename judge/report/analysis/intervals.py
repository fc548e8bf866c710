"""95% intervals for a mean over problems, which count as drawn from many more like them.

Each is a normal interval, taken after a few imagined problems are added at both ends of the scale.
Without those it would cover too little near the ends, and have no width if all problems agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


def mean_rate(rates: Sequence[float]) -> Estimate:
    """Where each rate is 0 or 1, this is the Agresti-Coull interval."""
    return _adjusted(rates, 0, 1, _Z**2 / 2)


def mean_difference(differences: Sequence[float]) -> Estimate:
    """Where each difference is -1, 0 or 1, this is the Bonett-Price interval."""
    return _adjusted(differences, -1, 1, 1)


def _adjusted(values: Sequence[float], least: float, most: float, added: float) -> Estimate:
    points, weights = [*values, least, most], [*[1.0] * len(values), added, added]
    centre = fmean(points, weights)
    variance = fmean([(point - centre) ** 2 for point in points], weights)
    radius = _Z * sqrt(variance / sum(weights))
    mean = fmean(values)
    low, high = min(mean, centre - radius), max(mean, centre + radius)
    return Estimate(mean, max(least, low), min(most, high))
