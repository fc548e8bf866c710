"""Pair off the items of two lists whose order does not matter.

An item is split into its shape, which must be the same in its partner, and its point: the numbers
that need only be close. Items are grouped by shape, and `pairing` settles each group by its points.

The split only narrows the search, and the caller's `matches` decides each pair. So a new container
needs one rule in `_Splitter.shape`, under which two items that match have the same shape and close
points. For a bag, its parts' shapes as a multiset and its numbers in rising order are such a rule,
for any relative tolerance up to 1.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TypeAlias

from judge.comparators.pairing import find_unpaired
from judge.comparators.scalars import NUMBERS, Leeway
from judge.model.long_list import LongList, type_of
from judge.model.problem import Comparison
from judge.model.types import ANY, DOUBLE, Tag, Type, Value

_Mark: TypeAlias = Callable[[Value], Value]
_Matches: TypeAlias = Callable[[Value, Value], bool]
_CLOSE, _NAN = object(), object()
"""Placeholders in a shape: for a number that need only be close, and for NaN."""
_LARGEST = sys.float_info.max


class ListBag(list[Value]):
    """A list whose order does not count."""


class TupleBag(tuple[Value, ...]):
    """A tuple whose order does not count. Under the type `any`, it never matches a list."""


_BAG_FOR: dict[type, type] = {list: ListBag, tuple: TupleBag}
BAGS = frozenset(_BAG_FOR.values())


def with_bags(value: Value, type_: Type, compare: Comparison) -> Value:
    """Return a value in which each sequence whose order is ignored has become a bag."""
    if mark := _marker(type_, compare.unordered == "all", compare.ignore_case):
        value = mark(value)
    return _bag(value) if compare.unordered and is_sequence(type_) else value


def is_sequence(type_: Type) -> bool:
    """Whether a type's order can be ignored. In a tree or a tuple, positions have meaning."""
    return type_.non_null.tag in (Tag.ARRAY, Tag.LIST_NODE, Tag.ANY)


@lru_cache(maxsize=256)
def _marker(type_: Type, at_all_depths: bool, ignores_case: bool) -> _Mark | None:
    """Return a function that turns a value's unordered parts into bags, or None if it has none."""

    def combine(node: Type, parts: list[_Mark | None]) -> _Mark | None:
        if node.tag is Tag.SET:
            # Members that may match without being equal must be paired, like a list's items.
            return _set_as_bag if ignores_case or node.item == DOUBLE else None
        if node == ANY:
            return _all_bags if at_all_depths else None
        inner = partial(_INNER[node.tag], *parts) if any(parts) else None
        if at_all_depths and is_sequence(node):
            return (lambda value: _bag(inner(value))) if inner else _bag
        return inner

    return type_.fold(combine)


def _bag(value: Value) -> Value:
    if not (kind := _BAG_FOR.get(type_of(value))):
        return value
    return LongList(kind, len(value), value.runs) if type(value) is LongList else kind(value)


def _set_as_bag(members: set[Value]) -> Value:
    return ListBag(sorted(members))


def _all_bags(value: Value) -> Value:
    if type(value) is dict:
        return _in_map(None, _all_bags, value)
    return _bag(_in_array(_all_bags, value)) if type_of(value) in _BAG_FOR else value


def _in_array(mark: _Mark, items: Value) -> Value:
    if type(items) is LongList:
        return LongList(items.kind, len(items), lambda: ([*map(mark, run)] for run in items.runs()))
    return type(items)(map(mark, items))


def _in_map(_: None, mark: _Mark, entries: dict[Value, Value]) -> Value:
    return {key: mark(value) for key, value in entries.items()}


def _in_tuple(*marks_and_parts: Value) -> Value:
    *marks, parts = marks_and_parts
    return tuple(mark(part) if mark else part for mark, part in zip(marks, parts, strict=True))


_INNER: dict[Tag, Callable[..., Value]] = {
    Tag.ARRAY: _in_array,
    Tag.NULLABLE: lambda mark, value: None if value is None else mark(value),
    Tag.MAP: _in_map,
    Tag.TUPLE: _in_tuple,
}


@dataclass(slots=True)
class _Group:
    """The items that share one shape, and the point of each."""

    items: list[Value] = field(default_factory=list)
    points: list[list[float]] = field(default_factory=list)


