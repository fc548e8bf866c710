"""Decode what a driver writes to the answer descriptor. A solution can forge every byte of it.

The first line is a JSON object, all of whose keys are optional:

    time_ms   CPU time of the solution's own code
    failure   one of `Failure`, if there is no answer
    message   what happened
    frames    [file, line, function] for each of the solution's frames, outermost first

The answer, if any, follows as JSON, with NaN and Infinity, and integers of any length. What JSON
lacks is an object: {"tuple": [...]}, {"set": [...]}, {"dict": [[key, value], ...]},
{"bytes": hex}, {"complex": [re, im]}, or {"object": type name, "truthy": bool} for anything else.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate
from typing import Any

from judge.model.text import parse_integer, shorten
from judge.model.types import MAX_DEPTH, Opaque, Value

_MAX_HEAD = 2**16
_MAX_NESTING = 3 * MAX_DEPTH + 3  # A dict takes three levels of JSON.
_MAX_COLLISIONS = 1000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEP = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)


class Failure(Enum):
    EXCEPTION = "exception"
    MEMORY = "memory"
    """An allocation was refused."""
    MISSING = "missing"
    """The solution has no such function."""
    UNFIT = "unfit"
    """What was returned can be no answer: it is cyclic, say."""
    OVERSIZED = "oversized"
    """What was returned is larger than the output limit."""
    STOPPED = "stopped"
    """The launcher gave notice that the time was up."""


@dataclass(frozen=True, slots=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True, slots=True)
class Reply:
    time_ms: float | None = None
    failure: Failure | None = None
    message: str = ""
    frames: tuple[Frame, ...] = ()
    has_answer: bool = False
    answer: Value = None


def decode(data: bytes) -> Reply | None:
    """Return the reply in `data`, or None if it is not one."""
    head, _, body = data.partition(b"\n")
    if len(head) > _MAX_HEAD:
        return None
    try:
        match fields := _parse(head, _HEAD):
            case {"time_ms": time_ms} if type(time_ms) not in (int, float) or not time_ms >= 0:
                return None
            case dict():
                return Reply(
                    float(fields["time_ms"]) if "time_ms" in fields else None,
                    Failure(fields["failure"]) if "failure" in fields else None,
                    shorten(str(fields.get("message", "")), 1000),
                    tuple(map(_frame, fields.get("frames", ()))),
                    bool(body),
                    _parse_answer(body) if body else None,
                )
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    return None


def _frame(fields: Any) -> Frame:
    match fields:
        case [str(file), int(line), str(function)] if 0 <= line < 2**31:
            return Frame(file, int(line), function)
    raise ValueError("not a frame")


def _parse_answer(data: bytes) -> Value:
    try:
        return _parse(data, _ANSWER)
    except json.JSONDecodeError:
        raise
    except ValueError:
        return _parse(data, _LONG_ANSWER)  # An integer was too long for `int()`.


def _parse(data: bytes, decoder: json.JSONDecoder) -> Any:
    text = data.decode(errors="replace")
    if text.count("[") + text.count("{") > _MAX_NESTING:
        brackets = _STRING.sub("", text).encode().translate(None, _NOT_BRACKETS)
        if max(accumulate(map(_STEP.__getitem__, brackets)), default=0) > _MAX_NESTING:
            raise json.JSONDecodeError("nested too deeply", "", 0)
    return decoder.decode(text)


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
        case {"object": str(name)}:
            return Opaque(shorten(name, 60), bool(tagged.get("truthy", True)))
    raise ValueError("unknown tag")


def _spread(items: list[Any], hash_of: Callable[[Any], int]) -> list[Any]:
    """Refuse items that were chosen to collide, which would take quadratic time to store."""
    if len(items) - len(set(map(hash_of, items))) > _MAX_COLLISIONS + len(items) // 100:
        raise ValueError("too many equal hashes")
    return items


_HEAD = json.JSONDecoder()
_ANSWER = json.JSONDecoder(object_hook=_untag)
_LONG_ANSWER = json.JSONDecoder(object_hook=_untag, parse_int=parse_integer)
