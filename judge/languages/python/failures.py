"""Describe, from inside its process, why a Python solution gave no answer."""

import errno
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from types import CodeType, FrameType

    Frames = list[tuple[str, int, str]]

_OUTER_FRAMES, _INNER_FRAMES = 5, 15
_ENDS = 200
"""How many frames at each end of a deep stack are searched for the solution's own."""
SKIP = "__judge_skip__"
"""The function that a failed top-level statement calls under `ignore_top_level_errors`."""
PYTHON_2 = "this looks like Python 2, and solutions run on Python 3"
# Names that exist only in Python 2, grouped by the error that using them raises.
_OF_PYTHON_2 = {
    NameError: "raw_input xrange unicode unichr basestring long cmp execfile",
    AttributeError: "has_key iteritems iterkeys itervalues maxint izip imap letters lowercase"
    " uppercase setdefaultencoding",
    ImportError: "Queue StringIO cStringIO cPickle sets __builtin__",
}
unavailable: dict[str, str] = {}
"""Maps each name that could not be predefined to its module, which failed to import."""
_GUARD = 'put it under `if __name__ == "__main__":`'
READ_AT_TOP_LEVEL = f"top-level code read input, which a function's cases lack: {_GUARD}"


def describe(
    error: BaseException, files: "Mapping[str, str]", is_called: bool
) -> "tuple[str, str, Frames]":
    """Return the kind of failure, its message, and the solution's frames."""
    stack = []
    entry = error.__traceback__
    while entry:
        stack.append(entry)
        entry = entry.tb_next
    depth = len(stack)
    del stack[_ENDS:-_ENDS]
    frames = own_frames([(entry.tb_frame, entry.tb_lineno) for entry in stack], files)
    message = summary(error)
    if isinstance(error, SystemExit):
        message = f"called exit({_text(error)}) instead of returning"
    if is_refused_memory(error):
        return "memory", message, frames
    codes = [tb.tb_frame.f_code for tb in stack if tb.tb_frame.f_code.co_filename in files]
    hint = _hint(error, depth) or (_hint_for_script(error, codes) if is_called and codes else "")
    return "exception", f"{message}; {hint}" if hint else message, frames


def summary(error: BaseException) -> str:
    text = _text(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def is_refused_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM


def is_raised_by_call(error: BaseException) -> bool:
    """Whether an exception counts as the call's answer, and not as a failure of the whole case."""
    if isinstance(error, SystemExit | RecursionError) or is_refused_memory(error):
        return False
    # A TypeError with no frame in the function means that the arguments did not fit it.
    has_run = bool(error.__traceback__ and error.__traceback__.tb_next)
    return has_run or not isinstance(error, TypeError)


def class_names(error: BaseException) -> list[str]:
    names = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return [*names, "IOError"] if isinstance(error, OSError) else names


def _hint(error: BaseException, depth: int) -> str:
    for kind, names in _OF_PYTHON_2.items():
        if isinstance(error, kind) and getattr(error, "name", None) in names.split():
            return PYTHON_2
    if isinstance(error, NameError) and (module := unavailable.get(error.name or "")):
        return f"it comes from the package {module}, which is not installed beside the judge"
    if isinstance(error, ModuleNotFoundError):
        return (
            "a solution can import the standard library, packages installed beside the judge"
            " (not as editable), and the `libraries` that its spec grants it"
        )
    # From 3.12 the recursion limit counts Python's frames alone, and C's have a cap of their own.
    has_cap = sys.version_info >= (3, 12)
    if isinstance(error, RecursionError) and has_cap and depth < sys.getrecursionlimit() - 50:
        return "Python caps recursion that passes through C, whatever the recursion limit"
    return ""


def _hint_for_script(error: BaseException, codes: "list[CodeType]") -> str:
    """Return a hint if a solution whose function is called reads stdin or exits, like a script."""
    is_top_level = codes[0].co_name == "<module>"
    # With no input, `input` raises EOFError. `sys.stdin` gives "", and parsing that fails.
    names_stdin = any("stdin" in code.co_names for code in codes)
    is_parse_error = isinstance(error, ValueError | IndexError | StopIteration)
    if is_top_level and (isinstance(error, EOFError) or (names_stdin and is_parse_error)):
        return READ_AT_TOP_LEVEL
    if isinstance(error, EOFError):
        return "it read input, but a function's cases give only arguments"
    if is_top_level and isinstance(error, SystemExit):
        return f"top-level code did that: {_GUARD}"
    return ""


def own_frames(stack: "Iterable[tuple[FrameType, int]]", files: "Mapping[str, str]") -> "Frames":
    """Return the solution's frames in a stack: all of a short one, and both ends of a long one."""
    kept = [(frame.f_code, line) for frame, line in stack if frame.f_code.co_filename in files]
    del kept[_OUTER_FRAMES:-_INNER_FRAMES]
    return [(files[code.co_filename], line or 0, code.co_name[:100]) for code, line in kept]


def _text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:
        return ""
