"""Binary trees stored as lists: the nodes in level order, with None for a missing child."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple


class Place(NamedTuple):
    """Where a node is in a tree. In a search tree, its value must lie between `low` and `high`."""

    position: int
    """The node's index in the level-order list."""
    depth: int
    """The node's depth, counting the root as 1."""
    low: float
    high: float


def orphan_in(values: Iterable[int | None]) -> int | None:
    """Return the index of a node that has no parent, such as the 2 in `[1, null, null, 2]`."""
    slots = 1
    for position, value in enumerate(values):
        if value is not None and slots <= 0:
            return position
        slots += -1 if value is None else 1
    return None


def trimmed(values: list[int | None]) -> list[int | None]:
    """Drop the trailing nulls of a level-order list, so that equal trees compare equal."""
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


def depth_of(values: Sequence[int | None]) -> int:
    """Return the number of levels in a tree, which is 0 for an empty one."""
    return max((place.depth for place in places(values)), default=0)
