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

# Room for 100,000 levels that each take two frames, while endless recursion still ends in a
# RecursionError before it ends in the default memory limit.
LIMIT = 250_000
_LARGEST_STACK, _USUAL_STACK = 2**32, 2**23
_BYTES_PER_COUNT = 200
"""About what `lru_cache` takes, and more than freeing an object does."""
_STATE_WORDS = 24
_AT_RANDOM = 25


def lift_cap() -> None:
    """Lift it for this thread and for later ones. If this Python has no way to, it stays."""
    ceiling = getrlimit(RLIMIT_STACK)[1]
    size = _LARGEST_STACK if ceiling == RLIM_INFINITY else min(ceiling, _LARGEST_STACK)
    try:
        if sys.version_info >= (3, 14):
            _declare_stack(size)  # Other threads are already held to their own stacks.
        elif sys.version_info >= (3, 12):
            place = _place_of_count()
            _raise_count(place, size)
            if threading := sys.modules.get("threading"):
                _raise_count_in(threading.Thread, place)
    except (AttributeError, ValueError):
        pass


def _thread_state() -> "ctypes.Array[ctypes.c_int]":
    return (ctypes.c_int * _STATE_WORDS).from_address(_call("PyThreadState_Get"))


def _place_of_count() -> int:
    """Find the count of calls that remain, which moves between versions, by making one call."""
    words = _thread_state()
    before = words[:]
    ctypes.pythonapi.Py_EnterRecursiveCall(b"")
    during = words[:]
    ctypes.pythonapi.Py_LeaveRecursiveCall()
    (place,) = (i for i in range(_STATE_WORDS) if before[i] - during[i] == 1)
    return place


def _raise_count(place: int, stack_size: int) -> None:
    words = _thread_state()
    words[place] = max(words[place], stack_size // _BYTES_PER_COUNT)


def _raise_count_in(thread_class: "Any", place: int) -> None:
    start, bootstrap = thread_class.start, thread_class._bootstrap_inner

    def start_thread(thread: "Any") -> None:
        # `threading.stack_size()` would also reset the size.
        thread._stack_bytes = _call("PyThread_get_stacksize") or _USUAL_STACK
        start(thread)

    def bootstrap_thread(thread: "Any") -> None:
        _raise_count(place, thread._stack_bytes)
        bootstrap(thread)

    thread_class.start, thread_class._bootstrap_inner = start_thread, bootstrap_thread


def _declare_stack(size: int) -> None:
    state = _call("PyThreadState_Get")
    if hasattr(ctypes.pythonapi, "PyUnstable_ThreadState_SetStackProtection"):
        top = _call("getauxval", _AT_RANDOM)  # The kernel puts those bytes above the first frame.
        _call("PyUnstable_ThreadState_SetStackProtection", state, top - size, size)
    else:  # 3.14.0 can only be made to measure the stack again.
        setrlimit(RLIMIT_STACK, (size, getrlimit(RLIMIT_STACK)[1]))
        _call("_Py_InitializeRecursionLimits", state)


def _call(name: str, *words: int) -> int:
    function = ctypes.pythonapi[name]
    function.restype = ctypes.c_size_t
    return int(function(*map(ctypes.c_size_t, words)))
