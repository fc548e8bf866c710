"""Make arguments from the spec alone."""

import sys
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from judge.authoring.containers import scalars
from judge.authoring.generate.distributions import (
    RANDOM_DISTRIBUTIONS,
    Distribution,
    Picker,
    picker,
    within_size,
)
from judge.authoring.generate.domains import (
    Choices,
    Domain,
    Numbers,
    Series,
    cells,
    lengths,
    link_of,
    nested,
    tied_lengths,
    variety,
)
from judge.model.types import Value

ROOM = 200_000
"""The most scalars in a parameter, unless even its smallest value has more."""


@dataclass(frozen=True, slots=True)
class Recipe:
    size: float
    """From 0 to 100. Lengths grow geometrically with it, and so do numbers that stand alone."""
    distributions: tuple[Distribution, ...] = ()
    """For each parameter in turn, over and over. If there are none, they are chosen at random."""
    outer: int | None = None
    inner: int | None = None
    """Lengths to come as near to as is allowed, whatever the size."""
    descending: bool | None = None
    """Whether and how arrays are put in order."""
    exact: bool = True
    """If not, the size is only an upper bound on each length."""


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
    levels = [list(nested(domain)) for domain in domains.values()]
    if any(len(each) > 1 for each in levels):
        yield "extremes", Recipe(size, (Distribution.ALTERNATING,), 5, 5)
    if any(len(each) > 2 for each in levels):
        yield "one_row", Recipe(size, uniform, outer=1)
        yield "one_column", Recipe(size, uniform, inner=1)
    if any(len(each) == 2 for each in levels):
        yield "ascending", Recipe(size / 2, uniform, descending=False)
        yield "descending", Recipe(size / 2, uniform, descending=True)


def random_recipe(size: int, rng: Random) -> Recipe:
    order = rng.choice([False, True]) if rng.random() < 0.1 else None
    return Recipe(size, descending=order, exact=rng.random() < 0.4)


def length_at(allowed: Sequence[int], size: float, depth: int = 0) -> int:
    """Return the length for a size. Rows and columns take turns to grow, for finer steps."""
    place = len(allowed) ** (size / 100) - 1
    return allowed[min(int(place + (0.25 if depth % 2 else 0.75)), len(allowed) - 1)]


def draw(domains: Mapping[str, Domain], recipe: Recipe, rng: Random) -> tuple[Value, ...]:
    """Return arguments that obey the constraints, unless those are too tight to meet by chance."""
    maker = _ArgumentMaker(domains, recipe, rng)
    distributions = recipe.distributions or rng.choices(
        [*RANDOM_DISTRIBUTIONS], [*RANDOM_DISTRIBUTIONS.values()], k=2
    )
    # A generator for each parameter, so that what one takes does not change the others.
    seeds = [rng.getrandbits(64) for _ in domains]
    args = [
        maker.parameter(domain, distributions[index % len(distributions)], Random(seeds[index]))
        for index, domain in enumerate(domains.values())
    ]
    return (
        tuple(args)
        if recipe.distributions
        else _with_related_integers(list(domains.values()), args, rng)
    )


