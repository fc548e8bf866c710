"""The process that runs hooks. It answers pickled calls until its requests pipe closes."""

import linecache
import os
import pickle
import select
import signal
import sys
import threading
import traceback
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from judge.model.source import Source, SourceFile


class _Companions(MetaPathFinder, Loader):
    """Lets hooks import `problems/_*.py`, which arrive as text."""

    def __init__(self, files: tuple[SourceFile, ...]) -> None:
        self._files = {file.name.removesuffix(".py"): file for file in files}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._files else None

    def exec_module(self, module: ModuleType) -> None:
        _execute(self._files[module.__name__], module)


def _execute(file: SourceFile, module: ModuleType) -> None:
    path = f"problems/{file.name}"
    lines = file.data.decode(errors="replace").splitlines(keepends=True)
    linecache.cache[path] = (len(file.data), None, lines, path)
    exec(compile(file.data, path, "exec"), vars(module))


def _load(source: Source) -> ModuleType:
    sys.meta_path.append(_Companions(source.companions))
    module = sys.modules["hooks"] = ModuleType("hooks")
    _execute(source.main, module)
    return module


def _describe(error: BaseException) -> tuple[str, str | None, int | None]:
    """Return what a hook raised, and the innermost place in the author's files."""
    if isinstance(error, SyntaxError) and str(error.filename).startswith("problems/"):
        return f"SyntaxError: {error.msg}", error.filename, error.lineno
    text = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.startswith("problems/"):
            return text, frame.filename, frame.lineno
    return text, None, None


def _exit_when_closed(descriptor: int) -> None:
    """Leave with the judge, even from inside a hook that never returns."""
    hangup = select.poll()
    hangup.register(descriptor, select.POLLHUP)
    hangup.poll()
    os._exit(0)


def serve() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # What a hook prints could be a hidden case's values, so it goes nowhere.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_exit_when_closed, args=[requests.fileno()], daemon=True).start()
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(10_000)
    source: Source = pickle.load(requests)
    module = None
    while True:
        name, args, seconds = pickle.load(requests)
        # The signal's default action ends this process, even inside a call that holds the GIL.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            module = module or _load(source)
            value: Any = (
                getattr(module, name)(*args)
                if name
                else [key for key, member in vars(module).items() if callable(member)]
            )
            reply = pickle.dumps((True, _plain(value)))
        except BaseException as error:
            reply = pickle.dumps((False, _describe(error)))
        signal.setitimer(signal.ITIMER_REAL, 0)
        replies.write(reply)
        replies.flush()


def _plain(value: Any) -> Any:
    """Return NumPy values as Python's own, and refuse objects that the judge could not unpickle."""
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return value
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    for container in (list, tuple, set, frozenset):
        if isinstance(value, container):
            return container(map(_plain, value))
    if type(value).__module__ == "numpy":
        return value.tolist()
    raise TypeError(f"it returned a {type(value).__name__}, which is not plain data")


if __name__ == "__main__":
    serve()
