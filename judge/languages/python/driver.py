"""Run a Python solution in a child of the launcher, which has already loaded this module.

Nothing here is trusted. A solution can patch all of it, but that only lets it send an answer that
it could have returned anyway.
"""

import _imp
import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import atexit
import builtins
import ctypes
import io
import marshal
import os
import site
import sys

from judge.languages.python import failures, nodes, programs, recursion, replying
from judge.languages.python.calling import RETURN, Caller
from judge.languages.python.encoding import OversizedError, UnfitError
from judge.languages.python.replying import cpu_ms, crash, fail, finish, flush_streams, own_files
from judge.sandbox.launcher.protocol import REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

    from judge.languages.python.prelude import Predefined

_Module = type(sys)
_loads, _pread, _lseek = marshal.loads, os.pread, os.lseek
_MAX_SKIP_REMARKS = 3
_MAX_EMPTY_READS = 1000
_MAPPINGS, _MADV_POPULATE_WRITE = "/proc/self/smaps", 23
_SEM_T = ctypes.c_long * 8
_kept_locks: list[object] = []
"""In-memory locks, kept alive because freeing one calls `sem_close`, which needs a named one."""


def prepare(preload: list[str]) -> None:
    """Import `preload` and set up the interpreter, once in the launcher, so no case pays for it."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "judge"]:
        del sys.modules[name]
    for name in preload:
        try:  # noqa: SIM105
            __import__(name)
        except BaseException:
            pass  # The solution will meet this error itself, if it gets that far.
    if "multiprocessing" in sys.modules or "concurrent" in sys.modules:
        _patch_semaphores()
    _warm_up()
    atexit._clear()
    site.setquit()
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(recursion.LIMIT)
    _signal.signal(_signal.SIGXCPU, replying.on_time_up)


def _patch_semaphores() -> None:
    """Make `multiprocessing` use in-memory semaphores, as the sandbox denies files in /dev/shm.

    They serve its locks, queues and `ThreadPool`, since a solution can start only threads.
    """
    try:
        module: Any = __import__("_multiprocessing")
        named = module.SemLock
    except (ImportError, AttributeError):
        return

    class SemLock(named):  # type: ignore[misc, valid-type]
        def __new__(cls, kind: int, value: int, most: int, name: str, unlink: bool) -> "Any":
            try:
                return named(kind, value, most, name, unlink)
            except OSError:
                if ctypes.pythonapi.sem_init(memory := _SEM_T(), 0, value):
                    raise
            lock = named._rebuild(ctypes.addressof(memory), kind, most, None)
            _kept_locks.extend((memory, lock))
            return lock

    module.SemLock = SemLock


def _warm_up() -> None:
    """Run the driver's code a few times, so that children inherit warm interpreter caches."""
    namespace: dict[str, Any] = {}
    callee = (("encode",), "", None, ((RETURN, None),))
    caller = Caller(namespace, ("Solution",), None, {"encode": callee}, (10_000, 1, 10))
    namespace["Solution"] = type("Solution", (), {"encode": lambda _, values: values})
    for _ in range(30):
        flush_streams()
        programs.warm_up()
        caller.answer([("encode", ([0.5, 1, "a", True],))])
        replying.unsent.clear()


def load(prelude: bytes, is_shared: bool = False) -> "Callable[[int], NoReturn]":
    """Unpack a compiled solution, once per batch. Return the function that runs one job."""
    code, predefined, libraries, entry, plan, caps, may_recurse, switches = marshal.loads(prelude)
    has_nodes, ignores_errors, ignores_prompts, warms_memory = switches
    _set_up_interpreter(may_recurse, has_nodes, ignores_prompts)
    is_on_disk = sys.argv[0].startswith("/") and sys.argv[0].endswith(f"/{entry}")
    folder = sys.argv[0].removesuffix(entry) if is_on_disk else ""
    _set_filename(code, folder and sys.argv[0])

    def new_namespace() -> "dict[str, Any]":
        module = _Module("solution" if plan else "__main__")
        module.__file__ = code.co_filename
        namespace = vars(module)
        namespace |= {"__builtins__": builtins, **_resolve(predefined)}
        if ignores_errors:
            namespace[failures.SKIP] = lambda line: _skip_statement(line, is_called=bool(plan))
        sys.modules[module.__name__] = module
        return namespace

    if libraries:
        _Libraries(libraries).install(folder)
    namespace = new_namespace()
    if not plan and is_shared:
        return _warmed(lambda _: programs.run_shared(code, new_namespace), warms_memory)
    if not plan:
        return _warmed(lambda _: programs.run_once(code, namespace), warms_memory)
    _replace_stdin()
    classes, constructor, callees = plan
    caller = Caller(namespace, classes, constructor, callees, caps)
    read, loads = os.read, marshal.loads

    def serve(request_size: int) -> "NoReturn":
        calls = _next_calls() if is_shared else loads(read(REQUEST, request_size))
        began = cpu_ms()
        try:
            exec(code, namespace)
        except BaseException as error:
            crash(error, cpu_ms() - began, is_called=True)
        if is_shared:
            _serve_shared(caller, calls, cpu_ms() - began)
        finish(f'"time_ms":{_answer(caller, calls, cpu_ms() - began)!r}', 0)

    return _warmed(serve, warms_memory)


def install_modules(prelude: bytes, folder: str) -> None:
    """Unpack a solution that tests will import. Its files' paths start with `folder`."""
    code, _, libraries, entry, _, _, may_recurse, switches = marshal.loads(prelude)
    has_nodes, ignores_errors, ignores_prompts, _ = switches
    _set_up_interpreter(may_recurse, has_nodes, ignores_prompts)
    _set_filename(code, folder + entry)
    _Libraries(libraries).install(folder)
    if ignores_errors:
        vars(builtins)[failures.SKIP] = lambda line: _skip_statement(line, is_called=True)


