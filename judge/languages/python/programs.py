"""Run a Python program that reads stdin: once, or in a shared process once for each case.

Both ways end a run alike. A shared process then undoes what the run did to the interpreter, and
exits if something is left that could still write to a later case's output.
"""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import _thread
import atexit
import builtins
import ctypes
import gc
import io
import os
import sys
import time

from judge.languages.python import replying
from judge.languages.python.replying import cpu_ms, crash, finish, flush_streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

    Namespace = dict[str, Any]

_STREAMS = ("stdin", "stdout", "stderr")
_TIMERS = (_signal.ITIMER_REAL, _signal.ITIMER_VIRTUAL, _signal.ITIMER_PROF)
_TASKS, _LINKS_WITH_ONE_TASK = "/proc/self/task", 3
_THREAD_PAUSES = tuple(0.00002 * 2**doublings for doublings in range(14))
"""The seconds to sleep between looks for a lingering thread."""
_FILE_TYPES = frozenset((io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom))
_flush_c_streams, _new_context = ctypes.pythonapi["fflush"], ctypes.pythonapi["PyContext_New"]
_new_context.restype = ctypes.py_object  # `contextvars` would add a library to every launcher.

imported: "dict[str, Namespace]" = {}
"""The globals of the solution's own modules that this run has imported, by module name."""


def warm_up() -> None:
    """Take the usual steps of a run's end, which fills caches that each child would copy."""
    _free_writers([{"__name__": "", "__spec__": None, "sys": sys, "run": warm_up, "n": 0, "a": []}])
    _flush_files([sys.stdout, warm_up])


def run_once(code: "CodeType", namespace: "Namespace") -> "NoReturn":
    finish(*_run(code, namespace))


def run_shared(code: "CodeType", new_namespace: "Callable[[], Namespace]") -> "NoReturn":
    interpreter = _Interpreter()
    while True:
        interpreter.open_streams()
        # `decimal` and NumPy keep their settings in context variables.
        summary, status = _new_context().run(_run, code, new_namespace())
        try:
            is_reusable = not status and _await_only_thread() and interpreter.reset()
            if is_reusable:
                replying.summarise(summary)
        except BaseException:  # The program has broken something that those steps need.
            is_reusable = False
        if not is_reusable:
            finish(summary, status)
        replying.remarks.clear()
        replying.await_request()


def _run(code: "CodeType", namespace: "Namespace") -> tuple[str, int]:
    """Run a program and end it as the interpreter would. Return its summary and exit status."""
    status = 0
    began = cpu_ms()
    try:
        exec(code, namespace)
    except SystemExit as stop:
        status = stop.code or 0 if isinstance(stop.code, int | None) else 1
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except BaseException as error:
        crash(error, cpu_ms() - began, is_called=False)
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    flush_streams()
    namespaces = [namespace, *imported.values()]
    _free_writers(namespaces)
    for names in namespaces:
        names.clear()
    gc.collect()
    _flush_files(gc.get_objects())
    return f'"time_ms":{cpu_ms() - began!r}', status & 0xFF


def _free_writers(namespaces: "list[Namespace]") -> None:
    """Free the objects that flush as they are freed, while the globals that they need are there."""
    for namespace in namespaces:
        for name in [name for name, value in namespace.items() if _may_be_writer(type(value))]:
            namespace.pop(name, None)
    if sys.stdout is not sys.__stdout__ and _may_be_writer(type(sys.stdout)):
        sys.stdout = sys.__stdout__


def _flush_files(survivors: "list[Any]") -> None:
    """Flush C's streams, and the files still open after the program's globals were cleared."""
    for survivor in survivors:
        if type(survivor) in _FILE_TYPES:
            try:  # noqa: SIM105
                survivor.flush()
            except Exception:
                pass  # The program has closed the file, or its descriptor.
    _flush_c_streams(None)


def _may_be_writer(kind: type) -> bool:
    """Whether a type's objects may write output as they are freed. Plain files do not count."""
    return hasattr(kind, "__del__") and kind.__module__ != "_io"


def _await_only_thread() -> bool:
    """Return whether no other thread runs. Wait for joined ones, which linger in the kernel."""
    if _thread._count():
        return False
    for seconds in _THREAD_PAUSES:
        if os.stat(_TASKS).st_nlink <= _LINKS_WITH_ONE_TASK:
            return True
        time.sleep(seconds)
    return False


class _Interpreter:
    """The interpreter's state before any run. Call `open_streams` before a run, `reset` after."""

    def __init__(self) -> None:
        # A program closes descriptor 0 just by freeing an `open(0)`, so each has a spare.
        self._streams = [
            (name, getattr(sys, name), os.dup(descriptor))
            for descriptor, name in enumerate(_STREAMS)
        ]
        self._modules = [(vars(module), vars(module).copy()) for module in (sys, builtins)]
        lists: list[list[Any]] = [sys.argv, sys.path, gc.callbacks]
        self._lists = [(items, items.copy()) for items in lists]
        self._settings: list[tuple[Callable[..., object], tuple[int | None, ...]]] = [
            (sys.settrace, (None,)),
            (sys.setprofile, (None,)),
            (sys.setrecursionlimit, (sys.getrecursionlimit(),)),
            (sys.set_int_max_str_digits, (sys.get_int_max_str_digits(),)),
            (gc.enable, ()),
            (gc.set_threshold, gc.get_threshold()),
            (_thread.stack_size, (0,)),
            *((_signal.setitimer, (timer, 0)) for timer in _TIMERS),
        ]
        gc.freeze()

    def open_streams(self) -> None:
        """Give `sys` new streams that are set up like the interpreter's own."""
        for descriptor, (name, original, _) in enumerate(self._streams):
            buffering = 1 if original.line_buffering else -1
            settings = original.mode, buffering, original.encoding, original.errors, "\n"
            stream: Any = open(descriptor, *settings, closefd=False)  # noqa: SIM115
            stream.buffer.raw.name = original.name
            vars(sys)[name] = vars(sys)[f"__{name}__"] = stream

    def reset(self) -> bool:
        """Undo a run. Return False if an object that has a finalizer, such as a file, is left."""
        flush_streams()
        for names, saved in self._modules:
            names.update(saved)
            for name in names.keys() - saved.keys() if len(names) > len(saved) else ():
                del names[name]
        for items, saved_items in self._lists:
            items[:] = saved_items
        for apply, arguments in self._settings:
            apply(*arguments)
        _reset_modules()
        gc.collect()
        if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            return False
        # What is left belongs to caches and modules. Frozen, it costs later collections nothing.
        gc.freeze()
        for descriptor, (_, _, spare) in enumerate(self._streams):
            os.dup2(spare, descriptor)
        return True


def _reset_modules() -> None:
    """Forget the solution's own modules, and let those that serve one run serve another."""
    modules: dict[str, Any] = sys.modules
    while imported:
        modules.pop(imported.popitem()[0], None)
    if threading := modules.get("threading"):
        # `_shutdown` does nothing once it has marked the main thread as ended.
        threading._main_thread, threading._SHUTTING_DOWN = threading._MainThread(), False
        threading._trace_hook = threading._profile_hook = None
    if executors := modules.get("concurrent.futures.thread"):
        executors._shutdown = False
    if weakref := modules.get("weakref"):
        weakref.finalize._shutdown = weakref.finalize._registered_with_atexit = False
        weakref.finalize._registry.clear()
    if fileinput := modules.get("fileinput"):
        fileinput.close()
