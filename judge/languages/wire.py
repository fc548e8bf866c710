"""Encode a case's calls for the drivers of every language but Python.

A request is an array of calls, each the index of a function and then its arguments. They have no
tags, as a driver knows the signatures. Numbers are big-endian.

    int, char            four bytes; a char is its code point
    long, double         eight bytes
    bool                 one byte
    string, bigint       an int and that many bytes of UTF-8; a bigint is in decimal
    array, set, map      an int and that many items; a map's item is a key and a value
    tuple                its parts
    T?                   a bool, and a T if that is true
    ListNode, TreeNode   the int[] or the int?[] that a case has

Every driver but that of C++ learns the signatures from its plan. There a type is its tag,
as a string, and then an array of its parts.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import TypeAlias

from judge.languages import naming
from judge.model.kinds import Call, Called, Function
from judge.model.text import format_integer
from judge.model.types import Tag, Type, Value

_Encode: TypeAlias = Callable[[Sequence[Value]], bytes]
"""A function that encodes many values of one type at once, which is faster than one by one."""
_pack_int = struct.Struct(">i").pack


def encode(called: Called, calls: Sequence[Call]) -> bytes:
    by_name = {
        function.name: (_pack_int(index), [_encoder(param.type) for param in function.params])
        for index, function in enumerate(called.functions)
    }
    pieces = [_pack_int(len(calls))]
    for name, args in calls:
        index, encoders = by_name[name]
        encoded = [encode_all([arg]) for encode_all, arg in zip(encoders, args, strict=True)]
        pieces += (index, *encoded)
    return b"".join(pieces)


def encode_plan(lists: Iterable[Iterable[str]], called: Called | None = None) -> bytes:
    """Encode the plan that a driver reads at startup: some `string[]`s, then the functions."""
    functions = [_signature(called, function) for function in called.functions] if called else []
    return _arrays(_strings, list(map(list, lists))) + _array(functions)


def _signature(called: Called, function: Function) -> bytes:
    """Encode whether a function is the constructor, its names, parameter types and answer parts.

    Each answer part is an int, as `naming.answer_parts` gives it, and a type.
    """
    names = _arrays(_strings, [naming.function_names(called, function)])
    params = _array([param.type.fold(_encode_type) for param in function.params])
    answer = naming.answer_parts(function)
    parts = [_pack_int(part) + type_.fold(_encode_type) for part, type_ in answer]
    return bytes([function is called.constructor]) + names + params + _array(parts)


def _encode_type(node: Type, parts: list[bytes]) -> bytes:
    return _strings([node.tag.value]) + _array(parts)


def _array(items: list[bytes]) -> bytes:
    return _pack_int(len(items)) + b"".join(items)


@lru_cache(maxsize=256)
def _encoder(type_: Type) -> _Encode:
    return type_.fold(lambda node, parts: partial(_ENCODERS[node.tag], *parts))


def _arrays(encode_items: _Encode, arrays: Sequence[Value]) -> bytes:
    return b"".join([_pack_int(len(array)) + encode_items(array) for array in arrays])


def _sets(encode_members: _Encode, sets: Sequence[Value]) -> bytes:
    return _arrays(encode_members, list(map(sorted, sets)))


def _maps(encode_keys: _Encode, encode_values: _Encode, maps: Sequence[Value]) -> bytes:
    return _arrays(partial(_tuples, encode_keys, encode_values), [map_.items() for map_ in maps])


def _tuples(*encoders_and_tuples: Value) -> bytes:
    *encoders, tuples = encoders_and_tuples
    pairs = (pair for parts in tuples for pair in zip(encoders, parts, strict=True))
    return b"".join([encode_all([part]) for encode_all, part in pairs])


def _nullables(encode_all: _Encode, values: Sequence[Value]) -> bytes:
    return b"".join([b"\0" if item is None else b"\1" + encode_all([item]) for item in values])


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
    Tag.LIST_NODE: partial(_arrays, partial(_numbers, "i")),
    Tag.TREE_NODE: partial(_arrays, partial(_nullables, partial(_numbers, "i"))),
    Tag.ARRAY: _arrays,
    Tag.NULLABLE: _nullables,
    Tag.MAP: _maps,
    Tag.SET: _sets,
    Tag.TUPLE: _tuples,
}
