"""Check that plain data has a declared type, and convert it to that type's standard form."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from typing import TypeAlias

from judge.model.long_list import LongList, tuple_of, type_of
from judge.model.text import render
from judge.model.trees import orphan_in, trimmed
from judge.model.types import BOUNDS, INT, STRING, Opaque, Tag, Type, Value, array_of, nullable

Steps: TypeAlias = tuple[Value, ...]
"""The indices and keys that lead to a part of a value."""
_Conform: TypeAlias = Callable[[Value], Value]
_INTEGERS = (Tag.INT, Tag.LONG, Tag.BIGINT)
_PYTHON_TYPES = dict.fromkeys(_INTEGERS, int) | {Tag.DOUBLE: float, Tag.BOOL: bool, Tag.STRING: str}


class MisfitError(ValueError):
    """Raised when data does not have the declared type. `path` leads to the part that is wrong."""

    def __init__(self, found: str, wanted: Type, path: Steps = ()) -> None:
        where = f" at {subscripts(path)}" if path else ""
        super().__init__(f"{found}{where}, where {wanted} is expected")
        self.found, self.wanted, self.path = found, wanted, path

    def below(self, step: Value) -> "MisfitError":
        return MisfitError(self.found, self.wanted, (step, *self.path))


def subscripts(path: Steps) -> str:
    """Format a path into a value as subscripts, such as `[2]["key"]`."""
    return "".join(f"[{render(step, STRING, 40)}]" for step in path)


def conform(data: Value, type_: Type) -> Value:
    """Convert `data` to `type_`, such as a tuple to a list or an int to a float.

    Raises MisfitError if it cannot be converted. Parts that need no change are not copied.
    """
    return _conformer(type_, is_exact=False)(data)


def conform_exactly(data: Value, type_: Type) -> Value:
    """Convert `data` as `conform` does, but keep an int that a double would have to round."""
    return _conformer(type_, is_exact=True)(data)


@lru_cache(maxsize=256)
def _conformer(type_: Type, is_exact: bool) -> _Conform:
    rules = _RULES | {Tag.DOUBLE: _unrounded} if is_exact else _RULES
    return type_.fold(lambda node, parts: partial(rules[node.tag], node, *parts))


def _array(type_: Type, conform_item: _Conform, data: Value) -> Value:
    if type(data) is LongList:
        return _long_array(type_, conform_item, data)
    if type(data) not in (list, tuple):
        raise MisfitError(_type_name(data), type_)
    return _items(type_, conform_item, data)


def _long_array(type_: Type, conform_item: _Conform, data: LongList) -> LongList:
    """Type-check a `LongList` now. Items that need converting are converted on each read."""
    start, needs_change = 0, False
    for run in data.runs():
        needs_change |= _items(type_, conform_item, run, start) is not run
        start += len(run)
    change = partial(_items, type_, conform_item)
    return LongList(list, start, (lambda: map(change, data.runs())) if needs_change else data.runs)


def _items(type_: Type, conform_item: _Conform, data: Value, start: int = 0) -> list[Value]:
    """Conform an array's items, copying only if needed. Errors number the items from `start`."""
    if _all_fit(data, type_.item):
        return data if type(data) is list else list(data)
    items: list[Value] = []
    try:
        for item in data:
            items.append(conform_item(item))
    except MisfitError as misfit:
        raise misfit.below(start + len(items)) from None
    return items


def _all_fit(items: Value, type_: Type) -> bool:
    """Fast check that all items already have the type. False means "check them one by one"."""
    kinds = set(map(type, items))
    if type_.is_array:
        return kinds == {list} and _all_fit(list(chain.from_iterable(items)), type_.item)
    if type_.tag is Tag.NULLABLE:
        return _all_fit([item for item in items if item is not None], type_.non_null)
    if kinds != {_PYTHON_TYPES.get(type_.tag)}:
        return False
    bounds = BOUNDS.get(type_)
    return not bounds or bounds[0] <= min(items) <= max(items) <= bounds[1]


