"""Cut a stream of items into chunks of a bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def in_chunks(
    items: Iterable[_Item], size_of: Callable[[_Item], int], most: int
) -> Iterator[list[_Item]]:
    """Yield the items in order, in lists whose sizes add up to at most `most`.

    An item that is larger than `most` gets a list of its own.
    """
    chunk: list[_Item] = []
    total = 0
    for item in items:
        size = size_of(item)
        if chunk and total + size > most:
            yield chunk
            chunk, total = [], 0
        chunk.append(item)
        total += size
    if chunk:
        yield chunk
