"""The tests' process: it runs pytest on one file, and tells the judge how each test went.

Its stdin is a socket to the judge, which gets a line of JSON for each event and answers with a
byte. Its stdout is the socket to the solution. To list the tests, it writes only to `ANSWER`.
"""

import json
import marshal
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import pytest

from judge.languages.python import driver, failures, replying
from judge.languages.python.testing import importing, scripts, shortcuts
from judge.languages.python.testing.guard import TestsPeer
from judge.languages.python.testing.plan import SOLUTION_FOLDER, Plan
from judge.languages.python.testing.plugin import Event, Lister, Reporter
from judge.sandbox.launcher.protocol import ANSWER

_RECURSION_LIMIT = 10_000
_SLOW_IMPORTS = ("numpy", "pandas", "unittest.mock")
"""The libraries that a launcher imports once, if the tests use them."""
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan"
    " terminalprogress threadexception unraisableexception"
)
_OPTIONS = (
    *("--quiet", "--no-header", "--no-summary", "--tb=short", "--capture=sys", "--color=no"),
    *("-c", os.devnull, "-W", "ignore::pytest.PytestWarning"),
    *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()),
)
_to_json, _read = json.JSONEncoder(default=lambda _: None).encode, os.read


def prepare(preload: list[str]) -> None:
    """Set up the launcher, and run pytest once there on an empty module, to warm its caches."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    import_path, folder = sys.path.copy(), f"{os.path.dirname(pytest.__file__)}/"
    _run_pytest(f"{folder}__main__.py", folder, Lister(folder))
    sys.path[:] = import_path
    shortcuts.prepare_plugins(list(_OPTIONS))
    driver.prepare(preload)


def load(prelude: bytes, is_shared: bool = False) -> Callable[[int], NoReturn]:
    plan = Plan(*marshal.loads(prelude))
    return lambda _: _serve(plan)


def _serve(plan: Plan) -> NoReturn:
    path = sys.argv[0]
    folder, judge, solution = sys.argv[0].removesuffix(sys.argv.pop()), os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _enter(plan.working_folder or os.getcwd())
    rewritten = shortcuts.reuse_rewritten(folder)

    def tell(event: Event) -> None:
        replying.write_all(judge, f"{_to_json(event).replace(folder, '')}\n".encode())
        if not _read(judge, 1):
            os._exit(0)

    def end_session(cause: str) -> NoReturn:
        tell({"outcome": cause})
        os._exit(0)

    if plan.wanted is None:
        importing.install(absent := importing.AbsentSolution(), plan.module, folder)
        _run_pytest(path, folder, lister := Lister(folder))
        imports = absent.imports.items()
        others = {name: place for name, place in imports if "." not in name and name != plan.module}
        codes = {name: code.hex() for name, code in rewritten.items()}
        slow = [name for name in _SLOW_IMPORTS if name in sys.modules]
        listing = lister.report() | {"other_modules": others, "rewritten": codes, "preload": slow}
        replying.write_all(ANSWER, _to_json(listing).replace(folder, "").encode())
    elif plan.solution:
        driver.install_modules(plan.solution, f"{folder}{SOLUTION_FOLDER}/")
        scripts.redirect_runpy(scripts.run_afresh, plan.module, folder)
        _run_pytest(path, folder, reporter := Reporter(folder, plan.wanted, _InProcess(), tell))
        reporter.fail_the_rest()
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        importing.bar_imports_from(os.path.dirname(plan.working_folder))
        peer = TestsPeer(solution, folder, plan.working_folder, plan.output_limit, end_session)
        importing.install(importing.RemoteSolution(peer), plan.module, folder)
        _run_pytest(path, folder, reporter := Reporter(folder, plan.wanted, peer, tell))
        reporter.fail_the_rest()
    os._exit(0)


def _enter(working_folder: str) -> None:
    """Make the folder shared with the solution the current, home and temporary folder."""
    os.chdir(working_folder)
    os.environ.update(HOME=working_folder, TMPDIR=working_folder)
    tempfile.tempdir = working_folder


def _run_pytest(path: str, folder: str, plugin: object) -> None:
    sys.argv = ["pytest"]  # The solution sees these, and need not know where the tests are.
    places = f"--rootdir={folder}", f"--confcutdir={folder}", f"--basetemp={os.getcwd()}/.tmp"
    with suppress(SystemExit):  # A `conftest.py` has called `exit`, which the plugin has noted.
        pytest.main([*_OPTIONS, *places, path], [plugin])


class _InProcess:
    """A stand-in for the connection to a solution, used when it runs in the tests' own process."""

    refusal = ""

    def begin_test(self) -> None:
        pass

    def crash_of(self, error: BaseException) -> Any:
        crash = failures.describe(error, replying.own_files, is_called=False)
        return crash if crash[2] else None
