"""Encode a call's arguments for the drivers of C++, Java and JavaScript.

They follow each other with no tags, as a driver knows the signature. Numbers are big-endian:
an `int` or a `char` (its code point) takes four bytes, a `long` or a `double` eight, and a `bool`
one. A `string` is an `int` and that many bytes of UTF-8, a `bigint` is its decimal `string`, and
an array is an `int` and that many items.
"""

import struct
from collections.abc import Iterable, Iterator

from judge.model.problem import Function
from judge.model.text import format_integer
from judge.model.types import Scalar, Type, Value

_FORMATS = {Scalar.INT: "i", Scalar.LONG: "q", Scalar.DOUBLE: "d", Scalar.BOOL: "?"}
_pack_int = struct.Struct(">i").pack


def encode(function: Function, args: tuple[Value, ...]) -> bytes:
    typed = zip(args, function.params, strict=True)
    return b"".join(piece for arg, param in typed for piece in _pieces([arg], param.type))


def encode_lists(lists: Iterable[Iterable[str]]) -> bytes:
    """Encode several values of type `string[]`, in which a driver is told what to call."""
    return b"".join(_pieces([list(texts) for texts in lists], Type(Scalar.STRING, 1)))


def signature(function: Function) -> list[str]:
    """Return the answer's type and then the parameters', as a spec writes them."""
    return [str(function.returns), *(str(param.type) for param in function.params)]


def _pieces(values: list[Value], type_: Type) -> Iterator[bytes]:
    """Encode values that are all of one type."""
    if type_.depth:
        item = type_.item
        for array in values:
            yield _pack_int(len(array))
            yield from _pieces(array, item)
    elif letter := _FORMATS.get(type_.scalar):
        yield struct.pack(f">{len(values)}{letter}", *values)
    elif type_.scalar is Scalar.CHAR:
        yield "".join(values).encode("utf-32-be", "surrogatepass")
    else:
        for text in map(format_integer, values) if type_.scalar is Scalar.BIGINT else values:
            data = text.encode(errors="surrogatepass")
            yield _pack_int(len(data)) + data
