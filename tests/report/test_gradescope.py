"""`results.json`, as Gradescope's specification describes it."""

import json
from dataclasses import replace

import pytest

from judge.model.diagnostic import InputError
from judge.model.problem import Aggregate, Group
from judge.report.folder import ReportFolder
from tests.importers.submissions.made_up import COURSE
from tests.report.journals import joined, journal_of


def written(folder, journal):
    [path] = ReportFolder(folder).write(journal, ["gradescope"])
    return json.loads(path.read_text())


def scores(results):
    return [(test["score"], test["max_score"], test["status"]) for test in results["tests"]]


def test_a_failure_is_explained_unless_it_is_hidden(workspace):
    solution = "def digit_sum(n):\n    print('<b>', n)\n    return n\n"
    workspace.write(COURSE | {"solutions/hw1/student.py": solution, "results/stdout": ""})
    for _ in range(2):  # The second run must know the first one's file.
        done = workspace.judge("run", "--format", "gradescope", "--out", "results", "--exit-zero")
        assert done.returncode == 0, done.output
    text = (workspace.root / "results/results.json").read_text()
    results = json.loads(text)
    shown, hidden = results["tests"]
    assert (results["score"], results["test_output_format"]) == (0, "text")
    assert (shown["max_score"], shown["visibility"]) == (8, "visible")
    assert "expected 10, got 1234" in shown["output"] and "printed:\n<b> 1234" in shown["output"]
    assert hidden == {
        "name": "secret: hidden case 1",
        "status": "failed",
        "score": 0,
        "max_score": 12,
        "visibility": "after_published",
        "output": "wrong answer",
    }
    assert "905317" not in text and "below_zero" not in text


def test_no_visible_test_tells_how_a_hidden_one_went(workspace):
    top = """
from gradescope_utils.autograder_utils.decorators import visibility, weight
from p import f
"""
    tests = """
@weight(1)
def test_open(): assert f(1) == 1
@weight(3)
@visibility("after_due_date")
def test_below_zero(): assert f(-905317) == 905317
"""
    workspace.write(
        {
            "problems/p.yaml": """
                tests: {}
                groups: {test_all: {points: 6}, test_later: {points: 2, requires: [test_sum]}}
                """,
            "testcases/p/test_all.py": top + tests,
            "testcases/p/test_later.py": top + "def test_later(): assert f(2) == 2",
            "testcases/p/test_sum.py": top + tests,
        }
    )
    totals, shown = [], []
    for answer in ("abs(n)", "n"):
        workspace.write({"solutions/p/student.py": f"def f(n): return {answer}"})
        workspace.judge("run", "--format", "gradescope")
        text = (workspace.root / "reports/results.json").read_text()
        assert "905317" not in text and "below_zero" not in text
        results = json.loads(text)
        totals.append(results["score"])
        shown.append([test for test in results["tests"] if test["visibility"] == "visible"])
    assert totals == [12, 1] and shown[0] == shown[1]
    assert [test.get("score") for test in shown[0]] == [None, None, 1]
    last = results["tests"][-1]
    assert (last["score"], last["max_score"], last["visibility"]) == (0, 3, "after_due_date")


def test_each_test_has_its_share_of_its_groups_points(tmp_path):
    groups = [
        Group("all", points=4),
        Group("sum", points=9, aggregate=Aggregate.SUM),
        Group("sum/inner", points=3),
    ]
    cases = ["free/0", "all/0", "all/1", "sum/0", "sum/1", "sum/inner/0"]
    results = written(tmp_path, journal_of({"a.py": "AC AC WA AC RE AC"}, "p", cases, groups))
    assert results["score"] == 6
    assert scores(results) == [
        (0, 0, "passed"),
        (0, 2, "passed"),
        (0, 2, "failed"),
        (3, 3, "passed"),
        (0, 3, "failed"),
        (3, 3, "passed"),
    ]
    assert results["tests"][1]["output"] == "passed\nPoints lost: wrong answer on all/1"


def test_problems_without_points_are_worth_100_each(tmp_path):
    journal = joined(
        journal_of({"one.py": "AC WA WA", "reference.py": "AC AC AC"}, "p"),
        journal_of({"two.py": "AC"}, "q", score_multiplier=0.5),
        journal_of({"reference.py": "AC"}, "r"),
    )
    results = written(tmp_path, journal)
    assert (results["score"], results["output"]) == (83.33, "r: nothing was handed in")
    assert scores(results)[::3] == [(33.3333, 33.3333, "passed"), (50, 100, "passed")]
    assert results["tests"][3]["name"] == "q: g/0"


@pytest.mark.parametrize(
    "journal",
    [
        journal_of({"a.py": "AC JE"}),
        journal_of({"a.py": "AC -"}, complete=False),
        replace(journal_of({"a.py": "AC"}), errors=("problems/q.yaml: broken",)),
    ],
)
def test_a_blank_mark_gives_no_file(tmp_path, journal):
    warnings = []
    assert ReportFolder(tmp_path).write(journal, ["gradescope"], warnings.extend) == []
    assert "the mark is blank" in warnings[0].message


@pytest.mark.parametrize(
    ("verdicts", "message"),
    [
        ({"a.py": "-", "b.py": "-"}, "is for one solution, and p has 2 solutions"),
        ({"reference.py": "-", "wrong_answer/a.py": "-"}, "needs a student's solution"),
    ],
)
def test_a_run_needs_exactly_one_students_solution(tmp_path, verdicts, message):
    with pytest.raises(InputError, match=message):
        ReportFolder(tmp_path).check(journal_of(verdicts, complete=False), ["gradescope"])


def test_another_graders_file_is_not_replaced(tmp_path):
    (tmp_path / "results.json").write_text('{"extra_data": {}, "score": 1}')
    with pytest.raises(InputError, match="the judge did not write this file"):
        ReportFolder(tmp_path).clear(["gradescope"])