def find_missing(
    expected: Sequence[Value], actual: Iterable[Value], leeway: Leeway, matches: _Matches
) -> Iterator[Value]:
    """Yield expected items that have no partner in a best pairing with as many actual items."""
    splitter = _Splitter(leeway)
    wanted: dict[Value, _Group] = defaultdict(_Group)
    given: dict[Value, _Group] = defaultdict(_Group)
    lacking = Counter(splitter.shapes(expected, wanted))
    for shape in splitter.shapes(actual, given, among=lacking):
        lacking[shape] -= 1
    # A shape with surplus items is skipped: another shape then lacks some, and is reported.
    for shape, number in lacking.items():
        if shape in wanted and number >= 0:
            yield from _unpaired(wanted[shape], given[shape], leeway, matches)
        elif number > 0:
            yield next(item for item in expected if splitter.shape(item, []) == shape)


def _unpaired(wanted: _Group, given: _Group, leeway: Leeway, matches: _Matches) -> Iterator[Value]:
    assert leeway.tolerance, "only a tolerance gives items a point"
    reach = leeway.tolerance.reach
    # An expected integer must be matched exactly if its column has no given floats.
    are_exact = [
        not leeway.tolerates_integers and all(type(point[i]) is not float for point in given.points)
        for i in range(len(wanted.points[0]))
    ]

    def radii(index: int) -> list[float]:
        numbers = zip(wanted.points[index], are_exact, strict=True)
        return [0 if exact and type(num) is not float else reach(num) for num, exact in numbers]

    def is_pair(one: int, other: int) -> bool:
        return matches(wanted.items[one], given.items[other])

    if (index := find_unpaired(wanted.points, given.points, radii, is_pair)) is not None:
        yield wanted.items[index]


class _Splitter:
    """Splits each item into a hashable shape, and a point of numbers that need only be close."""

    def __init__(self, leeway: Leeway) -> None:
        self._leeway = leeway
        self._key_orders: dict[frozenset[Value], list[Value]] = {}
        """The order for each set of dict keys: that of the first dict seen with those keys."""
        self._numbers: dict[Value, int] = {}
        """A number for each shape seen in a bag, since shapes themselves cannot be sorted."""
        self._is_learning = True

    def shapes(
        self,
        items: Iterable[Value],
        groups: dict[Value, _Group],
        among: Counter[Value] | None = None,
    ) -> Iterator[Value]:
        """Yield the items' shapes, if in `among`, and add each item with a point to its group."""
        self._is_learning = among is None
        for item in items:
            point: list[float] = []
            shape = self.shape(item, point)
            # Store only expected shapes: a solution could choose others whose hashes collide.
            if among is None or shape in among:
                if point:
                    (group := groups[shape]).items.append(item)
                    group.points.append(point)
                yield shape

    def shape(self, value: Value, point: list[float]) -> Value:
        """Return a value's shape, which can be hashed, and add its numbers to `point`."""
        kind = type_of(value)
        if kind in NUMBERS:
            if self._leeway.tolerance and abs(value) <= _LARGEST:
                point.append(value)
                return _CLOSE
            return value if value == value else _NAN
        if kind in (list, tuple):
            return kind, *[self.shape(item, point) for item in value]
        if kind in BAGS:
            start = len(point)
            numbers = sorted(self._number(self.shape(item, point)) for item in value)
            point[start:] = sorted(map(float, point[start:]))  # Sorting can misalign an integer.
            return kind, *numbers
        if kind is dict:
            keys = self._key_order(value)
            return kind, *[(key, self.shape(value[key], point)) for key in keys]
        if kind in (set, frozenset):
            return frozenset(value)
        return value.casefold() if kind is str and self._leeway.ignores_case else value

    def _number(self, shape: Value) -> int:
        if self._is_learning:
            return self._numbers.setdefault(shape, len(self._numbers))
        return self._numbers.get(shape, -1)

    def _key_order(self, entries: dict[Value, Value]) -> list[Value]:
        order = self._key_orders.get(keys := frozenset(entries), list(entries))
        if self._is_learning:
            self._key_orders[keys] = order
        return order
