"""Compare a function's answer with the expected one."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial

from judge.comparators.mismatch import Mismatch, difference_of, in_part, list_excerpt, str_excerpt
from judge.comparators.scalars import Leeway, Tolerance, shared_length
from judge.comparators.tokens import compare_tokens
from judge.comparators.unordered import BAGS, find_missing, with_bags
from judge.model.kinds import RETURN, STDOUT, Function
from judge.model.long_list import LongList, runs_of, type_of
from judge.model.problem import DEFAULT_TOLERANCE, Comparison
from judge.model.result import Difference
from judge.model.text import KEEP_BYTES, count, render
from judge.model.types import ANY, Tag, Type, Value

_NESTING = frozenset({list, tuple, dict, LongList})
_SETS = (set, frozenset)
_SHORT_STRING = 50
"""The longest string that a message quotes in full."""


def compare_answer(
    function: Function, expected: Value, actual: Value, compare: Comparison
) -> str | None:
    """Compare each part of a call's well-typed answer. Return the first mismatch, or None."""
    if function.answer == (RETURN,):
        return compare_values(expected, actual, function.returns, compare)
    if len(function.answer) <= 1:
        expected, actual = [expected], [actual]
    parts = zip(function.answer, function.answer_types, expected, actual, strict=True)
    for name, type_, wanted, given in parts:
        if name == STDOUT:
            texts = wanted.encode(errors=KEEP_BYTES), given.encode(errors=KEEP_BYTES)
            difference = compare_tokens(*texts, compare)
        else:
            difference = compare_values(wanted, given, type_, compare)
        if difference:
            label = {RETURN: "the returned value", STDOUT: name}.get(name, f"{name} after the call")
            return in_part(label, difference)
    return None


def compare_values(expected: Value, actual: Value, type_: Type, compare: Comparison) -> str | None:
    """Return how a well-typed `actual` differs from `expected`, or None if it matches."""
    if expected == actual:
        return None
    if type_ == ANY and compare.tuples_as_lists:
        at_every_depth = compare.tuples_as_lists == "all"
        expected, actual = (_with_lists(value, at_every_depth) for value in (expected, actual))
    if type_ == ANY and compare.unwrap and type(expected) is list and len(expected) == 1:
        if _difference(expected, actual, type_, compare) is None:
            return None
        (expected,) = expected
    return _difference(expected, actual, type_, compare)


def _with_lists(value: Value, at_every_depth: bool) -> Value:
    """Return a value with a list in place of a tuple. A long one stays lazy."""

    def converted(items: Iterable[Value]) -> list[Value]:
        if not at_every_depth:
            return list(items)
        return [_with_lists(item, True) if type(item) in _NESTING else item for item in items]

    if type(value) is LongList:
        return LongList(list, len(value), lambda: map(converted, value.runs()))
    if type(value) is dict and at_every_depth:
        return dict(zip(value, converted(value.values()), strict=True))
    return converted(value) if type(value) in (list, tuple) else value


def _difference(expected: Value, actual: Value, type_: Type, compare: Comparison) -> str | None:
    is_any = type_.contains(Tag.ANY)
    tolerance = Tolerance.of(compare, 0.0 if is_any else DEFAULT_TOLERANCE)
    inexact = type_.contains(Tag.DOUBLE) or (is_any and tolerance != Tolerance(0, 0))
    leeway = Leeway(tolerance if inexact else None, compare.tolerate_integers, compare.ignore_case)
    matcher = _Matcher(type_, leeway, type_)
    if compare.truthiness:
        if bool(expected) == bool(actual):
            return None
        return f"expected a {str(bool(expected)).lower()} value, got {matcher.show(actual)}"
    expected, actual = (with_bags(value, type_, compare) for value in (expected, actual))
    return matcher.difference(expected, actual, "")


def _at(path: str, reason: str) -> str:
    return f"at {path}: {reason}" if path else reason


def _string_mismatch(expected: str, actual: str, path: str, reason: str) -> str:
    """Describe how two strings differ. A short nested one gets no excerpt; its list does."""
    is_long = max(len(expected), len(actual)) > _SHORT_STRING
    if path and not is_long:
        return _at(path, reason)
    index = shared_length(expected, actual)
    if is_long:
        reason += f", which differs from character {index:,}"
    place = f"{path} character {index:,}".lstrip()
    return Mismatch(
        _at(path, reason),
        lambda: Difference(place, str_excerpt(expected, index), str_excerpt(actual, index)),
    )


