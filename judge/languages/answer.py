"""Decode the answers in a reply, whose form `reply.py` describes. A solution chose their bytes.

As Python's objects, a list takes up to thirty times the size of its text. So a long one is only
cut into runs of whole items here, and becomes a `LongList` that decodes one run at a time.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from judge.model.kinds import Hashed
from judge.model.long_list import LongList
from judge.model.text import parse_integer, shorten
from judge.model.types import MAX_DEPTH, Opaque, Value

MAX_MESSAGE = 1000
_LONG = 2**18
"""Bytes of text above which a list is not decoded whole."""
_RUN = 2**15
"""The most bytes in a run of several items."""
_CUT_DEPTH = 12
"""How deep the items of a list may nest, in levels of JSON, for it to be cut into runs."""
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
    """The exception in which a call ended."""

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
    listed = b"[%s]" % data[:end].replace(b"\n", b",")
    answers: list[Value] | LongList = _decode(listed, len(listed))
    return answers


def _decode(data: bytes, end: int) -> Value:
    try:
        return _value(data, 0, end)
    except _TooDeepToCutError:
        return _parse(memoryview(data)[:end])


def parse_json(data: bytes | memoryview, decoder: json.JSONDecoder) -> Any:
    """Parse JSON, unless it nests deeply enough to overflow the stack."""
    text = str(data, errors="replace")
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
    """Or the text is no JSON, which decoding it whole will show."""


class _Patterns(NamedTuple):
    opening: re.Pattern[bytes]
    item: re.Pattern[bytes]
    run: re.Pattern[bytes]
    """Whole items, each with its comma."""


@cache
def _patterns() -> _Patterns:
    """They only find where items end. The JSON decoder checks all that is between."""
    nested = _STRING
    for _ in range(_CUT_DEPTH):
        nested = rb'%s|[\[{](?:[^"\[\]{}]++|%s)*+[\]}]' % (_STRING, nested)
    item = rb'%s(?:%s|[^"\[\]{},]++)%s' % (_SPACE, nested, _SPACE)
    opening = rb'%s(\{%s"tuple"%s:%s)?\[' % ((_SPACE,) * 4)
    run = rb'(?:[^"\[\]{}]*,|%s,)++' % item
    return _Patterns(*(re.compile(it, re.DOTALL) for it in (opening, item, run)))


def _value(data: bytes, start: int, end: int) -> Value:
    if end - start <= _LONG or not (opening := _patterns().opening.match(data, start, end)):
        return _parse(memoryview(data)[start:end])
    kind, closing = (tuple, rb"\]%s\}%s") if opening[1] else (list, rb"\]%s%s")
    parts, last = _cut(data, opening.end(), end)
    if not re.compile(closing % (_SPACE, _SPACE)).fullmatch(data, last, end):
        raise ValueError("a list does not end where it should")
    runs = partial(_runs, data, parts)
    return LongList(kind, sum(map(len, runs())), runs)


def _cut(data: bytes, start: int, end: int) -> tuple[list[slice | list[Value]], int]:
    """Return the items from `start` on, and where the last ends.

    A part is the text of a run, or else a long item, alone in a list.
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
        parts.append([_value(data, start, stop)] if stop - start > _LONG else slice(start, stop))
        if data[stop : stop + 1] != b",":
            return parts, stop
        start = stop + 1


def _runs(data: bytes, parts: list[slice | list[Value]]) -> Iterator[list[Value]]:
    for part in parts:
        if not (run := _parse(b"[%s]" % data[part]) if isinstance(part, slice) else part):
            raise ValueError("a comma follows no item")
        yield run


def _untag(tagged: dict[str, Any]) -> Value:
    match tagged:
        case {"tuple": list(items)}:
            return tuple(items)
        case {"set": list(items)}:
            return frozenset(_spread(items, hash))
        case {"dict": list(entries)} if all(type(e) is list and len(e) == 2 for e in entries):
            return dict(_spread(entries, lambda entry: hash(entry[0])))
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
                tuple(shorten(str(it), 200) for it in names[:100]),
                shorten(str(tagged.get("message", name)), MAX_MESSAGE),
                tuple(map(frame_of, tagged.get("frames", ()))),
            )
    raise ValueError("unknown tag")


def _spread(items: list[Any], hash_of: Callable[[Any], int]) -> list[Any]:
    """Refuse items that were chosen to collide, which would take quadratic time to store."""
    if len(items) - len(set(map(hash_of, items))) > _MAX_COLLISIONS + len(items) // 100:
        raise ValueError("too many equal hashes")
    return items


_ANSWER = json.JSONDecoder(object_hook=_untag)
_LONG_ANSWER = json.JSONDecoder(object_hook=_untag, parse_int=parse_integer)
