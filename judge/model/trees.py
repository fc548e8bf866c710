"""A binary tree as a value: its nodes level by level, with None for a child that is absent."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple


class Place(NamedTuple):
    """Where a node is."""

    position: int
    """In the value."""
    depth: int
    """The root's is 1."""
    low: float
    high: float
    """What its ancestors allow it to lie between, if the tree is a search tree."""


def orphan_in(values: Iterable[int | None]) -> int | None:
    """Return the position of a node that has no parent, as the 2 of `[1, null, null, 2]`."""
    slots = 1
    for position, value in enumerate(values):
        if value is not None and slots <= 0:
            return position
        slots += -1 if value is None else 1
    return None


def trimmed(values: list[int | None]) -> list[int | None]:
    """Drop the nulls at the end, so that equal trees are equal values."""
    end = len(values)
    while end and values[end - 1] is None:
        end -= 1
    return values if end == len(values) else values[:end]


def places(values: Sequence[int | None]) -> Iterator[Place]:
    slots: list[tuple[int, float, float]] = [(1, -inf, inf)]
    for position, value in enumerate(values):
        if value is not None:
            depth, low, high = slots[position]
            yield Place(position, depth, low, high)
            slots += (depth + 1, low, value), (depth + 1, value, high)
