"""Compare a function's answer with the expected one."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from judge.comparators.numbers import Tolerance
from judge.model.problem import DEFAULT_TOLERANCE, Comparison
from judge.model.text import count, render
from judge.model.types import Tag, Type, Value

_NUMBERS = (bool, int, float)
_SETS = (set, frozenset)

_Order: TypeAlias = Callable[[Value], tuple[list[int], list[tuple[bool, float]]]]


def compare_values(expected: Value, actual: Value, type_: Type, compare: Comparison) -> str | None:
    """Return how a well-typed `actual` differs from `expected`, or None if it matches."""
    is_any = type_.contains(Tag.ANY)
    tolerance = Tolerance.of(compare, 0.0 if is_any else DEFAULT_TOLERANCE)
    inexact = type_.contains(Tag.DOUBLE) or (is_any and tolerance != Tolerance(0, 0))
    matcher = _Matcher(type_, tolerance if inexact else None, compare.ignore_case)
    if compare.truthiness:
        if bool(expected) == bool(actual):
            return None
        return f"expected a {str(bool(expected)).lower()} value, got {matcher.show(actual)}"
    if compare.unordered and type(expected) in (list, tuple) and type(actual) is type(expected):
        return matcher.unordered_difference(expected, actual)
    return matcher.difference(expected, actual, "")


@dataclass(frozen=True, slots=True)
class _Matcher:
    type: Type
    tolerance: Tolerance | None
    ignore_case: bool

    def show(self, value: Value) -> str:
        return render(value, self.type, 60)

    def difference(self, expected: Value, actual: Value, path: str) -> str | None:
        """Describe the first element that differs."""
        if expected == actual:
            return None
        kind = type(expected)
        if kind in (list, tuple) and type(actual) is kind:
            for index, (wanted, given) in enumerate(zip(expected, actual, strict=False)):
                if wanted != given and (
                    found := self.difference(wanted, given, f"{path}[{index}]")
                ):
                    return found
            if len(expected) == len(actual):
                return None
            found = f"expected {count(len(expected), 'element')}, got {len(actual):,}"
        elif kind is dict and type(actual) is dict:
            if not (found := self._stray("key", expected.keys(), actual.keys())):
                return self._entry_difference(expected, actual, path)
        elif kind in _SETS and type(actual) in _SETS:
            found = self._stray("element", expected, actual)
        elif self._scalars_match(expected, actual):
            return None
        else:
            found = f"expected {self.show(expected)}, got {self.show(actual)}"
            if kind is str and type(actual) is str and max(len(expected), len(actual)) > 50:
                found += f", which differs from character {_shared_prefix(expected, actual):,}"
        return f"at {path}: {found}" if path else found

    def unordered_difference(
        self, expected: Sequence[Value], actual: Sequence[Value]
    ) -> str | None:
        if len(expected) != len(actual):
            return f"expected {count(len(expected), 'element')}, got {len(actual):,}"
        # Only items that are equal but for their inexact numbers can pair off.
        groups: dict[Value, tuple[list[Value], list[Value]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((expected, actual)):
            for item in items:
                groups[self._exact_part(item)][side].append(item)
        for wanted, given in groups.values():
            for item in self._unmatched(wanted, given):
                return f"the element {self.show(item)} is missing, in any order"
        return None

    def _entry_difference(
        self, expected: dict[Value, Value], actual: dict[Value, Value], path: str
    ) -> str | None:
        for key, wanted in expected.items():
            if wanted != (given := actual[key]) and (
                found := self.difference(wanted, given, f"{path}[{self.show(key)}]")
            ):
                return found
        return None

    def _stray(self, noun: str, expected: Set[Value], actual: Set[Value]) -> str | None:
        """Name a member that only one side has. The least is named, whatever the hash seed."""
        for members, what in ((expected - actual, "missing"), (actual - expected, "not expected")):
            if members:
                return f"the {noun} {min(map(self.show, members))} is {what}"
        return None

    def _scalars_match(self, expected: Value, actual: Value) -> bool:
        if type(expected) is str and type(actual) is str:
            return self.ignore_case and expected.casefold() == actual.casefold()
        if type(expected) not in _NUMBERS or type(actual) not in _NUMBERS:
            return False
        if self.tolerance is None:
            return bool(expected != expected and actual != actual)  # Both are NaN.
        try:
            return self.tolerance.accepts(expected, actual)
        except OverflowError:
            return False

    def _exact_part(self, value: Value) -> Value:
        kind = type(value)
        if kind in (list, tuple):
            return kind, *map(self._exact_part, value)
        if kind is dict:
            return kind, frozenset((key, self._exact_part(item)) for key, item in value.items())
        if kind in _SETS:
            return frozenset(value)
        if kind in _NUMBERS and (self.tolerance or value != value):
            return float
        return value.casefold() if kind is str and self.ignore_case else value

    def _unmatched(self, wanted: list[Value], given: list[Value]) -> list[Value]:
        """Return an item of `wanted` that no pairing with `given` can cover, if there is one."""
        if len(wanted) > len(given) or self.tolerance is None:
            return wanted[len(given) :][:1]
        order = self._order(wanted + given)
        wanted, given = sorted(wanted, key=order), sorted(given, key=order)
        owners = self._pair_in_order(wanted, given, order)
        # For single numbers no pairing is better, since what each accepts is an interval that
        # rises with it. Rows may need others moved aside.
        is_best = self.tolerance.relative <= 1 and all(len(_numbers(it)) < 2 for it in wanted[:1])
        for index in sorted(set(range(len(wanted))) - set(owners.values())):
            if is_best or not self._augment(index, wanted, given, owners):
                return [wanted[index]]
        return []

    def _order(self, items: list[Value]) -> _Order:
        """Return a sort key in which rounding errors in a row's first numbers only break ties."""
        numbers = sorted(number for item in items for number in _numbers(item))
        ranks = dict.fromkeys(numbers[:1], 0)
        for lower, higher in pairwise(numbers):
            if lower != higher:
                ranks[higher] = ranks[lower] + (not self._scalars_match(lower[1], higher[1]))

        def key(item: Value) -> tuple[list[int], list[tuple[bool, float]]]:
            own = _numbers(item)
            return [ranks[number] for number in own], own

        return key

    def _pair_in_order(
        self, wanted: list[Value], given: list[Value], order: _Order
    ) -> dict[int, int]:
        """Walk two sorted lists side by side. Return a map from given to wanted, by index."""
        owners = {}
        seeker = offer = 0
        while seeker < len(wanted) and offer < len(given):
            if not self.difference(wanted[seeker], given[offer], ""):
                owners[offer] = seeker
                seeker, offer = seeker + 1, offer + 1
            elif order(given[offer]) < order(wanted[seeker]):
                offer += 1
            else:
                seeker += 1
        return owners

    def _augment(
        self, start: int, wanted: list[Value], given: list[Value], owners: dict[int, int]
    ) -> bool:
        """Find `wanted[start]` a partner, moving others along. `owners` maps given to wanted."""
        came_from: dict[int, int | None] = {}
        frontier: list[int | None] = [None]
        searched = set()
        for held in frontier:
            seeker = start if held is None else owners[held]
            # An equal item has already reached all that this one could.
            if (text := render(wanted[seeker], self.type)) in searched:
                continue
            searched.add(text)
            for index, item in enumerate(given):
                if index in came_from or self.difference(wanted[seeker], item, ""):
                    continue
                came_from[index] = held
                if index in owners:
                    frontier.append(index)
                    continue
                while (previous := came_from[index]) is not None:
                    owners[index], index = owners[previous], previous
                owners[index] = start
                return True
        return False


def _numbers(value: Value) -> list[tuple[bool, float]]:
    """Flatten a value's numbers into a sort key, with NaN last."""
    if type(value) in (list, tuple):
        return [number for item in value for number in _numbers(item)]
    if type(value) is dict:
        # Keys need not have an order, but their hashes do.
        return _numbers([value[key] for key in sorted(value, key=hash)])
    if type(value) not in _NUMBERS:
        return []
    return [(True, 0.0) if value != value else (False, value)]


def _shared_prefix(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
