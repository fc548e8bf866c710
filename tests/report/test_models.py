"""Each model's figures, their intervals, and one model against another."""

import csv
import random
import re
from dataclasses import astuple
from pathlib import Path

import pytest

from judge.report.analysis.models import estimate, mean_difference, mean_rate
from judge.report.console.run import print_run
from judge.report.folder import ReportFolder
from judge.report.formats import markdown, tables
from judge.report.formats.page import document
from tests.report.journals import joined, journal_of


def run_of(*problems, complete=True):
    """Each problem maps `model/n` to its verdicts on a base case and on a plus case."""
    return joined(
        *(
            journal_of(
                {f"samples/{name}.py": words for name, words in samples.items()},
                f"p{number}",
                ["base/0", "plus/0"],
                complete=complete,
            )
            for number, samples in enumerate(problems)
        )
    )


def rows_of(journal):
    return list(csv.DictReader(tables.models_csv(journal).splitlines()))


TWO = run_of(
    {"a/0": "WA SKIP", "b/0": "AC AC"},
    {"a/0": "AC TLE", "b/0": "AC AC"},
    {"a/0": "AC AC", "b/0": "CE CE"},
    {"a/0": "AC AC", "b/0": "AC AC"},
)


def test_two_models_are_kept_apart_and_compared():
    assert tables.models_csv(TWO).splitlines() == [
        "model,problems,samples,pass@1,pass@1_low,pass@1_high,base_pass@1,base_pass@1_low,"
        "base_pass@1_high,unjudged,WA,TLE,MLE,OLE,RE,CE,JE,against,shared_problems,"
        "difference@1,difference@1_low,difference@1_high,solves_alone",
        "b,4,4,0.75,0.289141,0.965914,0.75,0.289141,0.965914,0,0,0,0,0,0,1,0,a,4,"
        "0.25,-0.551492,0.884825,p0 p1",
        "a,4,4,0.5,0.150039,0.849961,0.75,0.289141,0.965914,0,1,1,0,0,0,0,0,b,4,"
        "-0.25,-0.884825,0.551492,p2",
    ]


def test_every_report_has_the_comparison_and_no_pooled_figure(capsys):
    print_run(TWO, root=Path(), out=Path(), written=[])
    page = re.sub("</?a[^>]*>", "", document.render(TWO))
    for text in (capsys.readouterr().out, markdown.render(TWO), page):
        for part in ("0.2891 to 0.9659", "1 WA, 1 TLE", "-0.5515 to +0.8848", "p0 p1", "chance"):
            assert part in text
        assert "0.6250" not in text


def test_a_difference_is_over_the_problems_and_the_ks_that_both_models_have():
    shared = {"a/0": "AC AC", "a/1": "WA WA", "b/0": "WA WA"}
    a, b = rows_of(run_of(shared, {"a/0": "WA WA", "a/deep/1": "WA WA"}))
    assert (a["problems"], a["pass@1"], a["pass@2"], b["pass@2"]) == ("2", "0.25", "0.5", "")
    assert (a["shared_problems"], a["difference@1"], a["difference@2"]) == ("1", "0.5", "")


def test_an_unjudged_sample_leaves_only_the_figures_that_it_cannot_change():
    a, b = rows_of(run_of({"a/0": "AC AC", "b/0": "AC -"}, complete=False))
    assert (b["pass@1"], b["base_pass@1"], b["unjudged"]) == ("", "1.0", "1")
    assert (a["difference@1"], a["solves_alone"], a["complete"]) == ("", "", "False")


def test_of_three_models_each_is_set_against_the_best_other():
    journal = run_of({"a/0": "WA WA", "b/0": "AC AC", "c/0": "AC WA"}, {"d/0": "WA WA"})
    assert [it["model"] + it["against"] for it in rows_of(journal)] == ["ba", "ab", "cb", "db"]
    assert "do not all have samples for the same problems" in markdown.render(journal)


def test_only_a_folder_is_a_model_and_only_a_base_group_has_columns():
    assert tables.models_csv(journal_of({"samples/0.py": "AC", "a/b/c.py": "AC"})) is None
    [row] = rows_of(journal_of({"samples/m/0.py": "AC"}))
    assert not [name for name in row if name.startswith(("base", "difference"))]


def test_a_name_is_inert_and_the_next_run_knows_the_file(tmp_path):
    journal = run_of({f"=<b>|/{n}": "AC AC" for n in range(1000)} | {"b/0": "AC WA"})
    assert rows_of(journal)[0]["model"] == "'=<b>|"
    assert "`=<b>\\|`" in markdown.render(journal)
    assert "=<b>" not in document.render(journal)
    folder = ReportFolder(tmp_path)
    assert tmp_path / "models.csv" in folder.write(journal, ["csv"])
    folder.clear()
    assert not list(tmp_path.iterdir())


def test_with_one_sample_a_problem_the_intervals_are_the_textbook_ones():
    z = 1.959964
    n = 164 + z**2
    centre = (120 + z**2 / 2) / n
    radius = z * (centre * (1 - centre) / n) ** 0.5
    found = mean_rate([1] * 120 + [0] * 44)
    assert astuple(found) == pytest.approx((120 / 164, centre - radius, centre + radius))
    wins, losses = 21 / 166, 9 / 166
    centre, radius = wins - losses, z * ((wins + losses - (wins - losses) ** 2) / 166) ** 0.5
    found = mean_difference([1] * 20 + [-1] * 8 + [0] * 136)
    assert astuple(found) == pytest.approx((12 / 164, centre - radius, centre + radius))


def coverage(problems, samples, k, chances, rounds):
    """Draw problems from `chances`, which has two models' chances of passing each kind."""
    rng = random.Random(0)
    first, second = (sum(1 - (1 - it[m]) ** k for it in chances) / len(chances) for m in (0, 1))
    at = [estimate(samples, passed, k) for passed in range(samples + 1)]
    rates = differences = 0
    for _ in range(rounds):
        drawn = [
            [at[sum(rng.random() < chance for _ in range(samples))] for chance in pair]
            for pair in rng.choices(chances, k=problems)
        ]
        rate, gap = mean_rate([a for a, _ in drawn]), mean_difference([a - b for a, b in drawn])
        rates += rate.low <= first <= rate.high
        differences += gap.low <= first - second <= gap.high
    return rates / rounds, differences / rounds


MIXED = [(0, 0), (0.1, 0), (0.5, 0.2), (0.6, 0.9), (0.9, 0.8), (1, 1), (1, 1)]
NEARLY_ALL = [(1, 1)] * 18 + [(0.9, 0.5), (0.5, 0.6)]


@pytest.mark.parametrize(
    ("problems", "samples", "k", "chances", "most"),
    [(164, 1, 1, MIXED, 0.98), (60, 5, 2, MIXED, 0.99), (30, 1, 1, NEARLY_ALL, 1)],
)
def test_the_intervals_cover_the_truth(problems, samples, k, chances, most):
    for share in coverage(problems, samples, k, chances, rounds=1000):
        assert 0.93 <= share <= most


def test_the_pages_pass_at_k_table_links_each_problem():
    page = document.render(journal_of({"samples/1.py": "AC", "samples/2.py": "WA"}))
    section = page.partition('<section id="pass-at-k">')[2].partition("</section>")[0]
    assert re.findall("<th(?: .*?)?>(.*?)</th>", section)[:3] == ["problem", "samples", "passed"]
    cells = re.findall("<td.*?>(.*?)</td>", section)
    assert cells[:4] == ['<a href="#problem-p">p</a>', "2", "1", "0.5000"]