class _ArgumentMaker:
    def __init__(self, domains: Mapping[str, Domain], recipe: Recipe, rng: Random) -> None:
        self._recipe, self._rng = recipe, rng
        self._distribution = Distribution.UNIFORM
        depths: dict[str, int] = {}
        for domain in domains.values():
            for depth, level in enumerate(nested(domain)):
                if link := link_of(level):
                    depths[link] = max(depth, depths.get(link, 0))
        self._tied = {
            link: self._length(tied_lengths(domains, link), 0, int(ROOM ** (1 / (1 + depth))))
            for link, depth in depths.items()
        }

    def parameter(self, domain: Domain, distribution: Distribution, rng: Random) -> Value:
        self._rng, self._distribution = rng, distribution
        *_, leaf = nested(domain)
        assert isinstance(leaf, Numbers | Choices)
        if isinstance(leaf, Numbers) and (leaf is domain or not leaf.stated):
            leaf = within_size(leaf, self._recipe.size)
        return self._value(domain, picker(leaf, distribution, rng), 0, ROOM)

    def _value(
        self, domain: Domain, pick: Picker, depth: int, room: int, length: int | None = None
    ) -> Value:
        length = self._tied.get(link_of(domain) or "", length)
        if not isinstance(domain, Series):
            value = pick()
            if isinstance(domain, Choices) and length is not None and len(value) != length:
                return self._rng.choice([it for it in domain.values if len(it) == length])
            return value
        if length is None:
            length = self._length(lengths(domain), depth, room // cells(domain.item, 0))
        room //= max(1, length)
        width = self._width(domain, length, depth + 1, room) if domain.rectangular else None
        if isinstance(domain.item, Series) or width is not None or link_of(domain.item):
            items = [self._value(domain.item, pick, depth + 1, room, width) for _ in range(length)]
        else:
            items = [pick() for _ in range(length)]
        if domain.distinct:
            items = self._made_distinct(domain.item, items, depth + 1, room, width)
        if domain.sorted or (self._recipe.descending is not None and not depth):
            items.sort(reverse=not domain.sorted and bool(self._recipe.descending))
        return "".join(items) if domain.is_text else items

    def _length(self, allowed: Sequence[int], depth: int, room: int) -> int:
        recipe = self._recipe
        allowed = allowed[: max(1, bisect_right(allowed, room))]
        if (wanted := recipe.inner if depth else recipe.outer) is not None:
            return allowed[max(0, bisect_right(allowed, wanted) - 1)]
        longest = length_at(allowed, recipe.size, depth)
        if recipe.exact:
            return longest
        return allowed[self._rng.randrange(bisect_right(allowed, longest))]

    def _width(self, table: Series, height: int, depth: int, room: int) -> int:
        allowed = lengths(table.item)
        inner = cells(table.item.item, 0) if isinstance(table.item, Series) else 1
        width = self._length(allowed, depth, room // inner)
        if not table.distinct:
            return width
        wider = chain(allowed[allowed.index(width) :][:64], allowed[-64:])
        return next((it for it in wider if variety(table.item, it) >= height), width)

    def _made_distinct(
        self, item: Domain, items: list[Value], depth: int, room: int, width: int | None
    ) -> list[Value]:
        kept = {repr(each): each for each in items}
        spares = self._spares(item, len(items), depth, room, width)
        while len(kept) < len(items) and (spare := next(spares, None)) is not None:
            kept.setdefault(repr(spare), spare)
        return list(kept.values())

    def _spares(
        self, item: Domain, wanted: int, depth: int, room: int, width: int | None
    ) -> Iterator[Value]:
        """Give values to stand in for repeated ones, until there is little hope of a new one."""
        rng, recipe = self._rng, self._recipe
        if isinstance(item, Choices):
            width = self._tied.get(item.link or "", width)
            fitting = [it for it in item.values if width is None or len(it) == width]
            yield from rng.sample(fitting, len(fitting))
            return
        if isinstance(item, Numbers) and type(item.low) is int:
            everything = range(item.low, item.high + 1)
            if self._distribution in (
                Distribution.SIMPLEST,
                Distribution.LOWEST,
                Distribution.HIGHEST,
            ):
                start = min(item.simplest, item.high - wanted + 1) - item.low
                ordered = {Distribution.LOWEST: everything, Distribution.HIGHEST: everything[::-1]}
                yield from ordered.get(self._distribution, everything[start:])
            elif item.high - item.low < sys.maxsize:
                yield from rng.sample(everything, wanted)
        *_, leaf = nested(item)
        assert isinstance(leaf, Numbers | Choices)
        for attempt in range(20 * wanted + 200):
            size = min(100, recipe.size + 50 * attempt / wanted)
            self._recipe = replace(recipe, size=size, inner=None, exact=attempt % 2 == 0)
            spare = self._value(item, picker(leaf, Distribution.UNIFORM, rng), depth, room, width)
            self._recipe = recipe
            yield spare


def _with_related_integers(
    domains: list[Domain], args: list[Value], rng: Random
) -> tuple[Value, ...]:
    """Now and then make a lone integer an element or the length of an array, as a key or a `k`."""
    arrays = [arg for arg in args if isinstance(arg, list | str)]
    for index, domain in enumerate(domains):
        if arrays and type(args[index]) is int and rng.random() < 0.4:
            array = rng.choice(arrays)
            elements = [it for it in scalars(array) if type(it) is int] or [len(array)]
            related = rng.choice(
                [len(array), rng.randint(0, len(array)), *rng.choices(elements, k=2)]
            )
            if isinstance(domain, Numbers) and domain.low <= related <= domain.high:
                args[index] = related
    return tuple(args)
