"""Let recursion that passes through C, as that of `lru_cache` or `sum` does, use the whole stack.

Python 3.12 and 3.13 cap it at a fixed count, and 3.14 at the stack that the interpreter started
with. No setting changes either, so this reaches into the thread's state.

From 3.13 the same cap decides how much stack is used to free a long chain of objects. So it is
lifted only for a solution that may recurse.
"""

import ctypes
import sys
from resource import RLIM_INFINITY, RLIMIT_STACK, getrlimit, setrlimit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# This allows 100,000 levels of two frames each, while endless recursion still ends in a
# RecursionError before it reaches the default memory limit.
LIMIT = 250_000
_LARGEST_STACK, _USUAL_STACK = 2**32, 2**23
_BYTES_PER_COUNT = 200
"""The stack bytes assumed per C call: about what `lru_cache` uses, and more than freeing does."""
_STATE_WORDS = 24
_AT_RANDOM = 25


def lift_cap() -> None:
    """Lift the cap on recursion through C, in this thread and later ones, if this Python can."""
    ceiling = getrlimit(RLIMIT_STACK)[1]
    size = _LARGEST_STACK if ceiling == RLIM_INFINITY else min(ceiling, _LARGEST_STACK)
    try:
        if sys.version_info >= (3, 14):
            _declare_stack(size)  # Other threads are already held to their own stacks.
        elif sys.version_info >= (3, 12):
            index = _find_counter()
            _raise_counter(index, size)
            if threading := sys.modules.get("threading"):
                _patch_threads(threading.Thread, index)
    except (AttributeError, ValueError):
        pass


def _thread_state() -> "ctypes.Array[ctypes.c_int]":
    return (ctypes.c_int * _STATE_WORDS).from_address(_call("PyThreadState_Get"))


def _find_counter() -> int:
    """Return the index of the C recursion counter in the thread state, by watching it change."""
    words = _thread_state()
    before = words[:]
    ctypes.pythonapi.Py_EnterRecursiveCall(b"")
    during = words[:]
    ctypes.pythonapi.Py_LeaveRecursiveCall()
    (index,) = (i for i in range(_STATE_WORDS) if before[i] - during[i] == 1)
    return index


def _raise_counter(index: int, stack_size: int) -> None:
    words = _thread_state()
    words[index] = max(words[index], stack_size // _BYTES_PER_COUNT)


def _patch_threads(thread_class: "Any", index: int) -> None:
    start, bootstrap = thread_class.start, thread_class._bootstrap_inner

    def start_thread(thread: "Any") -> None:
        # `threading.stack_size()` would reset the size as it reads it, so ask the C API.
        thread._stack_bytes = _call("PyThread_get_stacksize") or _USUAL_STACK
        start(thread)

    def bootstrap_thread(thread: "Any") -> None:
        _raise_counter(index, thread._stack_bytes)
        bootstrap(thread)

    thread_class.start, thread_class._bootstrap_inner = start_thread, bootstrap_thread


def _declare_stack(size: int) -> None:
    state = _call("PyThreadState_Get")
    if hasattr(ctypes.pythonapi, "PyUnstable_ThreadState_SetStackProtection"):
        top = _call("getauxval", _AT_RANDOM)  # AT_RANDOM points just above the first frame.
        _call("PyUnstable_ThreadState_SetStackProtection", state, top - size, size)
    else:  # 3.14.0 can only be made to measure the stack again.
        setrlimit(RLIMIT_STACK, (size, getrlimit(RLIMIT_STACK)[1]))
        _call("_Py_InitializeRecursionLimits", state)


def _call(name: str, *words: int) -> int:
    function = ctypes.pythonapi[name]
    function.restype = ctypes.c_size_t
    return int(function(*map(ctypes.c_size_t, words)))
