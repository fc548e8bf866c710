"""Encode a call's arguments for the drivers of C++, Java and JavaScript.

They follow each other with no tags, as a driver knows the signature. Numbers are big-endian:
an `int` or a `char` (its code point) takes four bytes, a `long` or a `double` eight, and a `bool`
one. A `string` is an `int` and that many bytes of UTF-8, a `bigint` is its decimal `string`, and
an array is an `int` and that many items.

A driver learns the signature from its plan, in which a type is its tag, as a `string`, and then
an array of its parts.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import TypeAlias

from judge.model.kinds import Function
from judge.model.text import format_integer
from judge.model.types import STRING, Tag, Type, Value, array_of

_Encode: TypeAlias = Callable[[Sequence[Value]], bytes]
"""Encodes several values of one type, as a long array's items are best packed together."""
_pack_int = struct.Struct(">i").pack


def encode(function: Function, args: tuple[Value, ...]) -> bytes:
    typed = zip(args, function.params, strict=True)
    return b"".join(_encoder(param.type)([arg]) for arg, param in typed)


def encode_plan(lists: Iterable[Iterable[str]], types: Sequence[Type] = ()) -> bytes:
    """Tell a driver what to run: several values of type `string[]`, and an array of types."""
    texts = _encoder(array_of(STRING))([list(each) for each in lists])
    return texts + _listed([type_.fold(_described) for type_ in types])


def _described(node: Type, parts: list[bytes]) -> bytes:
    return _strings([node.tag.value]) + _listed(parts)


def _listed(items: list[bytes]) -> bytes:
    return _pack_int(len(items)) + b"".join(items)


@lru_cache(maxsize=256)
def _encoder(type_: Type) -> _Encode:
    return type_.fold(lambda node, parts: partial(_ENCODERS[node.tag], *parts))


def _arrays(encode_items: _Encode, arrays: Sequence[Value]) -> bytes:
    return b"".join([_pack_int(len(array)) + encode_items(array) for array in arrays])


def _numbers(letter: str, numbers: Sequence[Value]) -> bytes:
    return struct.pack(f">{len(numbers)}{letter}", *numbers)


def _strings(texts: Iterable[str]) -> bytes:
    encoded = (text.encode(errors="surrogatepass") for text in texts)
    return b"".join([_pack_int(len(data)) + data for data in encoded])


_ENCODERS: dict[Tag, Callable[..., bytes]] = {
    Tag.INT: partial(_numbers, "i"),
    Tag.LONG: partial(_numbers, "q"),
    Tag.DOUBLE: partial(_numbers, "d"),
    Tag.BOOL: partial(_numbers, "?"),
    Tag.CHAR: lambda chars: "".join(chars).encode("utf-32-be", "surrogatepass"),
    Tag.STRING: _strings,
    Tag.BIGINT: lambda numbers: _strings(map(format_integer, numbers)),
    Tag.ARRAY: _arrays,
}
