"""Decode what a driver writes to the answer descriptor. A solution can forge every byte of it.

The first line is a JSON object, all of whose keys are optional:

    time_ms   CPU time of the solution's own code
    failure   one of `Failure`, if there is no answer
    message   what happened; without a failure, a remark to show if the case fails
    frames    [file, line, function] for each of the solution's frames, outermost first

The answer, if any, follows as JSON, with NaN and Infinity, and integers of any length. What JSON
lacks is an object: {"tuple": [...]}, {"set": [...]}, {"dict": [[key, value], ...]},
{"bytes": hex}, {"complex": [re, im]}, or {"object": type name, "truthy": bool} for anything else.
"""

import json
from dataclasses import dataclass
from enum import Enum
from typing import Any

from judge.languages.answer import decode_answer, parse_json
from judge.model.text import shorten
from judge.model.types import Value

_MAX_HEAD = 2**16
_HEAD = json.JSONDecoder()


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
    """If it is long, its lists and tuples may be `LongList`s."""


def decode(data: bytes) -> Reply | None:
    """Return the reply in `data`, or None if it is not one."""
    head = data[: _MAX_HEAD + 1].partition(b"\n")[0]
    if len(head) > _MAX_HEAD:
        return None
    has_answer = len(data) > len(head) + 1
    try:
        match fields := parse_json(head, _HEAD):
            case {"time_ms": time_ms} if type(time_ms) not in (int, float) or not time_ms >= 0:
                return None
            case dict():
                return Reply(
                    float(fields["time_ms"]) if "time_ms" in fields else None,
                    Failure(fields["failure"]) if "failure" in fields else None,
                    shorten(str(fields.get("message", "")), 1000),
                    tuple(map(_frame, fields.get("frames", ()))),
                    has_answer,
                    decode_answer(data, len(head) + 1) if has_answer else None,
                )
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    return None


def _frame(fields: Any) -> Frame:
    match fields:
        case [str(file), int(line), str(function)] if 0 <= line < 2**31:
            return Frame(file, int(line), function)
    raise ValueError("not a frame")
