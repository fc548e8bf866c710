"""`pytest --judge`, in a real pytest."""

import subprocess
import sys
from importlib.machinery import SourceFileLoader
from importlib.metadata import entry_points
from xml.etree import ElementTree

import pytest

import judge.engine.worker
from tests.workspaces import DOUBLE, Workspace, environment

# It could write this only if pytest imported it.
IMPORTED = "open('imported', 'w')"
FILES = DOUBLE | {
    "problems/double.yaml": """
        function: {name: twice, params: {n: int}, returns: int}
        groups: {secret: {hidden: true, answers: reference, points: 70}, small: {points: 30}}
        expectations: {partial.py: {score: 30}}
        """,
    "testcases/double/secret.yaml": "- args: [432100]",
    "solutions/double/reference.py": "twice = lambda n: 2 * n",
    "solutions/double/partial.py": "twice = lambda n: 2 * n % 10",
    "solutions/double/square.py": "def twice(n):\n    print('##[x]', n)\n    return n * n % 99",
    "solutions/double/absent.js": "",
    "solutions/double/wrong_answer/right.py": "twice = lambda n: 2 * n",
    "solutions/double/rejected/conftest.py": IMPORTED,
    "solutions/double/rejected/test_it.py": IMPORTED,
    "solutions/double/samples/broken.py": "(",
    "solutions/doubel/a.py": "",
}
CASES = ("secret/0", "small/one", "small/two", "small/three")


def run(workspace, *arguments):
    # Other plugins would take most of each run's time.
    env = environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", NODE="absent", GITHUB_ACTIONS="true")
    (plugin,) = entry_points(group="pytest11", name="judge")
    command = [sys.executable, "-m", "pytest", "-p", plugin.value, "-v", *arguments]
    done = subprocess.run(command, cwd=workspace.root, env=env, capture_output=True, text=True)
    lines = (it.split() for it in done.stdout.splitlines() if it.startswith("solutions/"))
    done.outcomes = {it[0].split("/", 2)[2]: it[1] for it in lines if "::" in it[0] and it[1:]}
    return done


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("workspace")).write(FILES)
    return workspace, run(workspace, "--judge")


def test_the_tests_and_their_outcomes(judged):
    workspace, done = judged
    assert done.outcomes == {
        **{f"absent.js::{case}": "SKIPPED" for case in CASES},
        **{f"reference.py::{case}": "PASSED" for case in CASES},
        **{f"square.py::{case}": "PASSED" if "two" in case else "FAILED" for case in CASES},
        "partial.py::expects_a_score_of_30": "PASSED",
        "wrong_answer/right.py::expects_WA": "FAILED",
        "rejected/conftest.py::expects_rejected": "PASSED",
        "rejected/test_it.py::expects_rejected": "PASSED",
        "samples/broken.py::expects_any": "PASSED",
    }
    assert done.returncode == 1
    assert "solutions/doubel: not used: the folder matches no problem" in done.stdout
    assert not (workspace.root / "imported").exists()


def test_a_failure_shows_what_the_console_does(judged):
    workspace, done = judged
    env = {"GITHUB_ACTIONS": "true", "NODE": "absent"}
    console = workspace.judge("run", "double", "--verbose", env=env)
    blocks = [it for it in console.stdout.split("\n\n") if it.startswith(("WA ", "UNEXPECTED "))]
    assert [block in done.stdout for block in blocks] == [True] * 4
    assert "printed | ##\\[x] 3" in done.stdout
    assert "432100" not in done.stdout


def test_the_last_failures_run_again_and_stop_at_the_first(judged):
    assert run(judged[0], "--judge", "--lf", "-x").outcomes == {"square.py::secret/0": "FAILED"}


def test_a_setting_a_spec_as_the_path_and_several_processes(workspace):
    workspace.write(FILES | {"pytest.ini": "[pytest]\njudge = true"})
    options = ("-p", "xdist.plugin", "-n2", "--junitxml=j.xml", "-k", "square and small")
    assert run(workspace, "problems/double.yaml", *options).returncode == 1
    tests = ElementTree.parse(workspace.root / "j.xml").iter("testcase")
    assert {it.get("name"): "expected 6, got 9" in "".join(it.itertext()) for it in tests} == {
        "small/one": False,
        "small/two": False,
        "small/three": True,
    }


def test_faults_in_specs_are_collection_errors_whatever_testpaths_says(workspace):
    files = {
        "problems/double.yaml": "limits: {time: soon}",
        "problems/unsolved.yaml": "titel: x",
        "pytest.ini": "[pytest]\ntestpaths = tests",
        "tests/test_own.py": "def test_own(): pass",
    }
    done = run(workspace.write(FILES | files), "--judge")
    assert done.returncode == pytest.ExitCode.INTERRUPTED
    assert "problems/double.yaml:1: cannot read 'soon'" in done.stdout
    assert "problems/unsolved.yaml:1: the spec has an unknown key" in done.stdout
    assert "collected 1 item / 2 errors" in done.stdout


def test_one_test_by_its_id_and_a_reference_that_fails(workspace):
    workspace.write(FILES | {"solutions/double/reference.py": "twice = lambda n: 1 // 0"})
    paths = ("solutions/double/partial.py", "solutions/double/square.py::small/two")
    done = run(workspace, "--judge", *paths)
    assert list(done.outcomes.values()) == ["ERROR", "PASSED"]
    assert "secret.yaml:1: the reference reference.py gets RE on secret/0" in done.stdout


def test_a_file_of_a_solution_that_is_a_folder_stands_for_it(workspace):
    files = {
        "problems/p.yaml": "entry: main.py",
        "testcases/p/a.yaml": "- {input: '', expected: '1'}",
        "solutions/p/ann/main.py": "import own.part",
        "solutions/p/ann/own/part.py": "print(1)",
        "solutions/p/bob/main.py": "",
    }
    done = run(workspace.write(files), "--judge", "solutions/p/ann/own/part.py")
    assert done.outcomes == {"ann::a/0": "PASSED"}, done.stdout + done.stderr


def test_a_solution_that_is_one_test_may_share_a_process(workspace):
    # It is right only on a process's first case and after the cases before it.
    source = "seen = []\ntwice = lambda n: seen.append(n) or 2 * len(seen)"
    workspace.write(DOUBLE | {"solutions/double/wrong_answer/counts.py": source})
    done = run(workspace, "--judge", "--judge-isolation=solution", "-p", "xdist.plugin", "-n1")
    assert done.returncode == pytest.ExitCode.TESTS_FAILED, done.stdout


def test_a_conftest_among_the_solutions_is_not_run_for_being_near_a_path(judged):
    workspace, _ = judged
    done = run(workspace, "--judge", "solutions/double/rejected/test_it.py")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "pytest would run it unconfined" in done.stderr
    assert not (workspace.root / "imported").exists()


def test_without_the_option_it_does_nothing(workspace):
    own = """
        import sys
        def test_own():
            ours = {it for it in sys.modules if it.startswith(("judge", "yaml", "click"))}
            assert ours == {"judge", "judge.api", "judge.api.pytest_plugin"}
        """
    done = run(workspace.write(DOUBLE | {"solutions/double/a.py": "", "test_own.py": own}))
    assert (done.returncode, "collected 1 item\n" in done.stdout) == (0, True), done.stdout


def test_pytest_does_not_rewrite_the_judges_modules(pytestconfig):
    """It would parse them in several threads at once, which Python 3.11 cannot do safely."""
    assert pytestconfig.getoption("assertmode") == "rewrite"
    assert type(judge.engine.worker.__loader__) is SourceFileLoader
