"""A list in an answer that is too long to hold as Python's objects.

What walks an answer asks `type_of` in place of `type`, and iterates. What needs all of it at once,
such as a hook, gets it from `loaded`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from judge.model.types import Value

_RUN = 2**12


@dataclass(frozen=True, slots=True, eq=False)
class LongList:
    """It stands only for a whole answer, or for an item of another `LongList`."""

    kind: type
    """What it stands for: `list` or `tuple`."""
    length: int
    runs: Callable[[], Iterator[list[Value]]]
    """Makes the items afresh, some at a time."""

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Value]:
        return chain.from_iterable(self.runs())


def type_of(value: Value) -> type:
    return value.kind if type(value) is LongList else type(value)


def runs_of(items: Sequence[Value] | LongList) -> Iterator[Sequence[Value]]:
    """Give the items of any list or tuple, some at a time."""
    if isinstance(items, LongList):
        return items.runs()
    return (items[start : start + _RUN] for start in range(0, len(items), _RUN))


def tuple_of(parts: list[Value]) -> Value:
    """Return a tuple, or a `LongList` that stands for one if a part is long."""
    if LongList in map(type, parts):
        return LongList(tuple, len(parts), lambda: iter([parts]))
    return tuple(parts)


def loaded(value: Value) -> Value:
    """Return a value as plain data, with no `LongList` in it."""
    return value.kind(map(loaded, value)) if type(value) is LongList else value