def _set_up_interpreter(may_recurse: bool, has_nodes: bool, ignores_prompts: bool) -> None:
    if may_recurse:
        recursion.lift_cap()
    if has_nodes:
        vars(builtins).update(nodes.PREDEFINED)
    if ignores_prompts:
        read_line = builtins.input
        builtins.input = lambda prompt="", /: read_line()


def _warmed(serve: "Callable[[int], NoReturn]", is_wanted: bool) -> "Callable[[int], NoReturn]":
    """Make each child copy the memory that it shares with its parent before `serve` is timed.

    Otherwise the page faults of its first writes count as the solution's time.
    """
    if not (is_wanted and os.path.exists(_MAPPINGS)):
        return serve
    with open(_MAPPINGS, "rb") as file:
        rows = [line.split() for line in file]
    heads = [row for row in rows if not row[0].endswith(b":")]
    resident_kb = [int(row[1]) for row in rows if row[0] == b"Rss:"]
    ranges = []
    for (addresses, mode, *_), kb in zip(heads, resident_kb, strict=True):
        start, end = (int(address, 16) for address in addresses.split(b"-"))
        # A mapping that is mostly unused, such as a reserve of NumPy's, is left alone.
        if mode == b"rw-p" and 2 * 1024 * kb >= end - start:
            ranges.append((ctypes.c_void_p(start), ctypes.c_size_t(end - start)))
    madvise = ctypes.pythonapi.madvise

    def serve_warm(request_size: int) -> "NoReturn":
        for start, size in ranges:
            madvise(start, size, _MADV_POPULATE_WRITE)
        serve(request_size)

    return serve_warm


def _set_filename(code: "CodeType", path: str) -> None:
    """Register `code` as the solution's, and set its path, if any, for `inspect` and Numba."""
    own_files[path or code.co_filename] = code.co_filename
    if path:
        _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]


def _serve_shared(caller: Caller, calls: "Any", loading_ms: float) -> "NoReturn":
    loading_remarks = replying.remarks.copy()
    while True:
        replying.summarise(f'"time_ms":{_answer(caller, calls, loading_ms):.3f}')
        replying.await_request()
        replying.remarks[:] = loading_remarks
        calls, loading_ms = _next_calls(), 0.0


def _next_calls() -> "Any":
    return _loads(_pread(REQUEST, _lseek(REQUEST, 0, os.SEEK_END), 0))


def _answer(caller: Caller, calls: "Any", loading_ms: float) -> float:
    """Make a request's calls, and return the solution's time. A failure ends the process."""
    try:
        caller.answer(calls)
    except BaseException as error:
        time_ms = loading_ms + (cpu_ms() - caller.began if caller.began else 0)
        if isinstance(error, UnfitError):
            fail("unfit", str(error), time_ms=time_ms)
        if isinstance(error, OversizedError):
            fail("oversized", "", time_ms=time_ms)
        crash(error, time_ms, is_called=True)
    return loading_ms + caller.ended - caller.began


def _resolve(predefined: "Predefined") -> "dict[str, Any]":
    """Look up each predefined name's value in the modules that the launcher has preloaded."""
    values = {}
    for name, (module, member) in predefined.items():
        if loaded := sys.modules.get(module):
            values[name] = getattr(loaded, member, None) if member else loaded
        else:
            failures.unavailable[name] = module
    return values


def _skip_statement(line: int, is_called: bool) -> None:
    """Log that a top-level statement failed. Re-raise a memory error or a script's exit."""
    error = sys.exception()
    assert error
    if failures.is_refused_memory(error) or (isinstance(error, SystemExit) and not is_called):
        raise
    note = f"the statement at line {line} failed, and was skipped: {failures.summary(error)[:200]}"
    os.write(2, f"{note}\n".encode(errors="replace"))
    if len(replying.remarks) < _MAX_SKIP_REMARKS:
        replying.remarks.append(note)


def _replace_stdin() -> None:
    stdin = io.TextIOWrapper(io.BufferedReader(_NoInput()), "utf-8")
    # `__stdin__` keeps the stream open for a solution that wraps `sys.stdin.buffer` anew.
    vars(sys).update(stdin=stdin, __stdin__=stdin)


class _NoInput(io.RawIOBase):
    """The empty stdin of a function's case. It ends top-level code that keeps asking for more."""

    name = "<stdin>"
    _reads = 0

    def fileno(self) -> int:
        return 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        self._reads += 1
        if self._reads == _MAX_EMPTY_READS:
            frames = replying.frames_at(sys._getframe())
            if frames and frames[0][2] == "<module>":
                fail("exception", f"a loop kept retrying; {failures.READ_AT_TOP_LEVEL}", frames)
        return 0


class _Libraries:
    """An import hook for the solution's own modules and granted libraries, already compiled."""

    def __init__(self, codes: "dict[str, tuple[CodeType, bool, Predefined]]") -> None:
        self._codes = codes

    def install(self, folder: str) -> None:
        for name, (code, _, _) in self._codes.items():
            if code.co_filename not in own_files:  # The main file may be a module too.
                _set_filename(code, folder and folder + code.co_filename)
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
        code, _, predefined = self._codes[module.__spec__.name]
        vars(module).update(_resolve(predefined))
        programs.imported[module.__name__] = vars(module)
        module.__file__ = os.path.abspath(code.co_filename)
        exec(code, module.__dict__)
