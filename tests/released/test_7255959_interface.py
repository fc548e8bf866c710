"""The commands, `judge.__all__` and the pytest plugin's options, as commit 7255959 had them."""

import dataclasses
import inspect
import json
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import Future
from operator import attrgetter
from pathlib import Path

import click
import pytest

import judge
from tests.released.test_interface import command
from tests.workspaces import DOUBLE, environment

RELEASE = Path(__file__).parent / "7255959"
COMMANDS = json.loads((RELEASE / "commands.json").read_text())
SOLVED = DOUBLE | {"solutions/double/right.py": "def twice(n): return 2 * n"}


def pair_up(name):
    """Pair each released parameter of a command with the present one.

    An argument is known by its position, and an option by each of its spellings.
    """
    params = command(name).params
    arguments = (param for param in params if isinstance(param, click.Argument))
    options = {spelling: param for param in params for spelling in param.opts}
    for released in COMMANDS[name]:
        if "argument" in released:
            yield released, next(arguments)
        else:
            yield from ((released, options[spelling]) for spelling in released["spellings"])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_parameters_and_needs_no_more(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    Path("folder").mkdir()
    pairs = list(pair_up(name))
    for released, param in pairs:
        present = param.to_info_dict()
        assert present.get("is_flag", False) == released.get("flag", False), released
        assert released.get("required") or present["default"] == released["default"], released
        assert param.multiple or param.nargs == -1 or not released.get("repeats"), released
        for word in released.get("takes", ()):
            param.type.convert(word, param, None)  # Raises BadParameter if it is refused.
    required = {param.name for param in command(name).params if param.required}
    assert required <= {param.name for released, param in pairs if released.get("required")}


@pytest.mark.parametrize("line", ["-h", "--help", "run -h", "run --help", "--version"])
def test_help_and_the_version_are_printed(workspace, line):
    done = workspace.judge(*line.split())
    assert done.returncode == 0
    assert (f"judge {judge.__version__}" if line == "--version" else "Usage:") in done.stdout


@pytest.mark.parametrize(
    ("formats", "reports"),
    [
        ("csv", ["results.csv"]),
        ("all", ["report.html", "junit.xml", "summary.md"]),
        ("html,junit,md", ["report.html", "junit.xml", "summary.md"]),
        ("feedback", ["feedback/ada_quill.html", "feedback/ida_lund.html"]),
    ],
)
def test_a_format_writes_its_reports(workspace, formats, reports):
    shutil.copy(RELEASE / "journal/run.jsonl", workspace.root)
    assert workspace.judge("report", ".", "--format", formats).returncode == 0
    assert [name for name in reports if not (workspace.root / name).is_file()] == []


@pytest.mark.parametrize(
    ("files", "line", "exit_code"),
    [
        ({}, "run", 0),
        ({"solutions/double/wrong.py": "twice = abs"}, "run", 1),
        ({"solutions/double/wrong.py": "twice = abs"}, "run --exit-zero", 0),
        ({"problems/broken.yaml": "tilte: Broken"}, "run", 2),
        ({}, "run --no-such-option", 2),
        ({"solutions/double/notes.unknown": ""}, "run --strict", 3),
    ],
)
def test_the_exit_codes_mean_the_same(workspace, files, line, exit_code):
    assert workspace.write(SOLVED | files).judge(*line.split()).returncode == exit_code


class Released:
    """The released signatures. Those of `run` add to the ones in `test_interface.py`."""

    def run(root=None, targets=(), *, isolation=None, sanitize=False): ...

    class Problem:
        def __init__(
            self,
            spec,
            cases,
            *,
            name="problem",
            reference=None,
            reference_language="python",
            programs=None,
        ): ...

        @classmethod
        def load(cls, root, problem_id): ...

    class Engine:
        def __init__(
            self, *, jobs=None, sandbox="auto", time_scale=1.0, isolation=None, scheduler=None
        ): ...

        def judge(self, problem, source, language="python", *, fail_fast=False): ...

        def submit(self, problem, source, language="python", *, fail_fast=False): ...

        def close(self): ...

    class RunResult:
        def __init__(self, results, summary, exit_code, errors, warnings): ...

    class SolutionResult:
        def __init__(self, verdict, passed, total, score, cases): ...

    class CaseResult:
        def __init__(
            self,
            problem,
            solution,
            language,
            case,
            verdict,
            time_ms,
            cpu_ms,
            wall_ms,
            memory_mb,
            expected,
            actual,
            message,
            cached,
            spread_ms,
            other_verdicts,
            worker,
            complete,
            score,
            score_multiplier,
            *,
            printed,
            traceback,
            conversation,
        ): ...


NAMES = ["CaseResult", "Engine", "Problem", "RunResult", "SolutionResult", "run"]
METHODS = ["Problem.load", "Engine.judge", "Engine.submit", "Engine.close"]


def test_the_public_names_stay():
    assert set(judge.__all__) >= {*NAMES, "__version__"}


@pytest.mark.parametrize("name", NAMES + METHODS)
def test_a_signature_takes_the_calls_that_it_took(name):
    released, present = (
        inspect.signature(attrgetter(name)(owner)).parameters for owner in (Released, judge)
    )
    positional = [key for key, param in released.items() if param.kind is not param.KEYWORD_ONLY]
    assert list(present)[: len(positional)] == positional
    for key, param in released.items():
        assert present[key].kind in (param.kind, param.POSITIONAL_OR_KEYWORD), key
        assert param.default is param.empty or present[key].default == param.default, key
    required = {key for key, param in present.items() if param.default is param.empty}
    assert required <= released.keys()


def test_an_engines_results_keep_their_attributes():
    spec = {"function": {"name": "twice", "params": {"n": "int"}, "returns": "int"}}
    cases = {"small": [{"args": [2], "expected": 4}, {"args": [3]}]}
    problem = judge.Problem(spec, cases, name="double", reference="twice = lambda n: 2 * n")
    source = "def twice(n):\n    print('thinking')\n    return n * n"
    with judge.Engine(jobs=1) as engine:
        future = engine.submit(pickle.loads(pickle.dumps(problem)), source)
    assert isinstance(future, Future)
    result = pickle.loads(pickle.dumps(future.result()))
    assert isinstance(result, judge.SolutionResult)
    assert (result.verdict, result.passed, result.total, result.score) == ("WA", 1, 2, 50.0)
    assert [type(case) for case in result.cases] == [judge.CaseResult] * 2
    wrong = dataclasses.asdict(result.cases[1])
    released = {
        "problem": "double",
        "language": "python",
        "case": "small/1",
        "verdict": "WA",
        "expected": "6",
        "actual": "9",
        "printed": "thinking\n",
        "cached": False,
        **dict.fromkeys(["other_verdicts", "worker", "traceback", "conversation"], ""),
        **dict.fromkeys(["spread_ms", "score", "score_multiplier"]),
        "complete": True,
    }
    assert {key: wrong[key] for key in released} == released
    assert {type(wrong[key]) for key in ("time_ms", "cpu_ms", "wall_ms", "memory_mb")} == {float}
    assert {type(wrong[key]) for key in ("solution", "message")} == {str}


def test_an_engine_takes_loaded_problems_and_programs_and_raises_the_same_errors(workspace):
    loaded = judge.Problem.load(workspace.write(DOUBLE).root, "double")
    checked = judge.Problem(
        {"compare": {"checker": "accept.py"}},
        [{"input": "", "expected": "anything"}],
        programs={"accept.py": "raise SystemExit(42)"},
    )
    with judge.Engine(jobs=1) as engine:
        assert engine.judge(loaded, "twice = lambda n: 2 * n").passed == 3
        assert engine.judge(checked, "print()").cases[0].case == "cases/0"
        assert engine.judge(checked, "print()").verdict == "AC"
        with pytest.raises(ValueError):
            engine.judge(loaded, "", "no such language")
    with pytest.raises(RuntimeError):
        engine.judge(loaded, "")
    with pytest.raises(ValueError):
        judge.Problem({"tilte": "Broken"}, [{"input": "", "expected": ""}])
    with pytest.raises(ValueError):
        judge.Engine(jobs=0)
    with pytest.raises(ValueError):
        judge.run(workspace.root, "no_such_problem")


def test_the_data_frames_keep_their_columns_and_dtypes(workspace):
    run = judge.run(workspace.write(SOLVED).root, jobs=1)
    assert isinstance(run, judge.RunResult)
    assert (run.exit_code, run.errors, type(run.warnings)) == (0, [], list)
    for name, released in json.loads((RELEASE / "dtypes.json").read_text()).items():
        present = [(column, str(dtype)) for column, dtype in getattr(run, name).dtypes.items()]
        assert present[: len(released)] == list(released.items())


@pytest.mark.parametrize(
    "options",
    [
        "--judge --judge-time-scale 1.5 --judge-sandbox off --judge-isolation solution",
        "-o judge=true --judge-sandbox auto --judge-isolation case",
    ],
)
def test_the_pytest_plugin_keeps_its_options_and_its_tests_names(workspace, options):
    workspace.write(SOLVED | {"solutions/double/wrong_answer/same.py": "twice = abs"})
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-rA", *options.split()],
        cwd=workspace.root,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PASSED solutions/double/right.py::small/one" in done.stdout
    assert "PASSED solutions/double/wrong_answer/same.py::expects_WA" in done.stdout


def test_the_pytest_plugin_keeps_its_defaults(pytestconfig):
    """This run of pytest has loaded the plugin, and gives it no option."""
    defaults = {
        "--judge": False,
        "--judge-time-scale": 1.0,
        "--judge-sandbox": "auto",
        "--judge-isolation": None,
    }
    assert {option: pytestconfig.getoption(option) for option in defaults} == defaults
    assert pytestconfig.getini("judge") is False