@dataclass(frozen=True, slots=True)
class _Matcher:
    """Compares values of one type recursively, and describes their first difference."""

    type: Type
    leeway: Leeway
    part: Type
    """The type of the part of the answer that is being compared."""

    def inside(self, index: int) -> "_Matcher":
        """Return the matcher for this part's item at `index`, or at -1 for a map's values."""
        outer = self.part.non_null
        if not outer.parts:
            return self
        return replace(self, part=outer.parts[index if outer.tag is Tag.TUPLE else -1])

    def show(self, value: Value) -> str:
        return render(value, self.type, 60)

    def matches(self, expected: Value, actual: Value) -> bool:
        return self.difference(expected, actual, "") is None

    def difference(self, expected: Value, actual: Value, path: str) -> str | None:
        """Describe the first difference between two values at `path`, or return None if none."""
        if expected == actual:
            return None
        kind = type(expected)
        if kind in (list, tuple) and type_of(actual) is kind:
            if reason := self._item_difference(expected, actual, path):
                return reason
            if len(expected) == len(actual):
                return None
            reason = self._size_difference(expected, actual)
            end = min(len(expected), len(actual))
            return Mismatch(_at(path, reason), partial(self._locate, expected, actual, path, end))
        if kind in BAGS and type_of(actual) is kind:
            reason = self._unordered_difference(expected, actual)
        elif kind is dict and type(actual) is dict:
            if not (reason := self._member_difference("key", expected.keys(), actual.keys())):
                return self._entry_difference(expected, actual, path)
        elif kind in _SETS and type(actual) in _SETS:
            reason = self._member_difference("element", expected, actual)
        elif self.leeway.allows(expected, actual):
            return None
        else:
            reason = f"expected {self.show(expected)}, got {self.show(actual)}"
            if kind is str and type(actual) is str:
                return _string_mismatch(expected, actual, path, reason)
        return reason and _at(path, reason)

    def _locate(
        self, expected: Value, actual: Value, path: str, index: int, inner: str = ""
    ) -> Difference:
        """Return excerpts of the innermost differing list. `inner` is item `index`'s mismatch."""
        if difference := difference_of(inner):
            return difference
        excerpts = (list_excerpt(items, index, self.show) for items in (expected, actual))
        return Difference(f"{path}[{index}]", *excerpts)

    def _size_difference(self, expected: Sequence[Value], actual: Sequence[Value]) -> str:
        if not self.part.is_linked:
            return f"expected {count(len(expected), 'element')}, got {len(actual):,}"
        wanted, given = (sum(node is not None for node in nodes) for nodes in (expected, actual))
        return f"expected {count(wanted, 'node')}, got {given:,}"

    def _unordered_difference(
        self, expected: Sequence[Value], actual: Sequence[Value]
    ) -> str | None:
        if len(expected) != len(actual):
            return self._size_difference(expected, actual)
        for item in find_missing(expected, actual, self.leeway, self.inside(-1).matches):
            return f"the element {self.show(item)} is missing, in any order"
        return None

    def _item_difference(self, expected: Sequence[Value], actual: Value, path: str) -> str | None:
        start, allows = 0, self.leeway.allows
        for run in runs_of(actual):
            if not (part := expected[start : start + len(run)]):
                break
            if part != run:
                for index, (wanted, given) in enumerate(zip(part, run, strict=False), start):
                    if wanted == given or allows(wanted, given):
                        continue
                    if reason := self.inside(index).difference(wanted, given, f"{path}[{index}]"):
                        locate = partial(self._locate, expected, actual, path, index, reason)
                        return Mismatch(reason, locate)
            start += len(run)
        return None

    def _entry_difference(
        self, expected: dict[Value, Value], actual: dict[Value, Value], path: str
    ) -> str | None:
        for key, wanted in expected.items():
            if wanted != (given := actual[key]) and (
                reason := self.inside(-1).difference(wanted, given, f"{path}[{self.show(key)}]")
            ):
                return reason
        return None

    def _member_difference(self, noun: str, expected: Set[Value], actual: Set[Value]) -> str | None:
        """Describe a member that only one set has: the least, so that hash seeds do not matter."""
        for members, what in ((expected - actual, "missing"), (actual - expected, "not expected")):
            if members:
                return f"the {noun} {min(map(self.show, members))} is {what}"
        return None
