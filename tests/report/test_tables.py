import csv
import io
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.model.verdict import Verdict
from judge.report.analysis.models import estimate
from judge.report.formats import tables
from tests.report.conftest import NASTY_NAME
from tests.report.journals import joined, journal_of

RESULTS = "problem solution language case verdict time_ms cpu_ms wall_ms memory_mb expected actual"
RESULTS += " message cached spread_ms other_verdicts worker complete score score_multiplier"
SUMMARY = "problem solution language verdict expected_verdict as_expected passed total score"
SUMMARY += " first_failure total_ms median_ms max_ms max_memory_mb limit_used max_score complete"
SUMMARY += " expected_score group_scores isolation"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_columns_are_the_documented_ones(judged):
    assert list(judged.rows()[0]) == RESULTS.split()
    assert list(judged.rows("summary.csv")[0]) == SUMMARY.split()


def test_the_summary_of_a_run(judged):
    columns = ["verdict", "expected_verdict", "as_expected", "passed", "score", "first_failure"]
    found = {
        row["solution"]: [row[column] for column in columns]
        for row in judged.rows("summary.csv")
        if row["problem"] == "double"
    }
    assert found == {
        "ada.py": ["AC", "AC", "True", "4", "40.0", ""],
        "bob.py": ["WA", "AC", "False", "3", "30.0", "open/two [*]"],
        "cy.py": ["RE", "AC", "False", "2", "0.0", "open/three"],
        "dee.py": ["CE", "AC", "False", "0", "0.0", "open/minus"],
        "reference.py": ["AC", "AC", "True", "4", "40.0", ""],
        "wrong_answer/is_right.py": ["AC", "WA", "False", "4", "40.0", ""],
        "wrong_answer/squares.py": ["WA", "WA", "True", "1", "0.0", "open/minus"],
    }


def test_a_name_is_no_formula_and_a_negative_number_stays_one(judged):
    name = "'" + NASTY_NAME.replace("\x1b", "\\x1b")
    assert name in {row["solution"] for row in judged.rows()}
    assert name in {row["solution"] for row in judged.rows("summary.csv")}
    assert name.removesuffix(".py") in {row["solution"] for row in judged.rows("gradebook.csv")}
    first = judged.rows()[0]
    assert (first["expected"], first["actual"]) == ("-2", "-2")


@pytest.mark.parametrize("text", ["=1+1", "+1", "@SUM(A1)", "-1+2", "-A1", "\t1", " \n=1", "-"])
def test_a_formula_gets_an_apostrophe(text):
    assert tables.inert(text) == "'" + text


@pytest.mark.parametrize("text", ["-1", "-0.5", "-1e-09", "-7\n", "a=b", '"=1"', "[-1]", ""])
def test_other_text_is_left_alone(text):
    assert tables.inert(text) == text


@given(st.text(st.characters() | st.sampled_from('=,"\r\n\x1b\udcff'), max_size=20))
def test_any_text_stays_in_its_cell(text):
    journal = journal_of({"a.py": "WA"}, message=text)
    data = "".join(tables.results_csv(journal))
    assert data == tables.to_csv(tables.results_table(journal))
    [row] = rows_of(data)
    assert (row["message"], row["cached"]) == (tables.inert(text), "False")
    assert not set(data) & set("\x00\x1b\r\x9b")


def test_frames_hold_real_values():
    journal = journal_of({"=a.py": "WA -"}, time_ms=None, actual="x" * 900, complete=False)
    results, summary = tables.results_table(journal), tables.summary_table(journal)
    assert (results.solution[0], len(results.actual[0])) == ("=a.py", 200)
    assert results.time_ms.isna().all() and summary.score.isna().all()
    assert (results.cached.dtype, summary.as_expected.tolist()) == (bool, [False])


def test_repeats_and_workers_have_columns():
    fields = {"repeats_ms": (2.0, 1.5, 4.0), "other_verdicts": (Verdict.AC,), "worker": "w1"}
    [row] = rows_of("".join(tables.results_csv(journal_of({"a.py": "TLE"}, **fields))))
    assert (row["spread_ms"], row["other_verdicts"], row["worker"]) == ("2.5", "AC", "w1")


def test_the_gradebook_of_a_run(judged):
    marks = {row["solution"]: dict(list(row.items())[1:5]) for row in judged.rows("gradebook.csv")}
    assert marks["ada"] == {"double": "100.0", "echo": "50.0", "sign": "0.0", "mean": "50.0"}
    assert marks["bob"] == {"double": "75.0", "echo": "0.0", "sign": "0.0", "mean": "25.0"}
    assert not [name for name in marks if name.startswith(("reference", "wrong_answer"))]


def test_the_gradebook_takes_the_best_file_and_leaves_doubt_blank():
    first = {
        "ada.cpp": "AC WA",
        "ada.py": "WA WA",
        "bob.java": "SKIP SKIP",
        "bob.py": "AC WA",
        "cy.java": "SKIP SKIP",
        "cy.py": "AC AC",
        "reference.cpp": "AC AC",
    }
    journal = joined(journal_of(first), journal_of({"ada.py": "AC", "bob.py": "AC"}, "mean"))
    assert tables.gradebook_csv(journal).splitlines() == [
        "solution,p,mean,mean,name,id,points,total,note",
        "ada,50.0,100.0,75.0,,,150.0,75.0,p: the best of 2 solutions",
        "bob,,100.0,,,,,,p: one of several solutions was not judged",
        "cy,100.0,0.0,50.0,,,100.0,50.0,p: the best of 2 solutions",
    ]


def test_there_is_no_mean_while_a_problem_is_broken():
    journal = replace(journal_of({"ada.py": "AC"}), errors=("problems/q.yaml:1: broken",))
    assert tables.gradebook_csv(journal).splitlines()[1] == "ada,100.0,,,,,,"


def test_pass_at_k_of_a_run(judged):
    counts = {"samples": "3", "passed": "1", "unjudged": "0"}
    rates = {"pass@1": "0.333333", "pass@2": "0.666667", "pass@3": "1.0"}
    expected = [{"problem": name} | counts | rates for name in ("sign", "(all)")]
    assert judged.rows("pass_at_k.csv") == expected


@pytest.mark.parametrize(("passed", "k"), [(0, 1), (2, 1), (2, 3), (4, 5), (7, 7)])
def test_pass_at_k_is_the_share_of_draws_with_a_right_sample(passed, k):
    draws = list(combinations([True] * passed + [False] * (7 - passed), k))
    assert estimate(7, passed, k) == pytest.approx(sum(map(any, draws)) / len(draws))


def test_overall_pass_at_k_weighs_problems_equally_and_needs_every_one():
    two = journal_of({"samples/0.py": "AC", "samples/1.py": "WA"})
    one = journal_of({"samples/0.py": "AC"}, "q")
    unjudged = journal_of({"samples/0.py": "AC -"}, "r")
    assert tables.pass_at_k_csv(joined(two, one)).splitlines()[-1] == "(all),3,2,0,0.75,"
    assert tables.pass_at_k_csv(joined(two, unjudged)).splitlines()[-1] == "(all),3,1,1,,"
    assert tables.pass_at_k_csv(journal_of({"a.py": "AC"})) is None


def test_the_gradebook_orders_names_as_the_other_files_do():
    rows = tables.gradebook_csv(journal_of({"s2.py": "AC", "s10.py": "WA"})).splitlines()
    assert [row.partition(",")[0] for row in rows[1:]] == ["s2", "s10"]
