"""Describe, from inside its process, why a Python solution gave no answer."""

import errno
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable
    from types import FrameType

    Frames = list[tuple[str, int, str]]

_OUTER_FRAMES, _INNER_FRAMES = 5, 15
_ENDS = 200
"""How much of each end of a deep stack is searched for the solution's frames."""


def describe(error: BaseException, files: "Container[str]") -> "tuple[str, str, Frames]":
    """Return the kind of failure, its message, and the solution's frames."""
    stack = []
    entry = error.__traceback__
    while entry:
        stack.append(entry)
        entry = entry.tb_next
    depth = len(stack)
    del stack[_ENDS:-_ENDS]
    frames = own_frames([(entry.tb_frame, entry.tb_lineno) for entry in stack], files)
    if isinstance(error, SystemExit):
        return "exception", f"called exit({_text(error)}) instead of returning", frames
    text = _text(error)
    message = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return "memory", message, frames
    if isinstance(error, RecursionError) and _hit_interpreter_cap(depth):
        message += (
            f" (Python {sys.version.split()[0]} itself caps recursion that passes through C code,"
            " whatever the recursion limit)"
        )
    return "exception", message, frames


def own_frames(stack: "Iterable[tuple[FrameType, int]]", files: "Container[str]") -> "Frames":
    """Keep the solution's frames: all of a short stack, and both ends of a long one."""
    own = [(frame, line) for frame, line in stack if frame.f_code.co_filename in files]
    del own[_OUTER_FRAMES:-_INNER_FRAMES]
    return [(f.f_code.co_filename, line or 0, f.f_code.co_name[:100]) for f, line in own]


def _hit_interpreter_cap(depth: int) -> bool:
    # From 3.12 the recursion limit counts Python's frames alone, and C's have a fixed cap.
    return sys.version_info >= (3, 12) and depth < sys.getrecursionlimit() - 50


def _text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:
        return ""
