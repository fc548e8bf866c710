"""Turn values into JSON data for the other process, and its JSON data into values.

A string, a float, a small integer, a boolean and null stand for themselves. Anything else is a list
that starts with a tag:

    plain      immutable data: the name of its form, and its parts
    container  a list, a dict or the like that crosses for the first time; `mirror` after that
    object     a handle to the sender's object, with its class and any plain value that it carries
    yours      a handle to the receiver's own object
    named      a class that both sides know
    class      the description of any other class, which gives no right to use it
"""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from types import CodeType, FrameType, TracebackType
from typing import Any

from judge.languages.python.testing import errors, mirrors, plain, proxies

_SELF_STANDING = frozenset({str, float, bool, type(None)})
_SMALL = 2**63
_WITHHELD = (FrameType, CodeType, TracebackType)
"""The types that lead to all of a process's objects. They cross as None."""


class Codec:
    """One side's tables of handles, proxies and mirrors, which both directions use."""

    def __init__(self, remote: proxies.Remote, side: int, gives_classes: bool) -> None:
        """With `gives_classes`, the other side may use the class of any object that it gets."""
        self._remote, self._gives_classes = remote, gives_classes
        self._mirrors, self._numbers = mirrors.Mirrors(side), count(1)
        self._given: dict[int, object] = {}
        """This side's objects that the other may use, by handle."""
        self._handles: dict[int, int] = {}
        """The handle of each of those, by its `id`."""
        self._described: dict[type, int] = {}
        self._classes: dict[int, type] = {}
        self._proxies: dict[int, Callable[[], object]] = {}
        self._remote_handles: dict[int, int] = {}
        """The handle that each proxy holds, by the proxy's `id`."""
        self._released: set[int] = set()
        self._sends_hashes = False
        self.hashes: dict[int, int] = {}
        """The hashes that came with the proxies in the last message, by the proxy's `id`."""

    def is_proxy(self, value: object) -> bool:
        return id(value) in self._remote_handles

    def is_given(self, value: object) -> bool:
        return id(value) in self._handles

    def encode_message(self, body: object) -> list[Any]:
        """Encode a value, together with all that has changed in the tables."""
        encoded = self._encode(body)
        changes = [self._encode_change(*change) for change in self._mirrors.changes()]
        unused = self._mirrors.forget_unused()
        released, self._released = list(self._released), set()
        return [encoded, changes, unused, released]

    def decode_message(self, message: Any) -> Any:
        encoded, changes, unused, released = message
        self.hashes.clear()
        body = self._decode(encoded)
        for number, items in changes:
            self._mirrors.by_number[number].refill(list(map(self._decode, items)))
        for number in unused:
            self._mirrors.forget(number)
        for handle in released:
            del self._handles[id(self._given.pop(handle))]
        return body

    def _encode_change(self, mirror: mirrors.Mirror, items: list[Any]) -> list[Any]:
        with self._hashing(bool(mirror.container.key_step)):
            if mirror.container.key_step != 2:
                return [mirror.number, list(map(self._encode, items))]
            encoded = []
            for place, item in enumerate(items):
                self._sends_hashes = place % 2 == 0
                encoded.append(self._encode(item))
            return [mirror.number, encoded]

    @contextmanager
    def _hashing(self, is_hashed: bool) -> Iterator[None]:
        """Send objects with their hashes, since the receiver cannot ask while it decodes."""
        before = self._sends_hashes
        self._sends_hashes |= is_hashed
        try:
            yield
        finally:
            self._sends_hashes = before

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SELF_STANDING or (kind is int and -_SMALL < value < _SMALL):
            return value
        if kind is tuple:
            return ["plain", "builtins.tuple", *map(self._encode, value)]
        if (handle := self._remote_handles.get(id(value))) is not None:
            return ["yours", handle]
        if kind in _WITHHELD:
            return None
        if mirrors.is_container(value):
            mirror = self._mirrors.find(value)
            return ["mirror", mirror.number] if mirror else self._share(value, kind)
        if form := plain.take_apart(value):
            with self._hashing(form[0] in plain.HASHED_FORMS):
                return ["plain", form[0], *map(self._encode, form[1])]
        if issubclass(kind, type):
            return self._encode_class(value)
        return self._encode_object(value)

    def _share(self, container: Any, kind: type) -> list[Any]:
        name = plain.name_of(kind)
        settings = self._encode(mirrors.CONTAINERS[name].settings_of(container))
        return ["container", self._mirrors.share(container, name).number, name, settings]

    def _encode_object(self, value: Any) -> list[Any]:
        is_new, kind = id(value) not in self._handles, type(value)
        handle, described = self._give(value), self._describe(kind)
        carried = self._encode_carried(value) if is_new else None
        hashed = _hash_or_none(value) if self._sends_hashes else None
        return ["object", handle, described, carried, hashed]

    def _encode_carried(self, value: Any) -> Any:
        """Encode the plain data that an exception, or a subclass of a plain type, carries."""
        if issubclass(kind := type(value), BaseException):
            return self._encode(errors.state_of(value))
        if (base := proxies.plain_base_of(kind)) in proxies.IMMUTABLE_BASES:
            return self._encode(proxies.IMMUTABLE_BASES[base](value))
        return self._share(value, base) if base and not self._mirrors.find(value) else None

    def _encode_class(self, kind: type) -> list[Any]:
        if plain.is_named(kind):
            return ["named", plain.name_of(kind)]
        return self._describe(kind, is_given=True)

    def _describe(self, kind: type, is_given: bool = False) -> list[Any]:
        if kind is object or proxies.is_plain_base(kind):
            return ["named", plain.name_of(kind)]
        handle = self._give(kind) if is_given or self._gives_classes else None
        if kind in self._described:
            return ["class", self._described[kind], handle]
        number = self._described[kind] = next(self._numbers)
        bases = [self._describe(base) for base in kind.__bases__]
        names = proxies.defined_names(kind)
        return ["class", number, handle, str(kind.__module__), kind.__name__, bases, names]

    def _give(self, value: object) -> int:
        if id(value) not in self._handles:
            handle = self._handles[id(value)] = next(self._numbers)
            self._given[handle] = value
        return self._handles[id(value)]

    def _decode(self, data: Any) -> Any:
        if type(data) is not list:
            if type(data) is dict:
                raise ValueError("a JSON object stands for nothing")
            return data
        match data:
            case ["plain", name, *parts]:
                return plain.build(name, list(map(self._decode, parts)))
            case ["yours", handle]:
                return self._given[handle]
            case ["mirror", number]:
                return self._mirrors.by_number[number].value
            case ["container", *_]:
                return self._decode_container(data)
            case ["named", name]:
                return plain.type_named(name)
            case ["class", number, handle, *description]:
                return self._decode_class(number, handle, description)
            case ["object", handle, kind, carried, hashed]:
                return self._decode_object(handle, self._decode(kind), carried, hashed)
        raise ValueError("unknown tag")

    def _decode_container(self, data: Any, subclass: type | None = None) -> Any:
        _, number, name, settings = data
        container = mirrors.empty(name, self._decode(settings), subclass)
        return self._mirrors.add(number, container, name).value

    def _decode_class(self, number: int, handle: int | None, description: list[Any]) -> type:
        if description:
            module, name, bases, names = description
            bases = list(map(self._decode, bases))
            if number in self._classes:
                raise ValueError("the number is taken")
            if not all(_may_be_base(base) for base in bases):
                raise ValueError("a class has a base that cannot be one")
            known = errors.known_error(module, name)
            self._classes[number] = known or proxies.proxy_class(self._remote, name, bases, names)
        kind = self._classes[number]
        if handle is not None and type(kind) is proxies.ProxyType:
            self._remote_handles[id(kind)] = handle
        return kind

    def _decode_object(self, handle: int, kind: Any, carried: Any, hashed: int | None) -> object:
        reference = self._proxies.get(handle)
        if reference is None or (proxy := reference()) is None:
            self._keep(handle, proxy := self._new_proxy(kind, carried))
        if hashed is not None:
            self.hashes[id(proxy)] = hashed
        return proxy

    def _new_proxy(self, kind: Any, carried: Any) -> object:
        if not _may_be_base(kind):
            raise ValueError("an object has a class that cannot be one")
        if issubclass(kind, BaseException):
            return errors.rebuilt(kind, *self._decode(carried))
        if type(kind) is not proxies.ProxyType and kind is not object:
            raise ValueError("a plain value is no proxy")  # Python shares its small integers.
        if (base := proxies.plain_base_of(kind)) in proxies.IMMUTABLE_BASES:
            return base.__new__(kind, self._decode(carried))
        return self._decode_container(carried, kind) if base else object.__new__(kind)

    def _keep(self, handle: int, proxy: object) -> None:
        """Record a new proxy. Once it is freed, the other side may free its object."""
        # A proxy that was freed unnoticed would leave its `id` to one of this side's own objects.
        if (earlier := self._proxies.get(handle)) and earlier() is not None:
            raise ValueError("the handle is taken")
        key = id(proxy)

        def release(_: object) -> None:
            del self._remote_handles[key], self._proxies[handle]
            self._released.add(handle)

        self._remote_handles[key] = handle
        self._released.discard(handle)
        # A proxy that carries data is kept, as that data is sent only once.
        carries = isinstance(proxy, BaseException) or proxies.plain_base_of(type(proxy))
        is_kept = carries or type(proxy) is object
        self._proxies[handle] = (lambda: proxy) if is_kept else weakref.ref(proxy, release)


def _may_be_base(kind: Any) -> bool:
    """Whether a class is one that a description may name: never one with behaviour of its own."""
    if type(kind) is proxies.ProxyType or kind is object:
        return True
    is_known = type(kind) is type and errors.known_error(kind.__module__, kind.__name__) is kind
    return is_known or (isinstance(kind, type) and proxies.is_plain_base(kind))


def _hash_or_none(value: object) -> int | None:
    try:
        return hash(value)
    except Exception:
        return None
