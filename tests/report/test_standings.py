from dataclasses import replace

import pytest

from judge.model.problem import Group
from judge.model.result import StopReason
from judge.report.analysis.standings import ranked, standings
from judge.report.analysis.text_tables import remark
from tests.report.journals import journal_of


def standing_of(words, name="a.py", **options):
    [standing] = standings(journal_of({name: words}, **options))
    return standing


@pytest.mark.parametrize(
    ("name", "words", "verdict", "as_expected", "score", "first_failure"),
    [
        ("a.py", "AC AC AC", "AC", True, 100, ""),
        ("a.py", "AC RE WA", "RE", False, 33.33, "g/1"),
        ("a.py", "AC AC -", None, None, None, ""),
        ("a.py", "WA SKIP SKIP", "WA", False, None, "g/0"),
        ("a.py", "SKIP SKIP SKIP", "SKIP", None, None, ""),
        ("a.py", "AC JE AC", "JE", None, None, "g/1"),
        ("a.py", "CE - -", "CE", False, 0, "g/0"),
        ("wrong_answer/a.py", "AC RE WA", "RE", True, 33.33, "g/1"),
        ("wrong_answer/a.py", "AC AC AC", "AC", False, 100, ""),
        ("wrong_answer/a.py", "AC AC -", None, None, None, ""),
        ("samples/a.py", "CE CE CE", "CE", True, 0, "g/0"),
    ],
)
def test_only_what_is_certain_is_stated(name, words, verdict, as_expected, score, first_failure):
    standing = standing_of(words, name)
    found = (standing.verdict, standing.as_expected, standing.score, standing.first_failure)
    assert found == (verdict, as_expected, score, first_failure)


@pytest.mark.parametrize(
    ("words", "score"),
    [
        ("AC AC AC AC", 50),
        ("WA AC AC AC", 50),
        ("AC AC AC WA", 10),
        ("- AC WA SKIP", 10),
        ("AC AC AC -", None),
        ("AC JE AC AC", None),
    ],
)
def test_points_go_to_whole_groups(words, score):
    cases = ["free/0", "small/0", "big/0", "big/nested/0"]
    groups = [Group("small", 10), Group("big", 40), Group("without_cases", 7)]
    standing = standing_of(words, cases=cases, groups=groups)
    assert (standing.score, standing.max_score) == (score, 50)


def test_one_failure_among_many_cases_is_not_full_marks():
    assert standing_of("AC " * 30_000 + "WA").score == 99.99


def test_limit_used_goes_by_the_figure_that_decides():
    assert standing_of("AC", time_ms=1.0, cpu_ms=500.0, wall_ms=5000.0).limit_used == 0.25
    waited = {"time_ms": None, "cpu_ms": 5.0, "wall_ms": 7000.0}
    assert standing_of("TLE", **waited, stop_reason=StopReason.WALL_TIME).limit_used == 1


def test_a_cpu_timeout_on_a_busy_machine_is_not_shown_as_a_wait():
    starved = {"time_ms": None, "cpu_ms": 2000.0, "wall_ms": 18000.0}
    standing = standing_of("TLE", **starved, stop_reason=StopReason.CPU_TIME)
    assert (standing.limit_used, standing.waits_ms) == (1, ())


def test_a_process_that_told_no_time_counts_with_its_whole_time():
    assert standing_of("TLE TLE", time_ms=None, cpu_ms=2001.0).total_ms == 4002


def test_ranking_is_by_correctness_and_then_runtime():
    table = standings(journal_of({"wrong.py": "AC WA", "slow.py": "AC AC", "quick.py": "AC AC"}))
    timed = [replace(each, total_ms=time) for each, time in zip(table, [1, 9, 5], strict=True)]
    assert [each.solution for each in ranked(timed)] == ["quick.py", "slow.py", "wrong.py"]


def test_a_solution_that_stopped_early_ranks_by_the_cases_that_it_passed():
    rows = {"poor.py": "AC WA WA WA", "stopped.py": "AC AC TLE SKIP", "good.py": "AC AC AC WA"}
    table = ranked(standings(journal_of(rows)))
    assert [each.solution for each in table] == ["good.py", "stopped.py", "poor.py"]


def test_a_remark_names_the_expected_verdict_unless_it_is_ac():
    assert remark(standing_of("WA")) == "UNEXPECTED"
    assert remark(standing_of("AC", "wrong_answer/a.py")) == "UNEXPECTED (expected WA)"


def test_full_marks_equal_max_score_with_fractions_of_points():
    standing = standing_of("AC AC", cases=["a/0", "b/0"], groups=[Group("a", 0.1), Group("b", 0.2)])
    assert (standing.score, standing.max_score) == (0.3, 0.3)
