"""The pytest plugin's entry point. pytest always loads it, so it imports the rest lazily."""

import pytest

_HELP = "judge the solutions of each workspace that is collected: a test for each solution and case"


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
    known = early_config.known_args_namespace
    if known.judge or early_config.getini("judge"):
        from judge.api.pytest_collection.paths import refuse_conftests

        refuse_conftests(early_config, known.file_or_dir)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("judge") or config.getini("judge"):
        from judge.api.pytest_collection.collectors import Collection

        config.pluginmanager.register(Collection(config), "judge-collection")
