"""Let the tests run a solution's module as a script, with `runpy`."""

import os
import runpy
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

Names = dict[str, Any]


def missing_module(name: str) -> ModuleNotFoundError:
    message = f"the module {name!r} is not installed, and the solution does not have it"
    return ModuleNotFoundError(message, name=name)


def run_afresh(name: str, names: Names) -> Names | None:
    """Run a module in this process, from the global `names`. Return its globals, if it exists."""
    if (spec := find_spec(name)) and spec.submodule_search_locations is not None:
        spec = find_spec(f"{name}.__main__")
    if not (spec and spec.loader):
        return None
    vars(module := module_from_spec(spec)).update(names)
    replaced = sys.modules.get(run_name := module.__name__)
    sys.modules[run_name] = module  # `dataclasses` and `pickle` look for it there.
    try:
        spec.loader.exec_module(module)
    finally:
        sys.modules.pop(run_name, None)
        sys.modules.update({run_name: replaced} if replaced else {})
    return {key: value for key, value in vars(module).items() if key != "__builtins__"}


def redirect_runpy(run: Callable[[str, Names], Any], module: str, tests_folder: str) -> None:
    """Make `runpy` call `run`, a `run_afresh`, for all but the tests' own and installed code."""
    run_own_module, run_own_path = runpy.run_module, runpy.run_path

    def run_solution(name: str, init_globals: Names | None, run_name: str) -> Any:
        __tracebackhide__ = True
        if (names := run(name, {**(init_globals or {}), "__name__": run_name})) is None:
            raise missing_module(name)
        return names

    def run_module(
        mod_name: str, init_globals: Any = None, run_name: Any = None, alter_sys: bool = False
    ) -> Any:
        __tracebackhide__ = True
        if (package := mod_name.partition(".")[0]) != module and PathFinder.find_spec(package):
            return run_own_module(mod_name, init_globals, run_name, alter_sys)
        return run_solution(mod_name, init_globals, run_name or mod_name)

    def run_path(path_name: Any, init_globals: Any = None, run_name: Any = None) -> Any:
        __tracebackhide__ = True
        path = os.path.realpath(path_name)
        name = os.path.basename(path).removesuffix(".py")
        if name != module and path.startswith(tests_folder) and os.path.isfile(path):
            return run_own_path(path_name, init_globals, run_name)
        return run_solution(name, init_globals, run_name or "<run_path>")

    vars(runpy).update(run_module=run_module, run_path=run_path)
