"""Decode the answers in a driver's reply (see `reply.py`). The bytes are untrusted.

As Python objects, a list takes up to thirty times the size of its text. So a long list is only
cut into runs (chunks of whole items), and becomes a `LongList` that decodes one run at a time.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from judge.model.kinds import Hashed
from judge.model.long_list import LongList
from judge.model.text import KEEP_BYTES, parse_integer, render, shorten
from judge.model.types import ANY, MAX_DEPTH, Opaque, Value

MAX_MESSAGE = 1000
_LONG = 2**18
"""A list whose text has more bytes than this is decoded a run at a time."""
_RUN = 2**15
"""The most bytes of text in one run (chunk) of a long list, unless it is a single item."""
_CUT_DEPTH = 12
"""The most levels of JSON that a list's items may nest, if the list is to be cut into runs."""
_MAX_NESTING = 3 * MAX_DEPTH + 4  # A dict takes three levels of JSON.
_MAX_COLLISIONS = 1000

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_SPACE = rb"[ \t\r\n]*+"
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEP = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)


@dataclass(frozen=True, slots=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True, slots=True)
class Raised:
    """The exception that a call raised. `classes` names its class and then the base classes."""

    classes: tuple[str, ...]
    message: str
    frames: tuple[Frame, ...]


def frame_of(fields: Any) -> Frame:
    match fields:
        case [str(file), int(line), str(function)] if 0 <= line < 2**31:
            return Frame(file, int(line), function)
    raise ValueError("not a frame")


def decode_answers(data: bytes, end: int) -> list[Value] | LongList:
    """Decode the lines of `data` up to the newline at `end`, or raise ValueError."""
    if data.find(b"\n", 0, end) < 0:
        return [_decode(data, end)]
    array = b"[%s]" % data[:end].replace(b"\n", b",")
    answers: list[Value] | LongList = _decode(array, len(array))
    return answers


def _decode(data: bytes, end: int) -> Value:
    try:
        return _decode_lazily(data, 0, end)
    except _TooDeepToCutError:
        return _parse(memoryview(data)[:end])


def parse_json(data: bytes | memoryview, decoder: json.JSONDecoder) -> Any:
    """Parse JSON. Raise JSONDecodeError if it nests deeply enough to overflow the stack."""
    text = str(data, errors=KEEP_BYTES)
    if text.count("[") + text.count("{") > _MAX_NESTING and _nesting(data) > _MAX_NESTING:
        raise json.JSONDecodeError("nested too deeply", "", 0)
    return decoder.decode(text)


def _nesting(data: bytes | memoryview) -> int:
    brackets = re.sub(rb"(?s)%s?" % _STRING, b"", data).translate(None, _NOT_BRACKETS)
    return max(accumulate(map(_STEP.__getitem__, brackets)), default=0)


def _parse(data: bytes | memoryview) -> Value:
    try:
        return parse_json(data, _ANSWER)
    except json.JSONDecodeError:
        raise
    except ValueError:
        return parse_json(data, _LONG_ANSWER)  # An integer was too long for `int()`.


class _TooDeepToCutError(Exception):
    """A long list cannot be cut into runs: it nests too deeply, or is not valid JSON."""


class _Patterns(NamedTuple):
    """Regexes for a JSON list's opening, for one item, and for several items with their commas."""

    opening: re.Pattern[bytes]
    item: re.Pattern[bytes]
    run: re.Pattern[bytes]


@cache
def _patterns() -> _Patterns:
    """Compile the regexes that find where items end. The JSON decoder validates the items later."""
    nested = _STRING
    for _ in range(_CUT_DEPTH):
        nested = rb'%s|[\[{](?:[^"\[\]{}]++|%s)*+[\]}]' % (_STRING, nested)
    item = rb'%s(?:%s|[^"\[\]{},]++)%s' % (_SPACE, nested, _SPACE)
    opening = rb'%s(\{%s"tuple"%s:%s)?\[' % ((_SPACE,) * 4)
    run = rb'(?:[^"\[\]{}]*,|%s,)++' % item
    return _Patterns(*(re.compile(pattern, re.DOTALL) for pattern in (opening, item, run)))


