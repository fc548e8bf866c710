"""Load a problem's hooks and call them. This runs in a sidecar, which serves that problem alone."""

import linecache
import sys
import traceback
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NamedTuple

from judge.hooks.file_access import OutsideUse
from judge.model.source import Source, SourceFile

_outside_use = cache(OutsideUse)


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


@cache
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


class HookReturn(NamedTuple):
    succeeded: bool
    value: Any
    """What the hook returned; or what it raised, with the file and the line."""
    has_used_outside: bool


def call_hook(source: Source, name: str, *args: Any) -> HookReturn:
    """With no name, the value is the names of the module's functions."""
    use = _outside_use()
    try:
        with use.watching():
            module = _load(source)
            value = _plain(getattr(module, name)(*args)) if name else _functions(module)
    except BaseException as error:
        return HookReturn(False, _describe(error), use.is_found)
    return HookReturn(True, value, use.is_found)


def has_read_what_changed() -> bool:
    return _outside_use().has_changed()


def _functions(module: ModuleType) -> list[str]:
    return [key for key, member in vars(module).items() if callable(member)]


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
