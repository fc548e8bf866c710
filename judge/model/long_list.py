"""Lazy lists, for answers that are too long to hold in memory as Python objects.

Code that walks an answer should call `type_of` instead of `type`, and iterate. Code that needs the
whole answer at once, such as a hook, calls `loaded`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from judge.model.types import Value

_RUN_LENGTH = 2**12


@dataclass(frozen=True, slots=True, eq=False)
class LongList:
    """A lazy list or tuple. It occurs only as a whole answer, or inside another `LongList`."""

    kind: type
    """The type that this object stands for: `list` or `tuple`."""
    length: int
    runs: Callable[[], Iterator[list[Value]]]
    """Returns a new iterator over the items, in chunks called runs."""

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Value]:
        return chain.from_iterable(self.runs())


def type_of(value: Value) -> type:
    return value.kind if type(value) is LongList else type(value)


def runs_of(items: Sequence[Value] | LongList) -> Iterator[Sequence[Value]]:
    """Yield the items of a list, a tuple or a `LongList` in chunks."""
    if isinstance(items, LongList):
        return items.runs()
    return (items[start : start + _RUN_LENGTH] for start in range(0, len(items), _RUN_LENGTH))


def tuple_of(parts: list[Value]) -> Value:
    """Return the parts as a tuple, or as a lazy tuple if any of them is a `LongList`."""
    if LongList in map(type, parts):
        return LongList(tuple, len(parts), lambda: iter([parts]))
    return tuple(parts)


def loaded(value: Value) -> Value:
    """Return a value as plain data, with no `LongList` in it."""
    return value.kind(map(loaded, value)) if type(value) is LongList else value
