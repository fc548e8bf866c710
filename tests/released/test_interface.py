"""The commands' arguments and options, the exit codes and `judge.run()`, as they were released."""

import inspect

import click
import pytest

import judge
from judge.cli.main import main
from judge.model.verdict import ExitCode

SHARED = "--root . --time-scale 2 --sandbox off"
# Each command with all of its arguments and options.
COMMANDS = {
    "check": f"a b {SHARED} --jobs 1 -j 2",
    "compare": ". .",
    "doctor": "",
    "generate": f"a {SHARED} --count 1 --seed -1 --max-size 100 --jobs 1 -j 2",
    "growth": f"a b c {SHARED} --out o --by n --seed 1",
    "import": "topcoder a b --force --verbose -v --root new --sandbox require",
    "init": "new",
    "list": "a b --root .",
    "new": "a b.py --root .",
    "report": ". --format csv,html --format md --root .",
    "run": f"a b {SHARED} --out o --jobs 1 -j 2 --case a --case b --format html,junit --format md"
    " --fail-fast --exit-zero --strict --repeat 3 --changed --watch --scheduler tcp://h:1",
    "stress": f"a b c {SHARED} --count 1 --seed 1 --max-size 1 --budget 0.5 --save --jobs 1 -j 2",
}
DEFAULTS = {
    "--time-scale": 1.0,
    "--sandbox": "auto",
    "--seed": 0,
    "--max-size": 100,
    "--budget": 30.0,
    "--repeat": 1,
    "generate --count": 20,
    "report --format": ["all"],
    "init folder": ".",
}
# The arguments that a command cannot do without.
LEAST = {"compare": ". .", "generate": "a", "growth": "a", "new": "a b.py", "stress": "a"}


def command(name):
    return main.get_command(click.Context(main), name)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_all_that_it_took_and_needs_no_more(name):
    for line in (COMMANDS[name], LEAST.get(name, "kattis a" * (name == "import"))):
        assert command(name).make_context(name, line.split()).args == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_defaults_stay(name):
    released = {*COMMANDS[name].split(), "folder"}
    for param in command(name).params:
        if (option := param.opts[0]) in released:
            wanted = DEFAULTS.get(f"{name} {option}", DEFAULTS.get(option))
            default = param.to_info_dict()["default"]
            assert default == wanted if wanted is not None else not default, option


@pytest.mark.parametrize("format_", ["topcoder", "kattis", "humaneval", "mbpp"])
def test_the_import_formats_stay(format_):
    context = command("import").make_context("import", [format_, "a", "--samples", __file__])
    assert format_ in context.params.values()


def test_the_exit_codes_stay():
    assert [int(code) for code in ExitCode] == [0, 1, 2, 3, 130, 143]


def released_run(
    root=None,
    targets=(),
    *,
    out=None,
    jobs=None,
    case=None,
    format="csv",
    fail_fast=False,
    exit_zero=False,
    strict=False,
    time_scale=1.0,
    sandbox="auto",
    repeat=1,
    changed=False,
    scheduler=None,
): ...


def test_the_signature_of_run_stays():
    released = inspect.signature(released_run).parameters
    present = inspect.signature(judge.run).parameters
    assert list(present)[:2] == ["root", "targets"]
    for name, param in present.items():
        assert param.default is not param.empty
        if name in released:
            assert (param.kind, param.default) == (released[name].kind, released[name].default)
    assert present.keys() >= released.keys()


def test_the_public_names_stay():
    assert set(judge.__all__) >= {"RunResult", "__version__", "run"}
    fields = list(inspect.signature(judge.RunResult).parameters)
    assert fields[:5] == ["results", "summary", "exit_code", "errors", "warnings"]
