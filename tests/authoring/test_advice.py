from dataclasses import replace
from types import SimpleNamespace

from judge.authoring import advice
from judge.authoring.trial_runner import TrialRunner
from judge.engine.pool import WorkerPool
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Expectation, Verdict
from tests.authoring.problems import suite_of
from tests.workspace.reading import load_suite
from tests.workspaces import DOUBLE

RULES = {"length": (1, 3), "range": (0, 9), "items": {"length": (1, 2)}}
TABLE = suite_of({"rows": "int[][]"}, examples=[([[0], [4, 7]],), ([[1]],)], rows=RULES)


def test_each_stated_bound_that_no_case_reaches_is_named():
    assert list(advice.unreached_bounds(TABLE)) == [
        "no case reaches the greatest length of rows, which is 3; the nearest is 2",
        "no case reaches the greatest value of rows[][], which is 9; the nearest is 7",
    ]
    assert list(advice.unreached_bounds(suite_of({"xs": "int[]"}, examples=[([1],)]))) == []


def test_the_nearest_value_is_kept_back_if_it_may_be_hidden():
    suite = replace(TABLE, cases=tuple(replace(case, hidden=True) for case in TABLE.cases))
    assert [text.endswith(("is 3", "is 9")) for text in advice.unreached_bounds(suite)] == [
        True
    ] * 2


def test_duplicates_are_named_unless_that_would_show_a_hidden_input(tmp_path):
    (tmp_path / "a.in").write_bytes(b"1 2\r\n")
    cases = [
        Case("secret", "s", "1 2", "", hidden=True),
        Case("open", "a", tmp_path / "a.in", ""),
        Case("open", "b", "1 2\n", ""),
        Case("open", "c", "1 3\n", ""),
    ]
    assert list(advice.duplicates(cases)) == [
        "duplicate case: open/b has the same input as open/a",
        "the hidden group secret has 1 duplicate of visible cases",
    ]


def test_a_limit_within_twice_the_slowest_right_solution_is_too_close():
    def advice_at(cpu_ms, expectation=Expectation.ACCEPTED):
        results = [Result("p", "a.py", "big/1", Verdict.AC, cpu_ms=cpu_ms)]
        row = SimpleNamespace(expected_verdict=expectation, verdict=Verdict.AC, results=results)
        return "".join(advice.slowest_right(TABLE, [row]))

    assert "a.py takes 1.20 s on big/1" in advice_at(1200)
    assert advice_at(900) == advice_at(1200, Expectation.ANY_VERDICT) == ""


def test_a_slow_solution_is_too_close_only_if_more_time_lets_it_finish_every_case(workspace):
    files = {
        "solutions/double/barely.py": "def twice(n): return 2 * n",
        "solutions/double/later.py": "def twice(n):\n    while n == 3: pass\n    return 2 * n",
    }
    suite = load_suite(workspace.write(DOUBLE | files).root, "double")
    suite = replace(suite, problem=replace(suite.problem, limits=suite.problem.limits.scaled(0.2)))
    slow = {
        "expected_verdict": Expectation.TIME_LIMIT_EXCEEDED,
        "results": [Result("double", "", "small/one", Verdict.TLE)],
    }
    table = [SimpleNamespace(solution=it.name, **slow) for it in suite.solutions]
    with WorkerPool(jobs=1, denied_paths=[workspace.root]) as pool:
        runs = advice.barely_slow(TrialRunner(pool, suite), suite, table)
    assert [run.solution for run in runs] == ["barely.py"]
    assert "quickest slow solution: at most, barely.py" in next(advice.quickest_slow(suite, runs))
