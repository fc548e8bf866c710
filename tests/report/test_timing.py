"""The rows of `timing.csv`, as the page and a job's summary show them."""

import re
from dataclasses import replace
from html import unescape

import pytest

from judge.report.analysis.ratios import Outcome, Ratio, Timing
from judge.report.folder import ReportFolder
from judge.report.formats.markdown import render_timings
from judge.report.formats.timing import timing_table
from tests.report.journals import joined, journal_of


def slower(name, baseline, problem="p"):
    ratio = Ratio(2, 1.5, 2.5)
    return Timing(problem, name, "python", 1, Outcome.SLOWER, "", 8, 2.0, baseline, ratio)


def ranking(fastest, *others, problem="p"):
    first = replace(slower(fastest, fastest, problem), outcome=Outcome.SAME, ratio=Ratio(1, 1, 1))
    return [first, *(slower(name, fastest, problem) for name in others)]


def runtimes(path, timings, journal):
    """The cells of each row in the page's section, and its footnote."""
    folder = ReportFolder(path)
    folder.write_timings(timings)
    [page] = folder.write(journal, ["html"])
    section = page.read_text().partition('<section id="runtimes">')[2].partition("</section>")[0]
    rows = [re.findall("<td.*?>(.*?)</td>", row) for row in section.split("<tr>")[2:]]
    footnote = "".join(re.findall('<p class="quiet">(.*)</p>', section))
    return [list(map(unescape, row)) for row in rows], unescape(footnote)


@pytest.mark.parametrize(
    ("name", "shown"),
    [*((name, name) for name in ("-a.py", "=a.py", "'a.py")), ("+\x1b.py", r"+\x1b.py")],
)
def test_a_name_that_the_csv_escapes_keeps_its_row(tmp_path, name, shown):
    journal = journal_of({name: "AC", "@b.py": "AC"})
    rows, footnote = runtimes(tmp_path, ranking(name, "@b.py"), journal)
    link = '<a href="#problem-p">p</a>'
    assert rows == [
        [link, shown, "2.00 ms", "1.00x", "-", "8", "fastest", ""],
        [link, "@b.py", "2.00 ms", "2.00x", "1.50 to 2.50", "8", "slower", ""],
    ]
    assert footnote == "Each ratio compares a solution with its problem's fastest."


def test_a_ranking_is_left_out_once_its_fastest_solution_has_changed(tmp_path):
    journal = joined(*(journal_of({"a.py": "AC", "b.py": "AC"}, problem) for problem in "pq"))
    fastest, other = ranking("a.py", "b.py")
    timings = [replace(fastest, source_digest="old"), other, *ranking("b.py", "a.py", problem="q")]
    rows, _ = runtimes(tmp_path, timings, journal)
    assert [row[1] for row in rows] == ["b.py", "a.py"]


def test_the_page_names_the_revision(tmp_path):
    _, footnote = runtimes(tmp_path, [slower("a.py", "@~1")], journal_of({"a.py": "AC"}))
    assert footnote == "Each ratio compares a solution with itself at @~1."


def test_a_long_table_is_capped(tmp_path):
    names = [f"s{number}.py" for number in range(121)]
    rows, footnote = runtimes(tmp_path, ranking(*names), journal_of(dict.fromkeys(names, "AC")))
    assert [row[1] for row in rows] == names[:120]
    assert footnote.endswith("fastest. timing.csv has the rest.")
    summary = render_timings(timing_table(ranking(*names)), [])
    assert summary.count("| `p` |") == 120 and "timing.csv has the rest." in summary


@pytest.mark.parametrize("row", ["p,a.py", "p,a.py,python,many", '"p', "p" + ",1" * 20])
def test_a_file_that_is_out_of_shape_gives_a_page_with_no_runtimes(tmp_path, row):
    folder = ReportFolder(tmp_path)
    path = folder.write_timings([])
    path.write_text(f"{path.read_text()}{row}\n")
    [page] = folder.write(journal_of({"a.py": "AC"}), ["html"])
    assert 'id="runtimes"' not in page.read_text()
