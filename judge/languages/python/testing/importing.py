"""Lead the tests' imports of the solution to its process, or to a stand-in during collection."""

import builtins
import dis
import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import FileFinder, ModuleSpec
from types import CodeType, FrameType, ModuleType
from typing import Any, Protocol

from judge.languages.python.testing import proxies, scripts
from judge.languages.python.testing.guard import TestsPeer

_IMPORT_SYSTEM = ("importlib", "_frozen_importlib")
_MAKES_TESTS = "which tests there are must not depend on the solution"


class Solution(Protocol):
    """What the tests get when they import the solution."""

    def import_module(self, name: str) -> Any: ...

    def run_afresh(self, name: str, names: dict[str, Any]) -> Any:
        """Do as `scripts.run_afresh` does."""

    def exports(self, module: Any, used: set[str]) -> set[str]:
        """Return those of the `used` names that `import *` would take from a module."""


class RemoteSolution:
    def __init__(self, peer: TestsPeer) -> None:
        self._peer = peer

    def import_module(self, name: str) -> Any:
        __tracebackhide__ = True
        if (module := self._peer.ask("import", name)) is None:
            raise scripts.missing_module(name)
        return module

    def run_afresh(self, name: str, names: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        return self._peer.ask("run", name, names)

    def exports(self, module: Any, used: set[str]) -> set[str]:
        exported = used & {name for name in self._peer.ask("exports", module) if type(name) is str}
        if hidden := sorted(exported & vars(builtins).keys()):
            raise ImportError(f"`import *` would replace the built-in '{hidden[0]}' in the tests")
        return exported


class AbsentSolution:
    """Stands for the solution while the tests are only collected."""

    def __init__(self) -> None:
        self.imports: dict[str, tuple[str, int]] = {}
        """The file and line that first imported each module."""

    def import_module(self, name: str) -> "Anything":
        frame = _importer()
        self.imports.setdefault(name, (frame.f_code.co_filename, frame.f_lineno))
        return Anything()

    def run_afresh(self, name: str, names: dict[str, Any]) -> "Anything":
        return Anything()

    def exports(self, module: Any, used: set[str]) -> set[str]:
        return used - vars(builtins).keys()


class Anything:
    """Any object of an absent solution. Whatever is done with it gives another."""

    was_consulted = False
    """Whether the tests have taken a decision by one, such as whether to skip."""

    def __getattr__(self, name: str) -> "Anything":
        if proxies.is_dunder(name) or proxies.is_checking(sys._getframe(1)):
            raise AttributeError(name)
        return Anything()

    def __bool__(self) -> bool:
        Anything.was_consulted = True
        return True

    def __iter__(self) -> Iterator[object]:
        raise TypeError(_MAKES_TESTS)

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()

    def __repr__(self) -> str:
        return "<from the solution>"


for _name in (*proxies.ARITHMETIC, *proxies.COMPARISONS, "__call__", "__getitem__"):
    setattr(Anything, _name, lambda *_, **__: Anything())


def install(solution: Solution, module: str, tests_folder: str) -> None:
    """Make `module` the solution's, and so too any other that the tests import and cannot find."""

    def is_named(name: str) -> bool:
        return name.partition(".")[0] == module

    def is_missed_by_tests(name: str) -> bool:
        is_inside = isinstance(sys.modules.get(name.rpartition(".")[0]), _Module)
        is_top = "." not in name
        return is_inside or (is_top and _importer().f_code.co_filename.startswith(tests_folder))

    sys.modules.pop(module, None)
    sys.meta_path.insert(0, _Finder(solution, is_named))
    sys.meta_path.append(_Finder(solution, is_missed_by_tests))
    scripts.redirect_runpy(solution.run_afresh, module, tests_folder)


def bar_imports_from(folder: str) -> None:
    """Import nothing from a folder that the solution can write, even if the tests ask for that."""

    def empty_finder(path: str) -> FileFinder:
        if not f"{os.path.realpath(path)}/".startswith(f"{folder}/"):
            raise ImportError
        return FileFinder(path)  # With no loaders, it finds no code.

    sys.path_hooks.insert(0, empty_finder)


class _Finder:
    """An import hook for the modules that `is_solutions` accepts."""

    def __init__(self, solution: Solution, is_solutions: Callable[[str], bool]) -> None:
        self._solution, self._is_solutions = solution, is_solutions

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if self._is_solutions(name) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        __tracebackhide__ = True
        remote = self._solution.import_module(module.__name__)
        vars(module).update(__solution__=self._solution, __remote__=remote)


class _Module(ModuleType):
    # A module of the solution, whose attributes are all the other process's, even its docstring.

    def __getattr__(self, name: str) -> Any:
        own = vars(self)
        _refuse_surveys(sys._getframe(1))
        if name == "__file__" and not proxies.is_checking(sys._getframe(1)):
            # This is for `runpy.run_path`. No such file can exist, so none can be planted.
            return f"{os.devnull}/{self.__name__}.py"
        if name == "__all__":
            # Only what the tests use and lack, so that a solution can replace nothing of theirs.
            importer = sys._getframe(1)
            used = set(_names_read(importer.f_code)) - importer.f_globals.keys()
            return sorted(own["__solution__"].exports(own["__remote__"], used))
        if (
            proxies.is_dunder(name)
            or "__remote__" not in own
            or proxies.is_checking(sys._getframe(1))
        ):
            raise AttributeError(name)
        return getattr(own["__remote__"], name)

    def __setattr__(self, name: str, value: object) -> None:
        if proxies.is_dunder(name) or isinstance(value, _Module):
            super().__setattr__(name, value)
        else:
            setattr(vars(self)["__remote__"], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(vars(self)["__remote__"], name)

    def __dir__(self) -> list[str]:
        _refuse_surveys(sys._getframe(1))
        return dir(vars(self)["__remote__"])

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        return vars(self)["__remote__"].__doc__


def _refuse_surveys(caller: FrameType) -> None:
    """Fail a test that would look through the solution's functions, find none, and so pass."""
    if caller.f_globals.get("__name__") == "doctest" or caller.f_code.co_name == "_getmembers":
        raise TypeError("the solution's functions cannot be listed from another process")


def _importer() -> FrameType:
    """Return the frame whose import is under way."""
    frame = sys._getframe()
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith(
        (__name__, *_IMPORT_SYSTEM)
    ):
        frame = frame.f_back
    return frame


def _names_read(code: CodeType) -> Iterator[str]:
    reads = (
        step for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    )
    yield from (step.argval for step in reads)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_read(constant)
