"""A problem whose cases are test files, from its spec to its reports."""

import json
import subprocess
import sys
import time

import pytest

import judge
from tests.workspaces import Workspace

CAPTURED = {"capture_output": True, "text": True}
BASIC = """
    import pytest
    from calc import half

    @pytest.mark.parametrize(("n", "result"), [(2, 1), (4, 2), (6, 3)])
    def test_half(n, result):
        assert half(n) == result

    @pytest.mark.skip
    def test_later(): assert False

    @pytest.mark.xfail
    def test_known(): assert False
    """
SECRET = """
    import pytest
    from calc import half

    @pytest.mark.parametrize("n", [8642])
    def test_large(n):
        assert half(n) == 4321, "a secret remark"
    """
ONLY_ON_4 = "import os, time\ndef half(n):\n    if n in (4, 8642):\n        {}\n    return n // 2"
FAILURES = {
    "wrong": ("print('hm', n); return 5", "WA", "assert 5 == 2"),
    "raises": ("1 / 0", "RE", "ZeroDivisionError: division by zero (raises.py:4)"),
    "crashes": ("os.abort()", "RE", "was killed by SIGABRT"),
    "spins": (
        "while time.process_time() < 20: pass",
        "TLE",
        "used more than 300ms of CPU time (spins.py:4)",
    ),
    "sleeps": ("time.sleep(20)", "TLE", "was still not done"),
    "swells": ("return len(b'x' * 2**27)", "MLE", "used more than the limit of 64MB"),
    "floods": ("print('x' * 2**21)", "OLE", "sent the tests more than the limit of 1MB"),
}
FILES = {
    "problems/calc.yaml": """
        tests: {}
        limits: {time: 300ms, memory: 64MB, output: 1MB}
        entry: main.py
        groups: {test_secret: {hidden: true}}
        """,
    "testcases/calc/test_basic.py": BASIC,
    "testcases/calc/test_secret.py": SECRET,
    "solutions/calc/right.py": "half = lambda n: n // 2",
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    others = {
        "solutions/calc/folder/main.py": "from parts import half",
        "solutions/calc/folder/parts.py": "def half(n):\n    return n // (n - 4) * 0 + n // 2",
        "solutions/calc/no_import.py": "# A comment.\nimport nowhere",
        "solutions/calc/no_name.py": "third = 1",
        "solutions/calc/no_syntax.py": "def half(",
        **{f"solutions/calc/{name}.py": ONLY_ON_4.format(FAILURES[name][0]) for name in FAILURES},
    }
    workspace = Workspace(tmp_path_factory.mktemp("tests")).write(FILES | others)
    workspace.output = workspace.judge("run", "--format", "all", "--verbose").stdout
    return workspace


def rows_of(workspace, solution):
    return [row for row in workspace.rows() if row["solution"] == solution]


def test_each_test_that_can_fail_is_a_case_with_its_own_measurements(judged):
    rows = rows_of(judged, "right.py")
    assert [(row["case"], row["verdict"]) for row in rows] == [
        ("test_basic/test_half[2-1]", "AC"),
        ("test_basic/test_half[4-2]", "AC"),
        ("test_basic/test_half[6-3]", "AC"),
        ("test_secret/test_large[0]", "AC"),
    ]
    assert all(float(row["cpu_ms"]) > 0 and float(row["memory_mb"]) < 10 for row in rows)


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_costs_only_its_own_test(judged, name):
    _, verdict, message = FAILURES[name]
    rows = rows_of(judged, f"{name}.py")
    assert [row["verdict"] for row in rows] == ["AC", verdict, "AC", verdict]
    assert rows[1]["message"].startswith(message)


@pytest.mark.parametrize(
    ("name", "verdict", "message"),
    [
        ("no_import", "RE", "(no_import.py:2)"),
        ("no_name", "CE", "cannot import name 'half'"),
        ("no_syntax", "CE", "SyntaxError"),
    ],
)
def test_a_solution_that_does_not_import_fails_every_test(judged, name, verdict, message):
    rows = rows_of(judged, f"{name}.py")
    assert [row["verdict"] for row in rows] == [verdict] * 4
    assert message in rows[0]["message"]


def test_a_folder_is_imported_and_its_errors_name_their_files(judged):
    rows = rows_of(judged, "folder")
    assert [row["verdict"] for row in rows] == ["AC", "RE", "AC", "AC"]
    assert rows[1]["message"].endswith("(folder/parts.py:2)")


def test_a_visible_failure_is_explained_and_a_hidden_one_shows_nowhere(judged):
    assert all(text in judged.output for text in ("assert half(n) == result", "n = 4", "hm 4"))
    texts = [judged.output, *(path.read_text() for path in (judged.root / "reports").iterdir())]
    assert "judge-scratch" not in judged.output
    for secret in ("half(n) == 4321", "a secret remark", "hm 8642", "n = 8642"):
        assert not any(secret in text for text in texts)


def test_a_test_passes_though_the_solution_uses_no_cpu_time_in_it(workspace, monkeypatch):
    before, after = 0.001, 0.009
    assert before + (after - before) > after
    clock, is_read = time.clock_gettime, set()

    def process_clock(number):  # A process's clock has a negative number.
        reading = clock(number) if number >= 0 else after if number in is_read else before
        is_read.add(number)
        return reading

    monkeypatch.setattr(time, "clock_gettime", process_clock)
    monkeypatch.setattr("judge.engine.kinds.pytest_session._SAMPLE_SECONDS", 60)
    workspace.write(
        {
            "problems/calc.yaml": "tests: {}",
            "testcases/calc/test_it.py": "import calc\ndef test_a(): pass\ndef test_b(): pass",
            "solutions/calc/right.py": "pass",
        }
    )
    assert list(judge.run(workspace.root, jobs=1).results.verdict) == ["AC", "AC"]


def test_case_changed_check_time_and_the_pytest_plugin_work(workspace):
    workspace.write(FILES | {"solutions/calc/same.py": "half = lambda n: n >> 1"})
    run = judge.run(workspace.root, case=["test_basic/test_half[4-2]"])
    assert list(run.results.verdict) == ["AC", "AC"]
    assert list(judge.run(workspace.root, changed=True).results.cached).count(True) == 2
    workspace.write({"testcases/calc/conftest.py": ""})
    assert not judge.run(workspace.root, changed=True).results.cached.any()
    assert workspace.judge("check").returncode == 0
    assert workspace.judge("time", "--budget", "0").returncode == 0
    plugin = [sys.executable, "-m", "pytest", "--judge", "-q", "-k", "right"]
    assert "4 passed" in subprocess.run(plugin, cwd=workspace.root, **CAPTURED).stdout
    assert "the problem's cases are tests" in workspace.judge("stress", "calc").stderr


def test_timing_keeps_tests_that_depend_on_each_other_in_one_session(workspace):
    tests = """
        import pytest
        from calc import count

        @pytest.mark.parametrize("calls", range(1, 10))
        def test_count(calls): assert count() == calls
        """
    workspace.write(
        {
            "problems/calc.yaml": "tests: {}",
            "testcases/calc/test_count.py": tests,
            "solutions/calc/right.py": "import itertools\ncount = itertools.count(1).__next__",
        }
    )
    done = workspace.judge("time", "--budget", "0")
    assert "fastest" in done.stdout, done.output


def test_gradescopes_weights_and_visibility(workspace):
    tests = """
        import unittest
        from gradescope_utils.autograder_utils.decorators import visibility, weight
        from calc import half

        class Half(unittest.TestCase):
            @weight(1)
            def test_two(self): self.assertEqual(half(2), 1)
            @weight(4)
            @visibility("after_due_date")
            def test_four(self): self.assertEqual(half(4), 2)
            def test_free(self): self.assertEqual(half(6), 3)
        """
    workspace.write(
        {
            "problems/calc.yaml": "tests: {}",
            "testcases/calc/test_half.py": tests,
            "solutions/calc/one.py": "half = lambda n: 1",
            "solutions/calc/two.py": "half = lambda n: 2",
        }
    )
    run = judge.run(workspace.root)
    assert (list(run.summary.score), set(run.summary.max_score)) == ([1, 4], {5})
    assert run.results.message[0] == "wrong answer on a hidden case"
    workspace.judge("run", "solutions/calc/two.py", "--format", "gradescope")
    tests = json.loads((workspace.root / "reports/results.json").read_text())["tests"]
    assert [(test["score"], test["max_score"], test["visibility"]) for test in tests] == [
        (4, 4, "after_due_date"),
        (0, 0, "visible"),
        (0, 1, "visible"),
    ]


def test_gradescopes_partial_credit_and_hidden_errors():
    tests = """
import unittest
from gradescope_utils.autograder_utils.decorators import hide_errors, partial_credit
from calc import right

class Marks(unittest.TestCase):
    @partial_credit(10)
    def test_a(self, set_score=None): set_score(right(4))
    @partial_credit(10)
    def test_b(self, set_score=None): set_score(right(0))
    @hide_errors()
    def test_c(self): self.assertEqual(right(1), 777)
"""
    problem = judge.Problem({"tests": {"module": "calc"}}, {"test_marks.py": tests})
    with judge.Engine(jobs=1) as engine:
        result = engine.judge(problem, "right = lambda n: n")
    assert result.score == 4
    assert [case.message for case in result.cases] == [
        "",
        "the test gave none of its 10 points",
        "wrong answer on a hidden case",
    ]


def test_a_test_that_needs_one_process_says_so_and_the_reports_warn_of_it(workspace):
    tests = """
        from unittest import mock
        from dice import Die, roll

        def test_patch():
            with mock.patch("random.randint", return_value=7):
                assert roll() == 7

        def test_subclass():
            class Loaded(Die): pass
        """
    solution = "import random\nroll = lambda: random.randint(1, 6)\nclass Die: pass"
    workspace.write(
        {
            "problems/dice.yaml": "tests: {}",
            "testcases/dice/test_dice.py": tests,
            "solutions/dice/a.py": solution,
        }
    )
    assert all(
        "set 'process: shared'" in text for text in judge.run(workspace.root).results.message
    )
    run = workspace.write({"problems/dice.yaml": "tests: {process: shared}"}).judge("run")
    assert run.returncode == 0 and "a solution can fool its tests" in run.stdout


def test_a_misspelt_import_and_a_new_process_are_explained(workspace):
    files = {
        "problems/calc.yaml": "tests: {}\nentry: main.py",
        "testcases/calc/test_a.py": "import calc, parts\nimport nmupy\ndef test_a(): pass",
        "testcases/calc/test_b.py": "import subprocess\ndef test_b(): subprocess.run('true')",
        "solutions/calc/folder/main.py": "",
        "solutions/calc/folder/parts.py": "",
    }
    warnings = workspace.write(files).judge("run").stderr
    assert "testcases/calc/test_a.py:2" in warnings and "'nmupy' is not installed" in warnings
    assert "'parts'" not in warnings
    misspelt, started = (row["message"] for row in workspace.rows())
    assert misspelt.endswith("and the solution does not have it (test_a.py:2)")
    assert started.endswith("use runpy")


@pytest.mark.parametrize(
    ("spec", "tests", "error"),
    [
        ({}, "\ndef test_a(:", "test_a.py:2: .*cannot be collected: SyntaxError"),
        ({}, "import problem\nfor n in problem.SIZES: pass", "test_a.py:2: .*must not depend on"),
        ({}, "import os; os._exit(0)", "test_a.py: .*their process ended"),
        ({"tests": {"module": "a-b"}}, "", "is not a module's name"),
        ({"isolation": "solution"}, "def test_a(): pass", "already run in one session"),
        (
            {"tests": {"process": "shared"}, "groups": {"test_a": {"hidden": True}}},
            "def test_a(): pass",
            "test_a/test_a is hidden, but a solution",
        ),
    ],
)
def test_a_bad_problem_is_an_error_with_its_place(spec, tests, error):
    with pytest.raises(ValueError, match=error):
        judge.Problem({"tests": {}} | spec, {"test_a.py": tests})
