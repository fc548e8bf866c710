"""Recipes for inputs made from the spec: their size, lengths and distribution of values."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import cycle
from random import Random
from typing import TypeAlias

from judge.authoring.generate.trees import Shape
from judge.authoring.inputs.domains import (
    Choices,
    Domain,
    Nullable,
    Numbers,
    Trees,
    dimensions,
    holds,
)
from judge.model.types import Value

Picker: TypeAlias = Callable[[], Value]
ROOM = 200_000
"""The most scalars generated for one parameter, unless its smallest valid value has more."""


class Distribution(Enum):
    """How the scalars of one generated parameter are spread over their domain."""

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
    """Return a function that draws scalars from `domain`, following `distribution`."""
    uniform = _uniform(domain, rng)
    if isinstance(domain, Numbers):
        simplest, low, high = domain.simplest, domain.low, domain.high
    else:
        simplest, low, high = domain.values[0], min(domain.values), max(domain.values)
    match distribution:
        case Distribution.SIMPLEST:
            return cycle([simplest]).__next__
        case Distribution.LOWEST | Distribution.HIGHEST:
            return cycle([low if distribution is Distribution.LOWEST else high]).__next__
        case Distribution.EQUAL:
            return cycle([uniform()]).__next__
        case Distribution.ALTERNATING:
            return cycle([high, low]).__next__
        case Distribution.EDGES if isinstance(domain, Numbers):
            edges = [domain.clamp(n + step) for n in (simplest, low, high) for step in (-1, 0, 1)]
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
    """Narrow a range so that its number of digits is proportional to `size`, from 0 to 100."""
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
    """Return a picker that draws from only two to four values, with uneven probabilities."""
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


@dataclass(frozen=True, slots=True)
class Recipe:
    """The settings for generating one input from the spec."""

    size: float
    """From 0 to 100. Lengths, and numbers outside arrays, grow geometrically with the size."""
    distributions: tuple[Distribution, ...] = ()
    """One for each parameter, reused if there are too few. Empty means a random choice."""
    outer: int | None = None
    """If set, the wanted length of top-level series, whatever the size."""
    inner: int | None = None
    """If set, the wanted length of nested series, whatever the size."""
    descending: bool | None = None
    """True sorts arrays in descending order, False in ascending order, and None not at all."""
    exact: bool = True
    """If False, `size` gives only an upper bound on each length, which is then random."""
    shape: Shape = Shape.RANDOM
    nulls: float = 0
    """The probability that a nullable value is null."""
    spread: int | None = None
    """If set, the items of a series are at most this many steps from their simplest value."""

    @property
    def is_random(self) -> bool:
        """Whether the distributions, the shapes and the share of nulls are left to chance."""
        return not self.distributions

    def chosen_distributions(self, rng: Random) -> Sequence[Distribution]:
        weights = RANDOM_DISTRIBUTIONS
        return self.distributions or rng.choices([*weights], [*weights.values()], k=2)

    def narrowed(self, leaf: Numbers | Choices, depth: int) -> Numbers | Choices:
        """Return the part of a domain to draw from, for a scalar nested inside `depth` series."""
        if isinstance(leaf, Choices):
            return replace(leaf, values=leaf.values[: self.spread + 1]) if self.spread else leaf
        if self.spread:
            # A number outside a series, such as a target, may be as large as the series' sum.
            return near_simplest(leaf, self.spread * (1 if depth else self.outer or 1))
        return leaf if depth and leaf.stated else within_size(leaf, self.size)

    def length(self, allowed: Sequence[int], depth: int, room: int, rng: Random) -> int:
        """Choose one of the `allowed` lengths for a series nested inside `depth` others."""
        allowed = allowed[: max(1, bisect_right(allowed, room))]
        if (wanted := self.inner if depth else self.outer) is not None:
            return allowed[max(0, bisect_right(allowed, wanted) - 1)]
        longest = length_at(allowed, self.size, depth)
        return longest if self.exact else allowed[rng.randrange(bisect_right(allowed, longest))]


def boundaries(domains: Mapping[str, Domain], size: int) -> Iterator[tuple[str, Recipe]]:
    """Yield named recipes for edge cases, such as the smallest input. Some may coincide."""
    uniform = (Distribution.UNIFORM,)
    lowest, highest = (Distribution.LOWEST,), (Distribution.HIGHEST,)
    yield "smallest", Recipe(0, (Distribution.SIMPLEST,))
    yield "largest", Recipe(size, uniform)
    yield "single_lowest", Recipe(size, lowest, 1, 1)
    yield "single_highest", Recipe(size, highest, 1, 1)
    yield "all_lowest", Recipe(size, lowest)
    yield "all_highest", Recipe(size, highest)
    yield "all_equal", Recipe(size / 2, (Distribution.EQUAL,))
    if len(domains) > 1:
        yield "low_and_high", Recipe(size, lowest + highest, 3, 3)
        yield "high_and_low", Recipe(size, highest + lowest, 3, 3)
    depths = set(map(dimensions, domains.values()))
    if depths - {0}:
        yield "extremes", Recipe(size, (Distribution.ALTERNATING,), 5, 5)
    if depths - {0, 1}:
        yield "one_row", Recipe(size, uniform, outer=1)
        yield "one_column", Recipe(size, uniform, inner=1)
    if 1 in depths:
        yield "ascending", Recipe(size / 2, uniform, descending=False)
        yield "descending", Recipe(size / 2, uniform, descending=True)
    if any(holds(domain, Trees) for domain in domains.values()):
        yield "complete", Recipe(size / 2, uniform, shape=Shape.COMPLETE)
        yield "left_path", Recipe(size, uniform, shape=Shape.LEFT)
        yield "right_path", Recipe(size / 2, uniform, shape=Shape.RIGHT)
    if any(holds(domain, Nullable) for domain in domains.values()):
        yield "all_null", Recipe(size, uniform, 3, 3, nulls=1)
        yield "half_null", Recipe(size / 2, uniform, nulls=0.5)


def random_recipe(size: int, rng: Random) -> Recipe:
    order = rng.choice([False, True]) if rng.random() < 0.1 else None
    return Recipe(size, descending=order, exact=rng.random() < 0.4)


def dense_recipe(domains: Mapping[str, Domain], size: int, rng: Random) -> Recipe:
    """Return a recipe for an input of a few neighbouring values: about 24 items at size 50."""
    items, depth = 2 * 12 ** (size / 50), max([1, *map(dimensions, domains.values())])
    outer, inner = (round(items ** (1 / depth)) + rng.randrange(depth + 1) for _ in range(2))
    spread = rng.choice([1, 2, 3, 4, 6, 10, 20])
    return Recipe(size, (Distribution.UNIFORM,), outer, inner, spread=spread)


def length_at(allowed: Sequence[int], size: float, depth: int = 0) -> int:
    """Return the allowed length for a size from 0 to 100. Rows and columns grow in turn."""
    place = len(allowed) ** (size / 100) - 1
    return allowed[min(int(place + (0.25 if depth % 2 else 0.75)), len(allowed) - 1)]
