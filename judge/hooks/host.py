"""Load and call a problem's hooks. This module runs in a sidecar process, one per problem."""

import linecache
import sys
import traceback
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NamedTuple

from judge.hooks.file_access import AccessMonitor
from judge.model.source import Source, SourceFile

_monitor = cache(AccessMonitor)


class _CompanionImporter(MetaPathFinder, Loader):
    """An import finder that loads `problems/_*.py` from the sources sent to the sidecar."""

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


@cache
def _load(source: Source) -> ModuleType:
    sys.meta_path.append(_CompanionImporter(source.companions))
    module = sys.modules["hooks"] = ModuleType("hooks")
    _execute(source.main, module)
    return module


def _describe(error: BaseException) -> tuple[str, str | None, int | None]:
    """Return an exception's text, with the innermost file and line in the author's code."""
    if isinstance(error, SyntaxError) and str(error.filename).startswith("problems/"):
        return f"SyntaxError: {error.msg}", error.filename, error.lineno
    text = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.startswith("problems/"):
            return text, frame.filename, frame.lineno
    return text, None, None


class HookReturn(NamedTuple):
    succeeded: bool
    value: Any
    """The hook's return value or, if it failed, the exception's text, file and line."""
    has_used_outside: bool


def call_hook(source: Source, name: str, *args: Any) -> HookReturn:
    """Call the hook `name`. With an empty name, return the names of the module's callables."""
    monitor = _monitor()
    try:
        with monitor.watching():
            module = _load(source)
            value = _to_plain(getattr(module, name)(*args)) if name else _functions(module)
    except BaseException as error:
        return HookReturn(False, _describe(error), monitor.has_used_outside)
    return HookReturn(True, value, monitor.has_used_outside)


def has_stale_files() -> bool:
    return _monitor().has_changed()


def _functions(module: ModuleType) -> list[str]:
    return [key for key, member in vars(module).items() if callable(member)]


def _to_plain(value: Any) -> Any:
    """Convert a hook's result, NumPy values too, to plain data that the judge can unpickle."""
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return value
    if isinstance(value, dict):
        return {_to_plain(key): _to_plain(item) for key, item in value.items()}
    for container in (list, tuple, set, frozenset):
        if isinstance(value, container):
            return container(map(_to_plain, value))
    if type(value).__module__ == "numpy":
        return value.tolist()
    raise TypeError(f"it returned a {type(value).__name__}, which is not plain data")
