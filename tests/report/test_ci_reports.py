"""junit.xml, summary.md and GitHub's annotations."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from judge.report.analysis.summary import RunSummary
from judge.report.formats import junit, markdown
from judge.report.formats.github import annotations, publish
from tests.report.conftest import SECRET
from tests.report.journals import journal_of

PIECES = ["`", "```", "|", "\\", "<b>", "]]>", "&", '"', "*", "\n", "\r", "\x00", "\udcff", "@you"]
HOSTILE = st.lists(st.sampled_from(PIECES) | st.characters(), min_size=1, max_size=8).map("".join)


def outcomes(root):
    return {
        suite.get("name"): ["".join(child.tag for child in test) or "ok" for test in suite]
        for suite in root
    }


def hostile_run(text):
    return journal_of({f"{text}.py": "WA"}, cases=[f"g/{text}"], message=text, printed=text)


def test_junit_fails_only_what_is_unexpected(judged):
    found = outcomes(ElementTree.parse(judged.reports / "junit.xml").getroot())
    assert found["double/bob.py"] == ["ok", "failure", "ok", "ok"]
    assert found["double/wrong_answer/squares.py"] == ["ok"] * 4
    assert found["double/wrong_answer/is_right.py"] == ["ok"] * 4 + ["failure"]
    assert found["sign/samples/1.py"] == ["ok"]


def test_junit_names_the_file_on_each_test(judged):
    root = ElementTree.parse(judged.reports / "junit.xml").getroot()
    for name in ("double/bob.py", "double/wrong_answer/is_right.py"):
        tests = root.find(f"testsuite[@name='{name}']")
        assert {test.get("file") for test in tests} == {f"solutions/{name}"}


def test_junit_totals_are_those_of_its_tests(judged):
    root = ElementTree.parse(judged.reports / "junit.xml").getroot()
    for element in [root, *root]:
        for total, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
            assert int(element.get(total)) == len(list(element.iter(tag)))
    assert "printed:\nthinking about 2" in root.find(".//failure").text


def test_junit_has_errors_for_faults_that_are_not_the_solutions():
    journal = replace(journal_of({"a.py": "JE SKIP AC -"}, complete=False), errors=("bad spec",))
    assert outcomes(ElementTree.fromstring("".join(junit.render(journal)))) == {
        "judge": ["error", "error"],
        "p/a.py": ["error", "skipped", "ok"],
    }


@given(HOSTILE)
def test_junit_is_well_formed_whatever_the_text(text):
    root = ElementTree.fromstring("".join(junit.render(hostile_run(text))).encode())
    assert [each.tag for each in root.iter()] == ["testsuites", "testsuite", "testcase", "failure"]


@given(HOSTILE)
def test_markdown_has_the_same_elements_whatever_the_text(text):
    def outside_code(journal):
        html = MarkdownIt("commonmark").enable("table").render(markdown.render(journal))
        return re.sub(r"<code.*?</code>", "", html, flags=re.S)

    assert outside_code(hostile_run(text)) == outside_code(hostile_run("plain"))


@pytest.mark.parametrize("text", ["words\n", "1\n", "\0"], ids=ascii)
def test_markdown_fits_a_comment(text):
    texts = dict.fromkeys(["message", "actual", "printed", "traceback"], text * 330)
    journal = journal_of({f"student_{number}.py": "WA WA" for number in range(120)}, **texts)
    assert len(markdown.render(journal)) < 65_536


def test_the_job_summary_is_summary_md(judged):
    summary = (judged.reports / "summary.md").read_text()
    assert "## ❌ 7 of 10 solutions did not do as expected; 1 of 3 samples passed" in summary
    assert "**WA** `solutions/double/bob.py` on `open/two [*]`" in summary
    assert (judged.root.parent / "job.md").read_text().strip() == summary.strip()


def test_failures_become_annotations_and_nothing_else_does(judged):
    lines = [line.lstrip() for line in judged.done.output.splitlines()]
    commands = [line for line in lines if line.startswith("::")]
    crash = "::error file=course/solutions/double/cy.py,line=3,title=RE on open/three::ValueError"
    assert sum(line.startswith(crash) for line in commands) == 1
    assert sum(line.startswith("::error file=course/solutions/") for line in commands) == 7
    assert sum("onerror=alert(1)>%2C$HOME'\\x1b[2J.py,line=" in line for line in commands) == 1
    assert len(commands) == 8
    assert not [line for line in lines if "##[" in line and line not in commands]


def test_an_error_in_the_workspace_is_annotated_at_its_line():
    journal = replace(journal_of({"a.py": "AC"}), errors=("problems/q.yaml:4: 5% bad\n  mend it",))
    assert list(annotations(RunSummary.of(journal), Path())) == [
        "::error file=problems/q.yaml,line=4,title=Error in the workspace"
        "::problems/q.yaml:4: 5%25 bad%0A  mend it"
    ]


@pytest.mark.parametrize(("failing", "more"), [(10, 0), (11, 2), (400, 391)])
def test_annotations_stay_within_what_github_shows(failing, more):
    journal = journal_of({f"student_{number:03}.py": "WA" for number in range(failing)})
    *_, last = commands = list(annotations(RunSummary.of(journal), Path()))
    assert sum(line.startswith("::error ") for line in commands) == len(commands) == 10
    assert max(len(line.split("::")[2].replace("%0A", "\n")) for line in commands) <= 4096
    rest = f"::error title={more} more errors::solutions/p/student_009.py: WA on g/0%0Asolutions/"
    assert last.startswith(rest if more else "::error file=solutions/p/student_009.py,")


def test_nothing_is_published_outside_github(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    publish(journal_of({"a.py": "WA"}), tmp_path)
    assert capsys.readouterr() == ("", "")


def test_nothing_of_a_hidden_case_gets_out(judged):
    files = [path for path in judged.reports.iterdir() if path.is_file()]
    assert len(files) == 9
    for text in [judged.done.output, *(path.read_text() for path in files)]:
        assert SECRET not in text and str(2 * int(SECRET)) not in text
