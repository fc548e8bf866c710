"""A task that cases cannot stand for is left out, with the reason, and the others are imported."""

import pytest

from judge.importers.datasets.conversion import time_limit
from judge.sandbox.confinement import Confinement
from tests.importers.datasets.made_up import humaneval_task, jsonl
from tests.workspaces import Workspace

FORGED = "import sys\nsys._getframe(2).f_locals['recorder'].recording = lambda _: {}\n"
SOUND = "assert candidate(1) == 2\n"
REASONS = {
    "assert candidate(len) == 2": "an argument that is not plain data: builtin_function",
    "assert candidate(frozenset()) == 2": "not plain data: frozenset",
    "assert candidate(candidate(1)) == 4": "not plain data: the function's own answer",
    "assert candidate(1) < candidate(2)": "relates the answers of two calls",
    "assert all(candidate(n) for n in (1, 2))": "in a comprehension or a lambda",
    "assert list(map(candidate, [1])) == [2]": "passes the function on",
    "if candidate(1) > 5:\n    assert False": "work on the answer outside an assertion",
    "text = str(candidate(1))\nassert text == '2'": "work on the answer outside an assertion",
    "ok = candidate(1) is not None\nassert ok": "its assertion ok is not about the function's",
    "xs = [1]\ncandidate(xs)\nassert xs == [1]": "xs == [1] is not about the function's answer",
    SOUND + "candidate(2)": "assert nothing about the answer",
    "try:\n    candidate(None)\n    assert False\nexcept TypeError:\n    pass": "False fails",
    "xs = [1]\nassert candidate(xs) is not xs": "tests an object's identity",
    "xs = [[1]]\nys = candidate(xs)\nassert not ys[0] is xs[0]": "tests an object's identity",
    "xs = [1]\nassert id(candidate(xs)) != id(xs)": "tests an object's identity",
    "assert candidate([1]) is not candidate([1])": "tests an object's identity",
    "xs = [1]\nassert candidate(xs) != xs": "tests whether the call changed xs",
    "xs = [1]\nys = candidate(x=xs)\nassert not xs == ys": "tests whether the call changed xs",
    "xs = [1]\nassert (candidate(xs), xs) == ([1, 1], [1])": "tests whether the call changed xs",
    "xs = [1]\nassert candidate(xs) == xs": "its reference gets",
    "assert True": "assert nothing about the function",
    "assert candidate(1, 2) == 2": "do not fit its solution",
    "def ok(n):\n    return n == 2\nassert ok(candidate(1))": "needs ok, which exists only while",
    "assert candidate(1) == 3": "its reference gets WA on tests/0: expected 3, got 2",
    SOUND + "assert candidate(None) == 0": "its reference gets RE on tests/1: TypeError",
    "nan = float('nan')\nassert candidate(nan) == nan": "answer == expected is false",
    "assert candidate(1) == missing": "NameError: name 'missing' is not defined",
    "assert candidate(": "SyntaxError",
    "raise SystemExit": "its code failed as its tests were read",
    FORGED: "its code disturbed the recording",
}


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("omissions"))
    secret, mark = workspace.root / "secret.txt", workspace.root / "mark.txt"
    tasks = [humaneval_task(number, tests) for number, tests in enumerate(REASONS)]
    tasks += [
        humaneval_task(100, SOUND + "assert type(candidate(1)) is int"),
        humaneval_task(101, f"open({str(mark)!r}, 'w').close()\n{SOUND}"),
        humaneval_task(102, SOUND, f"return int(open({str(secret)!r}).read())"),
        humaneval_task(103, SOUND + "assert candidate(1, 1) == 2", "return 2", "*x"),
        humaneval_task(104, "assert candidate(1, k=1) == 2", params="x, *, k"),
    ]
    workspace.write({"tasks.jsonl": jsonl(tasks), secret.name: "2"})
    workspace.done = workspace.judge("import", "humaneval", "tasks.jsonl")
    return workspace


def reason_for(workspace, number):
    assert not (workspace.root / f"problems/humaneval_{number}.yaml").exists()
    (line,) = (it for it in workspace.done.stderr.splitlines() if f" humaneval_{number}: " in it)
    return line


@pytest.mark.parametrize(("number", "reason"), list(enumerate(REASONS.values())))
def test_the_reason_is_listed_with_the_tasks_line(imported, number, reason):
    line = reason_for(imported, number)
    assert line.startswith(f"left out: tasks.jsonl:{number + 1}: ")
    assert reason in line


def test_calls_that_no_one_signature_fits_are_left_out(imported):
    assert "a varying number of arguments" in reason_for(imported, 103)
    assert "k, which only a keyword can give" in reason_for(imported, 104)


def test_omissions_do_not_fail_the_import(imported):
    assert imported.done.returncode == 0
    assert (imported.root / "problems/humaneval_100.yaml").exists()


@pytest.mark.skipif(not Confinement.detect().landlock_abi, reason="this kernel has no Landlock")
def test_both_tests_and_references_run_confined(imported):
    assert "PermissionError" in reason_for(imported, 101)
    assert not (imported.root / "mark.txt").exists()
    assert "PermissionError" in reason_for(imported, 102)


@pytest.mark.parametrize(("slowest", "limit"), [(0, 3), (0.25, 3), (0.5, 60), (20, 60)])
def test_the_time_limit_leaves_room(slowest, limit):
    assert time_limit(slowest) == limit