def _nullable(type_: Type, conform_value: _Conform, data: Value) -> Value:
    return None if data is None else conform_value(data)


def _map(type_: Type, conform_key: _Conform, conform_value: _Conform, data: Value) -> Value:
    entries = {}
    for key, value in _exactly(dict, type_, data).items():
        conformed = _member(conform_key, key, "a key")
        try:
            entries[conformed] = conform_value(value)
        except MisfitError as misfit:
            raise misfit.below(key) from None
    return entries


def _set(type_: Type, conform_member: _Conform, data: Value) -> Value:
    if type(data) not in (set, frozenset):
        raise MisfitError(_type_name(data), type_)
    if _all_fit(data, type_.item):
        return set(data)
    return {_member(conform_member, member, "a member") for member in data}


def _member(conform_member: _Conform, data: Value, what: str) -> Value:
    try:
        return conform_member(data)
    except MisfitError as misfit:
        raise MisfitError(f"{misfit.found} as {what}", misfit.wanted) from None


def _tuple(type_: Type, *conformers_and_data: Value) -> Value:
    *conformers, data = conformers_and_data
    if type_of(data) not in (list, tuple):
        raise MisfitError(_type_name(data), type_)
    if len(data) != len(conformers):
        raise MisfitError(f"a {_type_name(data)} of length {len(data):,}", type_)
    parts: list[Value] = []
    try:
        for conform_part, part in zip(conformers, data, strict=True):
            parts.append(conform_part(part))
    except MisfitError as misfit:
        raise misfit.below(len(parts)) from None
    return tuple_of(parts)


def _linked(value_type: Type, type_: Type, data: Value) -> Value:
    if data is not None and type_of(data) is not list:
        raise MisfitError(_type_name(data), type_)
    return conform(data or [], array_of(value_type))


def _tree(type_: Type, data: Value) -> Value:
    values = _linked(nullable(INT), type_, data)
    if orphan_in(values) is not None:
        raise MisfitError("a list with a node that has no parent", type_)
    # A `LongList` comes only from a driver, which has already dropped the trailing nulls.
    return values if type(values) is LongList else trimmed(values)


def _integer(type_: Type, data: Value) -> Value:
    _exactly(int, type_, data)
    if (bounds := BOUNDS.get(type_)) and not bounds[0] <= data <= bounds[1]:
        raise MisfitError(f"the out-of-range integer {render(data, type_, 40)}", type_)
    return data


def _double(type_: Type, data: Value) -> Value:
    try:
        return float(data) if type(data) is int else _exactly(float, type_, data)
    except OverflowError:
        raise MisfitError("an integer beyond any double", type_) from None


def _unrounded(type_: Type, data: Value) -> Value:
    number = _double(type_, data)
    return number if number == data else data


def _char(type_: Type, data: Value) -> Value:
    if len(_exactly(str, type_, data)) != 1:
        raise MisfitError(f"a string of {len(data)} characters", type_)
    return data


def _exactly(kind: type, type_: Type, data: Value) -> Value:
    if type(data) is not kind:
        raise MisfitError(_type_name(data), type_)
    return data


_RULES: dict[Tag, Callable[..., Value]] = {
    **dict.fromkeys(_INTEGERS, _integer),
    Tag.DOUBLE: _double,
    Tag.BOOL: partial(_exactly, bool),
    Tag.CHAR: _char,
    Tag.STRING: partial(_exactly, str),
    Tag.ANY: lambda _, data: data,
    Tag.VOID: lambda _, data: None,
    Tag.LIST_NODE: partial(_linked, INT),
    Tag.TREE_NODE: _tree,
    Tag.ARRAY: _array,
    Tag.NULLABLE: _nullable,
    Tag.MAP: _map,
    Tag.SET: _set,
    Tag.TUPLE: _tuple,
}


def _type_name(data: Value) -> str:
    if isinstance(data, Opaque):
        return data.type_name
    # Every set is decoded as a frozenset, so "frozen" says nothing about the solution.
    return "None" if data is None else type_of(data).__name__.removeprefix("frozen")
