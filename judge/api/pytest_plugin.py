"""The pytest plugin's entry point. pytest always loads it, so it imports the rest lazily."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

import pytest

_HELP = "judge the solutions of each workspace that is collected: a test for each solution and case"


class _OwnModules:
    """An import finder that keeps the judge's modules from pytest's rewriting of assertions.

    pytest parses every module of a plugin's package. The judge imports modules late and in several
    threads, and in Python 3.11 two calls of `ast.parse` at once can raise SystemError.
    """

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(fullname, path) if fullname.startswith("judge.") else None


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("judge")
    group.addoption("--judge", action="store_true", help=_HELP)
    group.addoption(
        "--judge-time-scale",
        type=float,
        default=1.0,
        metavar="FACTOR",
        help="multiply every time limit",
    )
    group.addoption(
        "--judge-sandbox",
        default="auto",
        metavar="MODE",
        help="auto (the default), require or off, as for `judge run --sandbox`",
    )
    group.addoption(
        "--judge-isolation",
        choices=("case", "solution"),
        help="in place of each spec's isolation, as for `judge run --isolation`",
    )
    parser.addini("judge", _HELP, type="bool", default=False)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    sys.meta_path.insert(0, finder := _OwnModules())
    early_config.add_cleanup(lambda: sys.meta_path.remove(finder))
    known = early_config.known_args_namespace
    if known.judge or early_config.getini("judge"):
        from judge.api.pytest_collection.paths import refuse_conftests

        refuse_conftests(early_config, known.file_or_dir)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("judge") or config.getini("judge"):
        from judge.api.pytest_collection.collectors import Collection

        config.pluginmanager.register(Collection(config), "judge-collection")
