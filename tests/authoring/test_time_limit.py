from dataclasses import replace
from types import SimpleNamespace

import pytest

from judge.authoring.time_limit import LimitTimings, LongestRun, time_solutions
from judge.authoring.trial_runner import TrialRunner
from judge.engine.pool import WorkerPool
from judge.model.result import Result
from judge.model.verdict import Expectation, Verdict
from tests.workspace.reading import load_suite
from tests.workspaces import DOUBLE


def timings(right, slow=None, limit=2):
    return LimitTimings(
        limit, LongestRun("a.py", "big/1", right), slow and LongestRun("b.py", "big/2", slow)
    )


@pytest.mark.parametrize(
    ("right", "slow", "scale", "suggested"),
    [
        (0.01, None, 1, 1),
        (1.2, None, 1, 3),
        (1.2, 4.5, 1, 3),
        (1.2, 4.0, 1, 2.4),
        (0.1, 1.0, 1, 0.5),
        (0.01, 0.2, 1, 0.1),
        (1.2, None, 3, 1),
        (1.0, 2.9, 1, None),
        (1.0, 0.5, 1, None),
    ],
)
def test_a_suggested_limit_leaves_both_margins(right, slow, scale, suggested):
    assert timings(right, slow).suggestion(scale) == suggested


def test_a_limit_is_too_close_within_twice_the_right_time_or_two_thirds_of_the_slow():
    assert "slowest right solution: a.py takes 1.20 s on big/1" in next(timings(1.2).advice())
    assert "slow solution: at most, b.py takes 2.90 s" in next(timings(0.1, 2.9).advice())
    assert list(timings(0.9, 3.1).advice()) == []


def test_a_solution_that_was_stopped_is_timed_again_on_every_case_that_it_did_not_finish(workspace):
    files = {
        "solutions/double/barely.py": "def twice(n): return 2 * n",
        "solutions/double/later.py": "def twice(n):\n    while n == 3: pass\n    return 2 * n",
    }
    suite = load_suite(workspace.write(DOUBLE | files).root, "double")
    suite = replace(suite, problem=replace(suite.problem, limits=suite.problem.limits.scaled(0.05)))

    def stopped(name, expected):
        results = [Result("double", name, "small/one", Verdict.TLE)]
        return SimpleNamespace(
            solution=name, expected_verdict=expected, expected_score=None, results=results
        )

    table = [
        stopped("later.py", Expectation.ACCEPTED),
        stopped("barely.py", Expectation.TIME_LIMIT_EXCEEDED),
    ]
    with WorkerPool.local(jobs=1, denied_paths=[workspace.root]) as pool:
        found = time_solutions(TrialRunner(pool, suite), suite, table)
    assert str(found.slowest_right) == "later.py takes over 500ms on small/three"
    assert (found.quickest_slow.solution, found.quickest_slow.is_stopped) == ("barely.py", False)
    assert found.suggestion(1) is None
