"""Make random or boundary values for one parameter, from its domain."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from random import Random

from judge.authoring.generate.recipes import ROOM, Distribution, Recipe, picker
from judge.authoring.generate.trees import RANDOM_SHAPES, arranged
from judge.authoring.inputs.domains import (
    Choices,
    Domain,
    Nullable,
    Numbers,
    Series,
    Trees,
    Tuples,
    cells,
    holds,
    lengths,
    link_of,
    nested,
    present,
    tied_lengths,
    variety,
)
from judge.model.types import Value

_EXTREMES = (Distribution.SIMPLEST, Distribution.LOWEST, Distribution.HIGHEST)


def tie_lengths(
    domains: Mapping[str, Domain], recipe: Recipe, rng: Random, depth: int = 0, room: int = ROOM
) -> dict[str, int]:
    """Choose one length for each group of parameters that `same_length` ties together."""
    depths: dict[str, int] = {}
    for domain in domains.values():
        for level, below in nested(domain):
            if link := link_of(level):
                depths[link] = max(below, depths.get(link, 0))
    return {
        link: recipe.length(tied_lengths(domains, link), depth, int(room ** (1 / (1 + below))), rng)
        for link, below in depths.items()
    }


class ValueMaker:
    """Makes values of one domain, drawing all of their scalars from one distribution."""

    def __init__(
        self, domain: Domain, recipe: Recipe, distribution: Distribution, rng: Random
    ) -> None:
        self._domain, self._recipe, self._rng = domain, recipe, rng
        self._distribution = distribution
        self._tied: Mapping[str, int] = {}
        # Keyed by `id`, because the domains 0 to 1 and 0.0 to 1.0 compare equal.
        self._pickers = {
            id(leaf): picker(recipe.narrowed(leaf, depth), distribution, rng)
            for leaf, depth in _leaves(domain)
        }
        self._nulls = recipe.nulls
        if recipe.is_random and holds(domain, Nullable):
            self._nulls = rng.choice([0, 0.1, 0.3, 0.7])

    def make(self, tied: Mapping[str, int], depth: int = 0, room: int = ROOM) -> Value:
        """Make a value of at most about `room` scalars, with the lengths from `tie_lengths`."""
        self._tied = tied
        return self._value(self._domain, depth, room)

    def _value(self, domain: Domain, depth: int, room: int, length: int | None = None) -> Value:
        if isinstance(domain, Nullable):
            is_null = self._rng.random() < self._nulls
            return None if is_null else self._value(domain.present, depth, room)
        if isinstance(domain, Tuples):
            parts = domain.parts
            return tuple(self._value(part, depth, room // len(parts)) for part in parts)
        length = self._tied.get(link_of(domain) or "", length)
        if isinstance(domain, Series):
            if length is None:
                length = self._length(domain, depth, room // cells(domain.item, 0))
            return self._series(domain, length, depth + 1, room // max(1, length))
        value = self._pickers[id(domain)]()
        if isinstance(domain, Choices) and length is not None and len(value) != length:
            return self._rng.choice([text for text in domain.values if len(text) == length])
        return value

    def _series(self, domain: Series, length: int, depth: int, room: int) -> Value:
        """Make a series of `length` items. `depth` and `room` apply to each item."""
        item = domain.item
        if domain.form is dict:
            assert isinstance(item, Tuples)
            keys = self._series(replace(domain, item=item.parts[0], form=list), length, depth, room)
            return {key: self._value(item.parts[1], depth, room) for key in keys}
        width = self._width(domain, length, depth, room) if domain.rectangular else None
        if width is None and not link_of(item) and (pick := self._pickers.get(id(item))):
            items = [pick() for _ in range(length)]
        else:
            items = [self._value(item, depth, room, width) for _ in range(length)]
        if domain.distinct:
            items = self._made_distinct(item, items, depth, room, width)
        descending = self._recipe.descending
        if domain.sorted or (descending is not None and depth == 1 and _has_order(item)):
            items = _in_order(items, not domain.sorted and bool(descending))
        if isinstance(domain, Trees):
            return self._tree(domain, items)
        return "".join(items) if domain.form is str else domain.form(items)

    def _tree(self, domain: Trees, values: list[Value]) -> Value:
        rng, shape = self._rng, self._recipe.shape
        if self._recipe.is_random:
            (shape,) = rng.choices([*RANDOM_SHAPES], [*RANDOM_SHAPES.values()])
            # Chance alone would hardly give a search tree, or one that just fails to be.
            if values and not domain.sorted and rng.random() < 0.25:
                values.sort()
                if rng.random() < 0.6:
                    moved = values.pop(rng.randrange(len(values)))
                    values.insert(rng.randint(0, len(values)), moved)
        return arranged(values, shape, domain.depth, rng)

    def _length(self, domain: Domain, depth: int, room: int) -> int:
        return self._recipe.length(lengths(domain), depth, room, self._rng)

    def _width(self, table: Series, height: int, depth: int, room: int) -> int:
        inner = cells(table.item.item, 0) if isinstance(table.item, Series) else 1
        width = self._length(table.item, depth, room // inner)
        if not table.distinct:
            return width
        allowed = lengths(table.item)
        wider = chain(allowed[allowed.index(width) :][:64], allowed[-64:])
        return next((other for other in wider if variety(table.item, other) >= height), width)

    def _made_distinct(
        self, item: Domain, items: list[Value], depth: int, room: int, width: int | None
    ) -> list[Value]:
        """Replace the repeated items with new values. Nulls may repeat."""
        kept = {at if value is None else _identity(value): value for at, value in enumerate(items)}
        spares = self._spares(present(item), len(items), depth, room, width)
        while len(kept) < len(items) and (spare := next(spares, None)) is not None:
            kept.setdefault(_identity(spare), spare)
        nulls = len(items) - len(kept) if isinstance(item, Nullable) else 0
        return [*kept.values(), *[None] * nulls]

    def _spares(
        self, item: Domain, wanted: int, depth: int, room: int, width: int | None
    ) -> Iterator[Value]:
        """Yield replacements for repeated items, until a new value is unlikely to turn up."""
        rng, recipe, pickers = self._rng, self._recipe, self._pickers
        if isinstance(item, Choices):
            width = self._tied.get(item.link or "", width)
            fitting = [text for text in item.values if width is None or len(text) == width]
            yield from rng.sample(fitting, len(fitting))
            return
        if isinstance(item, Numbers) and type(item.low) is int:
            everything = range(item.low, item.high + 1)
            if self._distribution in _EXTREMES:
                start = max(0, min(item.simplest, item.high - wanted + 1) - item.low)
                ordered = {Distribution.LOWEST: everything, Distribution.HIGHEST: everything[::-1]}
                yield from ordered.get(self._distribution, everything[start:])
            elif item.high - item.low < sys.maxsize:
                yield from rng.sample(everything, min(wanted, len(everything)))
        for attempt in range(20 * wanted + 200):
            size = min(100, recipe.size + 50 * attempt / wanted)
            self._recipe = replace(recipe, size=size, inner=None, exact=attempt % 2 == 0)
            leaves = [leaf for leaf, _ in _leaves(item)]
            self._pickers = {id(leaf): picker(leaf, Distribution.UNIFORM, rng) for leaf in leaves}
            spare = self._value(item, depth, room, width)
            self._recipe, self._pickers = recipe, pickers
            yield spare


def _leaves(domain: Domain) -> list[tuple[Numbers | Choices, int]]:
    return [(leaf, depth) for leaf, depth in nested(domain) if isinstance(leaf, Numbers | Choices)]


def _has_order(item: Domain) -> bool:
    return not any(
        isinstance(sub, Nullable | Trees) or (isinstance(sub, Series) and sub.form in (set, dict))
        for sub, _ in nested(present(item))
    )


def _in_order(items: list[Value], descending: bool) -> list[Value]:
    """Sort the items, leaving nulls where they are."""
    ordered = iter(sorted((item for item in items if item is not None), reverse=descending))
    return [item if item is None else next(ordered) for item in items]


def _identity(value: Value) -> str:
    """Return a hashable key that is the same for equal values."""
    if isinstance(value, set | dict):
        return repr(sorted(value.items() if isinstance(value, dict) else value))
    return repr(value)