def _decode_lazily(data: bytes, start: int, end: int) -> Value:
    if end - start <= _LONG or not (opening := _patterns().opening.match(data, start, end)):
        return _parse(memoryview(data)[start:end])
    kind, closing = (tuple, rb"\]%s\}%s") if opening[1] else (list, rb"\]%s%s")
    parts, last = _cut(data, opening.end(), end)
    if not re.compile(closing % (_SPACE, _SPACE)).fullmatch(data, last, end):
        raise ValueError("a list does not end where it should")
    runs = partial(_runs, data, parts)
    return LongList(kind, sum(map(len, runs())), runs)


def _cut(data: bytes, start: int, end: int) -> tuple[list[slice | list[Value]], int]:
    """Cut the list items at `start` into parts. Return those, and the offset where the last ends.

    A part is the slice of `data` that holds several items, or a list of one long, decoded item.
    """
    patterns = _patterns()
    parts: list[slice | list[Value]] = []
    while True:
        if run := patterns.run.match(data, start, min(start + _RUN, end)):
            stop = run.end() - 1
        elif item := patterns.item.match(data, start, end):
            stop = item.end()
        else:
            raise _TooDeepToCutError
        is_long = stop - start > _LONG
        parts.append([_decode_lazily(data, start, stop)] if is_long else slice(start, stop))
        if data[stop : stop + 1] != b",":
            return parts, stop
        start = stop + 1


def _runs(data: bytes, parts: list[slice | list[Value]]) -> Iterator[list[Value]]:
    for part in parts:
        run = _parse(b"[%s]" % data[part]) if isinstance(part, slice) else part
        if not run:
            raise ValueError("a comma follows no item")
        yield run


def _untag(tagged: dict[str, Any]) -> Value:
    match tagged:
        case {"tuple": list(items)}:
            return tuple(items)
        case {"set": list(items)}:
            members = frozenset(_refuse_collisions(items))
            return members if len(members) == len(items) else _with_repeat("a set", items)
        case {"dict": list(entries)} if all(type(e) is list and len(e) == 2 for e in entries):
            keys = _refuse_collisions([key for key, _ in entries])
            mapping = dict(entries)
            return mapping if len(mapping) == len(keys) else _with_repeat("a map", keys)
        case {"bytes": str(digits)}:
            return bytes.fromhex(digits)
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
        case {"hashed": str(digest)} if re.fullmatch("[0-9a-f]{64}", digest):
            return Hashed(digest)
        case {"object": str(name)}:
            return Opaque(shorten(name, 60), bool(tagged.get("truthy", True)))
        case {"raised": [str(name), *_] as names}:
            return Raised(
                tuple(shorten(str(class_name), 200) for class_name in names[:100]),
                shorten(str(tagged.get("message", name)), MAX_MESSAGE),
                tuple(map(frame_of, tagged.get("frames", ()))),
            )
    raise ValueError("unknown tag")


def _with_repeat(container: str, keys: list[Value]) -> Opaque:
    """Describe a set or a map in which two keys are equal, which matches no expected value."""
    ((key, _),) = Counter(keys).most_common(1)
    return Opaque(f"{container} that repeats {render(key, ANY, 40)}")


def _refuse_collisions(items: list[Any]) -> list[Any]:
    """Return `items`, or raise ValueError if so many hashes collide that storing is quadratic."""
    if len(items) - len(set(map(hash, items))) > _MAX_COLLISIONS + len(items) // 100:
        raise ValueError("too many equal hashes")
    return items


_ANSWER = json.JSONDecoder(object_hook=_untag)
_LONG_ANSWER = json.JSONDecoder(object_hook=_untag, parse_int=parse_integer)
