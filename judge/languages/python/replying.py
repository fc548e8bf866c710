"""Write a Python solution's reply (see `judge.languages.reply`), then exit or await more."""

import os
import sys
from _json import encode_basestring_ascii as quote
from resource import RUSAGE_SELF, getrusage

from judge.languages.python import failures
from judge.sandbox.launcher.protocol import ANSWER, PROCEED, READY, SHARED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import NoReturn

_read, _write, _exit = os.read, os.write, os._exit
_DETAILED_EXCEPTIONS = 200

own_files: dict[str, str] = {}
"""Maps the `co_filename` of each of the solution's files to the name that reports show."""
unsent: list[str] = []
"""The complete lines of the reply that have not been written yet."""
remarks: list[str] = []


def cpu_ms() -> float:
    # `time.process_time` moves only in whole ticks while a CPU limit is set.
    used = getrusage(RUSAGE_SELF)
    return (used[0] + used[1]) * 1000


def raised_line(error: BaseException, earlier: int) -> str:
    """Return the reply line for an exception. After many `earlier` ones, it omits the details."""
    fields = f'"raised":[{",".join(map(quote, failures.class_names(error)))}]'
    if earlier < _DETAILED_EXCEPTIONS:
        _, message, frames = failures.describe(error, own_files, is_called=True)
        fields += f',"message":{quote(message)}{_frames_field(frames)}'
    return f"{{{fields}}}\n"


def on_time_up(_: int, frame: "FrameType | None") -> "NoReturn":
    """Handle SIGXCPU: flush the output and report the current frames, before the kill."""
    fail("stopped", "", frames_at(frame))


def frames_at(frame: "FrameType | None") -> "failures.Frames":
    """Return the solution's frames in the stack whose innermost frame is `frame`."""
    stack = []
    while frame:
        stack.append((frame, frame.f_lineno))
        frame = frame.f_back
    return failures.own_frames(reversed(stack), own_files)


def crash(error: BaseException, time_ms: float, is_called: bool) -> "NoReturn":
    fail(*failures.describe(error, own_files, is_called), time_ms)


def fail(
    failure: str, message: str, frames: "failures.Frames | None" = None, time_ms: float = -1
) -> "NoReturn":
    remarks[:0] = filter(None, [message])
    fields = f'"failure":"{failure}"{_frames_field(frames or [])}'
    if frames and frames[0][2] == "<module>":
        fields += ',"is_loading":true'
    finish(f'{fields},"time_ms":{time_ms!r}' if time_ms >= 0 else fields, 1)


def finish(fields: str, status: int) -> "NoReturn":
    """Send the reply's summary and exit at once, even if the solution left threads running."""
    try:
        summarise(fields)
    finally:
        _exit(status)


def summarise(fields: str) -> None:
    flush_streams()
    if remarks:
        fields += f',"message":{quote("; ".join(dict.fromkeys(remarks))[:2000])}'
    unsent.append(f"\f{{{fields}}}")
    send()


def await_request() -> None:
    """Signal that the reply is complete, and wait for the next request. Exit if none comes."""
    try:
        if _write(READY, b".") and _read(PROCEED, 1) == SHARED:
            return
    except BaseException:
        pass
    _exit(0)


def send() -> None:
    data = "".join(unsent).encode()
    unsent.clear()
    write_all(ANSWER, data)


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[_write(descriptor, data) :]


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            pass  # The solution has closed or replaced the stream.


def _frames_field(frames: "failures.Frames") -> str:
    listed = ",".join(f"[{quote(file)},{line},{quote(name)}]" for file, line, name in frames)
    return f',"frames":[{listed}]'
