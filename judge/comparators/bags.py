"""Mark the parts of a value whose order is to be ignored. Only its type can tell which they are."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeAlias

from judge.model.long_list import LongList, type_of
from judge.model.problem import Comparison
from judge.model.types import ANY, DOUBLE, Tag, Type, Value

_Mark: TypeAlias = Callable[[Value], Value]


class ListBag(list[Value]):
    """A list whose order does not count."""


class TupleBag(tuple[Value, ...]):
    """Likewise. In the type `any`, a tuple never matches a list."""


_BAG_FOR: dict[type, type] = {list: ListBag, tuple: TupleBag}
BAGS = frozenset(_BAG_FOR.values())


def with_bags(value: Value, type_: Type, compare: Comparison) -> Value:
    if mark := _marker(type_, compare.unordered == "all", compare.ignore_case):
        value = mark(value)
    return _bag(value) if compare.unordered and is_sequence(type_) else value


def is_sequence(type_: Type) -> bool:
    """Whether order can be ignored in it. A tree's places, and a tuple's, have meanings."""
    return type_.non_null.tag in (Tag.ARRAY, Tag.LIST_NODE, Tag.ANY)


@lru_cache(maxsize=256)
def _marker(type_: Type, at_all_depths: bool, ignores_case: bool) -> _Mark | None:
    """Return None if there is nothing to mark."""

    def combine(node: Type, parts: list[_Mark | None]) -> _Mark | None:
        if node.tag is Tag.SET:
            # Members that need not be equal have to be paired off.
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
        return LongList(items.kind, len(items), lambda: ([*map(mark, it)] for it in items.runs()))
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
