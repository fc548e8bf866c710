"""Keep a mutable container, such as a list, alike in both processes.

A container that has crossed has a copy on each side. Whenever one side hands over its turn, it
sends the items of each copy that it has changed. So both sides see one list, as in one process.
"""

import sys
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import chain, count
from operator import eq, is_
from typing import Any, NamedTuple

from judge.languages.python.testing import arrays, plain


class Container(NamedTuple):
    """How one type of container is copied. Its functions bypass any subclass's methods."""

    items_of: Callable[[Any], list[Any]]
    refill: Callable[[Any, list[Any]], object]
    settings_of: Callable[[Any], tuple[Any, ...]] = lambda _: ()
    """Gives what `prepare` needs, beside the items."""
    prepare: Callable[..., object] = lambda _: None
    key_step: int = 0
    """Every how many items one is hashed: 1 in a set, 2 in a dict, and 0 if none is."""
    is_same: Callable[[Any, Any], bool] = is_


def _collection(kind: Any, add_all: Callable[[Any, list[Any]], object]) -> Container:
    def refill(container: Any, items: list[Any]) -> None:
        kind.clear(container)
        add_all(container, items)

    return Container(lambda container: list(kind.__iter__(container)), refill)


def _mapping(kind: Any) -> Container:
    def add_all(mapping: Any, items: list[Any]) -> None:
        for key, value in zip(items[::2], items[1::2], strict=True):
            kind.__setitem__(mapping, key, value)

    def items_of(mapping: Any) -> list[Any]:
        return list(chain.from_iterable(kind.items(mapping)))

    return _collection(kind, add_all)._replace(items_of=items_of, key_step=2)


def _refill_bytes(data: bytearray, items: list[bytes]) -> None:
    bytearray.__setitem__(data, slice(None), memoryview(items[0]))


def _refill_array(array: Any, items: list[bytes]) -> None:
    array[...] = import_module("numpy").ndarray(
        array.shape, array.dtype, bytes(memoryview(items[0]))
    )


def _set_factory(mapping: Any, factory: object) -> None:
    plain.type_named("collections.defaultdict").default_factory.__set__(mapping, factory)


def _table(parts_of: Callable[[Any], list[Any]], refill: Callable[..., None]) -> Container:
    return Container(parts_of, refill, prepare=lambda table: table.__init__(), is_same=_is_equal)


def _is_equal(first: object, second: object) -> bool:
    try:
        return bool(first == second)
    except (TypeError, ValueError):  # `pandas.NA` and arrays are neither true nor false.
        return False


STANDARD_CONTAINERS = {
    "builtins.list": _collection(list, list.extend),
    "builtins.set": _collection(set, set.update)._replace(key_step=1),
    "builtins.dict": _mapping(dict),
    "builtins.bytearray": Container(lambda data: [bytes(data)], _refill_bytes, is_same=eq),
    "collections.deque": _collection(deque, deque.extend)._replace(
        settings_of=lambda queue: (queue.maxlen,),
        prepare=lambda queue, maxlen: deque.__init__(queue, (), maxlen),
    ),
    "collections.OrderedDict": _mapping(OrderedDict),
    "collections.Counter": _mapping(dict),
    "collections.defaultdict": _mapping(dict)._replace(
        settings_of=lambda mapping: (mapping.default_factory,), prepare=_set_factory
    ),
}
_ARRAY = "numpy.ndarray"
CONTAINERS = STANDARD_CONTAINERS | {
    "pandas.Series": _table(arrays.series_parts, arrays.refill_series),
    "pandas.DataFrame": _table(arrays.frame_parts, arrays.refill_frame),
    _ARRAY: Container(
        lambda array: [array.tobytes()],
        _refill_array,
        lambda array: (array.dtype.str, array.shape),
        is_same=eq,
    ),
}


def is_container(value: Any) -> bool:
    name = plain.name_of(type(value))
    return name in CONTAINERS and (name != _ARRAY or arrays.has_plain_dtype(value))


def empty(name: str, settings: tuple[Any, ...], subclass: type | None = None) -> Any:
    """Make an empty container of the type `name`, or of a subclass of that."""
    if name == _ARRAY:
        dtype, shape = settings
        return import_module("numpy").zeros(tuple(map(int, shape)), arrays.numpy_dtype(dtype))
    kind = plain.type_named(name)
    CONTAINERS[name].prepare(container := kind.__new__(subclass or kind), *settings)
    return container


@dataclass(slots=True)
class Mirror:
    """One side's copy of a container."""

    number: int
    value: Any
    container: Container
    agreed: list[Any] | None = None
    """The items that both sides last had, or None if the other side has never had any."""

    def changed_items(self) -> list[Any] | None:
        """Return the items if they have changed, and take them as agreed."""
        items, agreed = self.container.items_of(self.value), self.agreed
        is_as_long = agreed is not None and len(items) == len(agreed)
        if is_as_long and all(map(self.container.is_same, items, agreed or ())):
            return None
        self.agreed = items
        return items

    def refill(self, items: list[Any]) -> None:
        self.container.refill(self.value, items)
        self.agreed = self.container.items_of(self.value)

    @property
    def references(self) -> int:
        return sys.getrefcount(self.value)


_UNUSED = Mirror(0, [], CONTAINERS["builtins.list"]).references


class Mirrors:
    """The containers that both sides have."""

    def __init__(self, first_number: int) -> None:
        """Start with no containers. `first_number` is 0 or 1, so the sides' numbers never meet."""
        self._numbers = count(first_number, 2)
        self.by_number: dict[int, Mirror] = {}
        self._by_id: dict[int, Mirror] = {}
        self._unchecked: deque[Mirror] = deque()

    def find(self, value: object) -> Mirror | None:
        return self._by_id.get(id(value))

    def share(self, value: object, name: str) -> Mirror:
        """Begin to mirror one of this side's containers. `changes` will yield its items."""
        self._unchecked.append(mirror := self.add(next(self._numbers), value, name))
        return mirror

    def add(self, number: int, value: object, name: str) -> Mirror:
        if number in self.by_number:
            raise ValueError("the number is taken")
        mirror = Mirror(number, value, CONTAINERS[name])
        self.by_number[number] = self._by_id[id(value)] = mirror
        return mirror

    def changes(self) -> Iterator[tuple[Mirror, list[Any]]]:
        """Yield each changed container with its items, and each that is shared meanwhile."""
        self._unchecked = deque(self.by_number.values())
        while self._unchecked:
            mirror = self._unchecked.popleft()
            if (items := mirror.changed_items()) is not None:
                yield mirror, items

    def forget_unused(self) -> list[int]:
        """Forget the containers that this side no longer holds, and return their numbers."""
        unused = []
        for number in list(self.by_number):  # An outer one comes first, and frees those inside.
            if self.by_number[number].references == _UNUSED:
                self.forget(number)
                unused.append(number)
        return unused

    def forget(self, number: int) -> None:
        del self._by_id[id(self.by_number.pop(number).value)]
