"""What sort of input to make from the spec: a boundary, or a random one of some size."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from judge.authoring.generate.distributions import RANDOM_DISTRIBUTIONS, Distribution
from judge.authoring.generate.domains import Domain, Nullable, Trees, dimensions, holds
from judge.authoring.generate.trees import Shape

ROOM = 200_000
"""The most scalars in a parameter, unless even its smallest value has more."""


@dataclass(frozen=True, slots=True)
class Recipe:
    size: float
    """From 0 to 100. Lengths grow geometrically with it, and so do numbers that stand alone."""
    distributions: tuple[Distribution, ...] = ()
    """For each parameter in turn, over and over."""
    outer: int | None = None
    inner: int | None = None
    """Lengths to come as near to as is allowed, whatever the size."""
    descending: bool | None = None
    """Whether and how arrays are put in order."""
    exact: bool = True
    """If not, the size is only an upper bound on each length."""
    shape: Shape = Shape.RANDOM
    nulls: float = 0
    """The share of the values that may be null that are."""

    @property
    def is_random(self) -> bool:
        """Whether the distributions, the shapes and the share of nulls are left to chance."""
        return not self.distributions

    def chosen_distributions(self, rng: Random) -> Sequence[Distribution]:
        weights = RANDOM_DISTRIBUTIONS
        return self.distributions or rng.choices([*weights], [*weights.values()], k=2)

    def length(self, allowed: Sequence[int], depth: int, room: int, rng: Random) -> int:
        """Choose a length for what is inside `depth` series."""
        allowed = allowed[: max(1, bisect_right(allowed, room))]
        if (wanted := self.inner if depth else self.outer) is not None:
            return allowed[max(0, bisect_right(allowed, wanted) - 1)]
        longest = length_at(allowed, self.size, depth)
        return longest if self.exact else allowed[rng.randrange(bisect_right(allowed, longest))]


def boundaries(domains: Mapping[str, Domain], size: int) -> Iterator[tuple[str, Recipe]]:
    """Give the named recipes for the corners of the domains. Some may make the same input."""
    uniform, lowest, highest = (
        (Distribution.UNIFORM,),
        (Distribution.LOWEST,),
        (Distribution.HIGHEST,),
    )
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
    if any(holds(it, Trees) for it in domains.values()):
        yield "complete", Recipe(size / 2, uniform, shape=Shape.COMPLETE)
        yield "left_path", Recipe(size, uniform, shape=Shape.LEFT)
        yield "right_path", Recipe(size / 2, uniform, shape=Shape.RIGHT)
    if any(holds(it, Nullable) for it in domains.values()):
        yield "all_null", Recipe(size, uniform, 3, 3, nulls=1)
        yield "half_null", Recipe(size / 2, uniform, nulls=0.5)


def random_recipe(size: int, rng: Random) -> Recipe:
    order = rng.choice([False, True]) if rng.random() < 0.1 else None
    return Recipe(size, descending=order, exact=rng.random() < 0.4)


def length_at(allowed: Sequence[int], size: float, depth: int = 0) -> int:
    """Return the length for a size. Rows and columns take turns to grow, for finer steps."""
    place = len(allowed) ** (size / 100) - 1
    return allowed[min(int(place + (0.25 if depth % 2 else 0.75)), len(allowed) - 1)]
