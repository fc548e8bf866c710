"""Ways to choose the scalars of an input: all alike, extreme, sparse, crowded, in runs."""

import math
from collections.abc import Callable
from enum import Enum, auto
from itertools import cycle
from random import Random
from typing import TypeAlias

from judge.authoring.generate.domains import Choices, Numbers
from judge.model.types import Value

Picker: TypeAlias = Callable[[], Value]


class Distribution(Enum):
    SIMPLEST = auto()
    LOWEST = auto()
    HIGHEST = auto()
    ALTERNATING = auto()
    EQUAL = auto()
    UNIFORM = auto()
    EDGES = auto()
    SMALL = auto()
    FEW = auto()
    SKEWED = auto()
    RUNS = auto()


RANDOM_DISTRIBUTIONS = {
    Distribution.UNIFORM: 5,
    Distribution.SKEWED: 6,
    Distribution.SMALL: 3,
    Distribution.FEW: 2,
    Distribution.EDGES: 2,
    Distribution.RUNS: 2,
    Distribution.EQUAL: 1,
}
"""The distributions of random inputs, with their weights."""


def picker(domain: Numbers | Choices, distribution: Distribution, rng: Random) -> Picker:
    """Return a source of scalars for one parameter of one input."""
    uniform = _uniform(domain, rng)
    if isinstance(domain, Numbers):
        simplest, low, high = domain.simplest, domain.low, domain.high
    else:
        simplest, low, high = domain.values[0], min(domain.values), max(domain.values)
    match distribution:
        case (
            Distribution.SIMPLEST | Distribution.LOWEST | Distribution.HIGHEST | Distribution.EQUAL
        ):
            fixed = {
                Distribution.SIMPLEST: simplest,
                Distribution.LOWEST: low,
                Distribution.HIGHEST: high,
            }
            return cycle([fixed[distribution] if distribution in fixed else uniform()]).__next__
        case Distribution.ALTERNATING:
            return cycle([high, low]).__next__
        case Distribution.EDGES if isinstance(domain, Numbers):
            edges = [domain.clamp(it + step) for it in (simplest, low, high) for step in (-1, 0, 1)]
            return lambda: rng.choice(edges)
        case Distribution.SMALL if isinstance(domain, Numbers):
            return _uniform(near_simplest(domain, rng.choice([1, 3, 10, 100])), rng)
        case Distribution.FEW | Distribution.SMALL | Distribution.EDGES:
            return _few(domain, uniform, rng)
        case Distribution.SKEWED:
            usual, density = rng.choice([simplest, uniform(), uniform()]), 50 ** -rng.random()
            return lambda: uniform() if rng.random() < density else usual
        case Distribution.RUNS:
            return _runs(uniform, rng)
    return uniform


def near_simplest(domain: Numbers, distance: int) -> Numbers:
    low, high = (domain.clamp(domain.simplest + step) for step in (-distance, distance))
    return Numbers(low, high, domain.stated)


def within_size(domain: Numbers, size: float) -> Numbers:
    """Narrow a range so that its number of digits is in proportion to a size of up to 100."""
    if size >= 100 or domain.low == domain.high:
        return domain
    reach = max(domain.high - domain.simplest, domain.simplest - domain.low)
    bits = math.log2(reach + 1) * size / 100
    return near_simplest(domain, round(2**bits) if bits < 1000 else 1 << int(bits))


def _uniform(domain: Numbers | Choices, rng: Random) -> Picker:
    if isinstance(domain, Choices):
        return lambda: rng.choice(domain.values)
    low, high = domain.low, domain.high
    if type(low) is int:
        return lambda: rng.randint(low, high)
    # Short decimals are easier to read, and bring ties. A tiny range needs all of its digits.
    places = rng.choice([0, 1, 3, 6, 400] if high - low >= 4 else [2, 3, 6, 400])
    places = places if high - low >= 0.1 else 400

    def pick() -> Value:
        share = rng.random()
        return domain.clamp(round(low * (1 - share) + high * share, places) + 0.0)

    return pick


def _few(domain: Numbers | Choices, uniform: Picker, rng: Random) -> Picker:
    """Keep to a handful of values, in uneven shares."""
    number = rng.randint(2, 4)
    if isinstance(domain, Choices):
        values = rng.sample(domain.values, min(number, len(domain.values)))
    else:
        values = [uniform() for _ in range(number)]
    urn = [value for value in values for _ in range(round(30 ** rng.random()))]
    return lambda: rng.choice(urn)


def _runs(uniform: Picker, rng: Random) -> Picker:
    value, change = uniform(), rng.uniform(0.05, 0.5)

    def pick() -> Value:
        nonlocal value
        if rng.random() < change:
            value = uniform()
        return value

    return pick
