"""Decode a reply: what a driver writes to the answer descriptor. A solution can forge all of it.

A reply has a line for each call that has ended, and then a form feed and a summary. A program makes
no calls. A process that is killed leaves no summary, so its lines tell how far it had come: each of
the first `WATCHED_CALLS` is written before the next call starts.

A line is JSON, with NaN and Infinity, and integers of any length. What JSON lacks is an object:
{"tuple": [...]}, {"set": [...]}, {"dict": [[key, value], ...]}, {"bytes": hex},
{"complex": [re, im]}, or {"object": type name, "truthy": bool} for anything else. A linked list or
a tree is the array that a case would have. The line holds the call's answer, or an array of its
parts if it has several; that of a void function is null, and what a call printed is given as its
two offsets in standard output. Under `hash_long_answers`, a long answer is {"hashed": SHA-256}.

No driver is told which calls should raise, so it goes on after any exception but a constructor's.
The line is then {"raised": [its class, and that class's bases], "message": text, "frames": [...]}.
Running out of memory or stack, and exiting, are failures instead.

The summary is a JSON object, all of whose keys are optional:

    time_ms      CPU time of the solution's own code, from the first call to the end of the last
    failure      one of `Failure`, if the calls did not all end
    is_loading   whether the failure came from top-level code
    message      what happened; without a failure, a remark to show if the case fails
    frames       [file, line, function] for each of the solution's frames, outermost first
"""

import hashlib
import json
import re
from enum import Enum

from judge.languages.answer import MAX_MESSAGE, Frame, decode_answers, frame_of, parse_json
from judge.model.long_list import LongList
from judge.model.quick_dataclass import quick_dataclass
from judge.model.text import shorten
from judge.model.types import Value

WATCHED_CALLS = 4096
_MAX_SUMMARY = 2**16
_SUMMARY = json.JSONDecoder()
_ONLY_TIME = re.compile(rb'\f\{"time_ms":((?:0|[1-9][0-9]{0,15})(?:\.[0-9]+)?)\}').fullmatch
"""Matches a summary that holds only `time_ms`, as nearly all do, to skip the JSON decoder."""


class Failure(Enum):
    """Why a driver could not finish the calls."""

    EXCEPTION = "exception"
    MEMORY = "memory"
    """A memory allocation was refused."""
    MISSING = "missing"
    """The solution has no such function."""
    UNFIT = "unfit"
    """An argument or an answer cannot be converted without loss, such as a list with a cycle."""
    OVERSIZED = "oversized"
    """The returned value is larger than the output limit."""
    STOPPED = "stopped"
    """The launcher signalled that the time limit was reached."""


@quick_dataclass
class Reply:
    """A driver's decoded message: the answers of the calls, the time, and any failure."""

    time_ms: float | None = None
    failure: Failure | None = None
    message: str = ""
    frames: tuple[Frame, ...] = ()
    answers: tuple[Value, ...] | list[Value] | LongList = ()
    """The answer of each call that ended. Long lists and tuples in them may be `LongList`s."""
    is_loading: bool = False
    has_summary: bool = True


def cut_answers(data: bytes) -> tuple[str, bytes]:
    """Return a hash of a reply's undecoded answers, and its summary. Both are empty without one."""
    if (mark := data.rfind(b"\f", -_MAX_SUMMARY)) < 0:
        return "", b""
    return hashlib.sha256(memoryview(data)[:mark]).hexdigest()[:32], data[mark:]


def decode(data: bytes) -> Reply | None:
    """Decode the reply in `data`, or return None if it is empty or malformed."""
    mark = data.rfind(b"\f", -_MAX_SUMMARY)
    # Stop at the last newline, as a driver that failed while writing leaves a partial line.
    end = data.rfind(b"\n", 0, len(data) if mark < 0 else mark)
    try:
        answers = decode_answers(data, end) if end >= 0 else ()
        if mark < 0:
            return Reply(answers=answers, has_summary=False) if end >= 0 else None
        if only_time := _ONLY_TIME(data, mark):
            return Reply(float(only_time[1]), answers=answers)
        match fields := parse_json(data[mark + 1 :], _SUMMARY):
            case {"time_ms": time_ms} if type(time_ms) not in (int, float) or not time_ms >= 0:
                return None
            case dict():
                return Reply(
                    float(fields["time_ms"]) if "time_ms" in fields else None,
                    Failure(fields["failure"]) if "failure" in fields else None,
                    shorten(str(fields.get("message", "")), MAX_MESSAGE),
                    tuple(map(frame_of, fields.get("frames", ()))),
                    answers,
                    fields.get("is_loading") is True,
                )
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    return None
