"""Run a Python solution in a child of the launcher, which has already loaded this module.

Nothing here is trusted: a solution can patch all of it, and gains only the power to send an
answer that it could have returned.
"""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import atexit
import builtins
import gc
import marshal
import os
import site
import sys
from _json import encode_basestring_ascii as quote
from resource import RUSAGE_SELF, getrusage

from judge.languages.python import failures, recursion, semaphores
from judge.languages.python.encoding import Encoder, OversizedError, UnfitError
from judge.sandbox.launcher.protocol import ANSWER, REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any, NoReturn

_Module = type(sys)
_write, _exit = os.write, os._exit
_own_files: list[str] = []


def prepare(preload: list[str]) -> None:
    """Do once, in the launcher, what every child would otherwise be charged for."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "judge"]:
        del sys.modules[name]
    for name in preload:
        try:  # noqa: SIM105
            __import__(name)
        except BaseException:
            pass  # The solution will meet this error itself, if it gets that far.
    if "multiprocessing" in sys.modules or "concurrent" in sys.modules:
        semaphores.install()
    _warm_up()
    atexit._clear()
    site.setquit()
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(recursion.LIMIT)
    _signal.signal(_signal.SIGXCPU, _reply_with_place)


def _warm_up() -> None:
    """Let the interpreter fill its caches for the driver's own code, or every child would."""
    for _ in range(30):
        _flush()
        _cpu_ms()
        _find({"Solution": Encoder}, ("Solution",), ("absent",))
        Encoder(max_bytes=100, max_depth=1, max_digits=10).encode([0.5, 1, "a", True])


def load(prelude: bytes) -> "Callable[[int], NoReturn]":
    """Do once for a batch all that comes before the solution's first instruction."""
    code, libraries, call, caps, may_recurse = marshal.loads(prelude)
    if may_recurse:
        recursion.lift_cap()
    _own_files.append(code.co_filename)
    if libraries:
        _Libraries(libraries).install()
    module = _Module("solution" if call else "__main__")
    module.__file__ = code.co_filename
    sys.modules[module.__name__] = module
    namespace = vars(module)
    namespace["__builtins__"] = builtins
    encode = Encoder(*caps).encode
    read, loads = os.read, marshal.loads

    def call_function(request_size: int) -> "NoReturn":
        classes, names, message = call
        args = loads(read(REQUEST, request_size))
        began = _cpu_ms()
        try:
            exec(code, namespace)
            function = _find(namespace, classes, names)
            if function is None:
                _fail("missing", message)
            answer = function(*args)
            time_ms = _cpu_ms() - began
            text = encode(answer)
        except UnfitError as error:
            _fail("unfit", str(error), time_ms=time_ms)
        except OversizedError:
            _fail("oversized", "", time_ms=time_ms)
        except BaseException as error:
            _crash(error, _cpu_ms() - began, is_called=True)
        _finish(f'{{"time_ms":{time_ms!r}}}\n{text}', 0)

    return call_function if call else lambda _: _run_script(code, namespace)


def _find(
    namespace: "dict[str, Any]", classes: tuple[str, ...], names: tuple[str, ...]
) -> "Callable[..., Any] | None":
    for class_name in classes:
        if isinstance(owner := namespace.get(class_name), type):
            for name in names:
                if callable(getattr(owner, name, None)):
                    return getattr(owner(), name)  # type: ignore[no-any-return]
    for name in names:
        if callable(function := namespace.get(name)):
            return function  # type: ignore[no-any-return]
    return None


def _run_script(code: "CodeType", namespace: "dict[str, Any]") -> "NoReturn":
    """Run a stdin/stdout program, and end it as the interpreter would."""
    namespace["__file__"] = sys.argv[0]  # For a checker, that is a real file.
    status = 0
    began = _cpu_ms()
    try:
        exec(code, namespace)
    except SystemExit as stop:
        status = stop.code or 0 if isinstance(stop.code, int | None) else 1
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except BaseException as error:
        _crash(error, _cpu_ms() - began, is_called=False)
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    _flush()
    # Files and writers flush as they are freed, and may need the other globals to do it.
    for name in [name for name, value in namespace.items() if hasattr(type(value), "__del__")]:
        namespace.pop(name, None)
    namespace.clear()
    gc.collect()
    _finish(f'{{"time_ms":{_cpu_ms() - began!r}}}', status & 0xFF)


class _Libraries:
    """Imports the modules granted to the solution, which arrive already compiled."""

    def __init__(self, codes: "dict[str, tuple[CodeType, bool]]") -> None:
        self._codes = codes

    def install(self) -> None:
        for name, (code, _) in self._codes.items():
            _own_files.append(code.co_filename)
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> "Any":
        if name not in self._codes:
            return None
        spec: Any = type(builtins.__spec__)  # ModuleSpec, without importing importlib.
        return spec(name, self, is_package=self._codes[name][1])

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        code = self._codes[module.__name__][0]
        module.__file__ = os.path.abspath(code.co_filename)
        exec(code, module.__dict__)


def _reply_with_place(_: int, frame: "FrameType | None") -> "NoReturn":
    """The time is up, and the kill is coming: save what was printed, and the place reached."""
    stack = []
    while frame:
        stack.append((frame, frame.f_lineno))
        frame = frame.f_back
    _fail("stopped", "", failures.own_frames(reversed(stack), _own_files))


def _cpu_ms() -> float:
    # `time.process_time` moves only in whole ticks while a CPU limit is set.
    used = getrusage(RUSAGE_SELF)
    return (used[0] + used[1]) * 1000


def _crash(error: BaseException, time_ms: float, is_called: bool) -> "NoReturn":
    _fail(*failures.describe(error, _own_files, is_called), time_ms)


def _fail(
    failure: str, message: str, frames: "failures.Frames | None" = None, time_ms: float = -1
) -> "NoReturn":
    listed = ",".join(f"[{quote(file)},{line},{quote(name)}]" for file, line, name in frames or ())
    timing = f',"time_ms":{time_ms!r}' if time_ms >= 0 else ""
    _finish(f'{{"failure":"{failure}","message":{quote(message)},"frames":[{listed}]{timing}}}', 1)


def _finish(reply: str, status: int) -> "NoReturn":
    """Leave at once, whatever threads the solution left running."""
    try:
        _flush()
        unsent = reply.encode()
        while unsent:
            unsent = unsent[_write(ANSWER, unsent) :]
    finally:
        _exit(status)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            pass  # The solution has closed it, or put something else there.
