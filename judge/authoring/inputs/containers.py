"""Inspect and edit nested plain data (lists, tuples, sets, dicts, strings) in a uniform way."""

import hashlib
import marshal
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from judge.files.reading import case_text
from judge.model.text import render
from judge.model.types import ANY, Value

Route: TypeAlias = tuple[int, ...]
"""The indices that lead from a nested value to one of its parts."""

_CONTAINERS = (list, tuple, set, frozenset, dict)


def is_container(value: Value) -> bool:
    return isinstance(value, _CONTAINERS)


def parts(value: Value) -> Sequence[Value]:
    """Return a container's items or a string's characters, in a deterministic order."""
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda item: render(item, ANY))
    items: Sequence[Value] = value
    return items


def rebuilt(like: Value, items: Sequence[Value]) -> Value:
    """Return a container or string of the same type as `like` that holds `items`."""
    return "".join(items) if isinstance(like, str) else type(like)(items)


def changed(value: Value, changes: dict[Route, Callable[[Value], Value]]) -> Value:
    """Return a copy of `value` with each function applied at its route, innermost first."""
    below: dict[int, dict[Route, Callable[[Value], Value]]] = {}
    for route, change in changes.items():
        if route:
            below.setdefault(route[0], {})[route[1:]] = change
    if below:
        items = list(parts(value))
        for index, inner in below.items():
            items[index] = changed(items[index], inner)
        value = rebuilt(value, items)
    return changes[()](value) if () in changes else value


def scalars(value: Value) -> Iterator[Value]:
    """Yield every non-container value nested in `value`. Strings are not split."""
    if not is_container(value):
        yield value
        return
    for item in parts(value):
        if isinstance(item, _CONTAINERS):
            yield from scalars(item)
        else:
            yield item


def bulk(value: Value) -> int:
    """Measure a value's size: the number of items at every depth, including characters."""
    if isinstance(value, str | bytes):
        return len(value)
    if not is_container(value):
        return 0
    nesting = (*_CONTAINERS, str, bytes)
    return len(value) + sum(bulk(item) for item in parts(value) if isinstance(item, nesting))


def input_hash(given: Value) -> bytes:
    """Hash an input, to find duplicates. Line-end style and trailing whitespace are ignored."""
    if isinstance(given, str | Path):
        given = case_text(given).replace("\r\n", "\n").rstrip()
    # marshal version 2 has no back-references, so equal values give equal bytes.
    return hashlib.blake2b(marshal.dumps(given, 2), digest_size=16).digest()
