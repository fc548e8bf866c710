"""A student's page: what it explains, and what it keeps back."""

import html
import re
from dataclasses import replace

import pytest

from judge.journal.file import read_journal
from judge.journal.records import FileRecord
from judge.model.diagnostic import InputError
from judge.model.kinds import Notation
from judge.model.suite import SubmissionRecord
from judge.report.folder import ReportFolder
from judge.report.formats import feedback
from judge.report.formats.catalogue import parse_formats
from tests.report.journals import journal_of

COURSE = {
    "roster.csv": "name,id\nAda Quill,7001\nBram Oster,7002\n",
    "problems/stack.yaml": """
        title: A stack
        interface:
          class: Stack
          functions:
            push: {params: {x: int}, returns: void}
            pop: {params: {}, returns: int}
        groups:
          one: {points: 2}
          many: {points: 3, aggregate: sum}
          secret: {points: 4, hidden: true}
          bonus: {points: 1, requires: [secret]}
        """,
    "testcases/stack/one.yaml": "- calls: [{call: push, args: [1]}, {call: pop, expected: 1}]",
    "testcases/stack/bonus.yaml": "- calls: [{call: push, args: [1]}]",
    "testcases/stack/many.yaml": """
        - calls: [{call: push, args: [1]}, {call: push, args: [2]}, {call: pop, expected: 2}]
        - calls: [{call: push, args: [3]}, {call: push, args: [3]}, {call: pop, expected: 3}]
        """,
    "testcases/stack/secret.yaml": """
        - name: telling_name
          calls: [{call: push, args: [86421]}, {call: push, args: [5]}, {call: pop, expected: 5}]
        """,
    "solutions/stack/ada_quill.py": """
        class Stack(list):
            def push(self, x):
                print("<b>pushed</b>", x)
                self.insert(0, x)
        """,
    "problems/guess.yaml": "interactor: guess/host.py\ngroups: {all: {points: 30}}",
    "problems/guess/host.py": """
        import sys
        input()
        print("higher", flush=True)
        sys.exit(42 if input() == "9" else 43)
        """,
    "testcases/guess/all/1.in": "9\n",
    "solutions/guess/ada_quill.py": "print(5)\ninput()\nprint(4)\n",
    "solutions/guess/bram_oster.py": "print(5)\ninput()\nprint(9)\n",
}


def test_a_page_explains_the_points_and_keeps_hidden_cases_back(workspace):
    workspace.write(COURSE | {"elsewhere/a.py": ""})
    for name in ("bram_oster.py", "cy.py"):  # The second is refused as the same file as the first.
        (workspace.root / "solutions/stack" / name).symlink_to(workspace.root / "elsewhere/a.py")
    workspace.judge("run", "--format", "all")
    assert not (workspace.root / "reports/feedback").exists()
    done = workspace.judge("report", "--format", "feedback")
    page = (workspace.root / "reports/feedback/ada_quill.html").read_text()
    assert "<b>" not in page, done.output
    for text in (
        "In all: 3.5 of 40 points (8.75%)",
        ">1.5 of 3<",
        '<tr class="lost"><td>3</td><td>pop()</td><td>2</td><td>1</td></tr>',
        "call 3, pop(): expected 2, got 1",
        "<b>pushed</b> 2",
        "wrong answer on a hidden case",
        "requires secret, which did not pass",
        "interactor: higher\n  solution: 4",
    ):
        assert text in html.unescape(page)
    assert [it for it in ("86421", "telling_name", "Bram", "bram", "7002") if it in page] == []
    totals = [(it["mean"], it["points"], it["total"]) for it in workspace.rows("gradebook.csv")]
    assert totals == [("17.5", "3.5", "8.75"), ("50.0", "30.0", "75.0"), ("", "", "")]
    page = (workspace.root / "reports/feedback/cy.html").read_text()
    assert "cy.py was not judged" in page and "bram" not in page


@pytest.mark.parametrize(
    ("expected", "rows"),
    [
        (
            '["a, ]", [1, 2], 3, 4]',
            [
                ("get(1)", '"a, ]"', '"a, ]"'),
                ("all()", "[1, 2]", "[1, 2]"),
                ("pop()", "3", "(none)"),
            ],
        ),
        ('["a, ]", [1, ...', []),
    ],
)
def test_a_class_that_crashes_has_each_answer_beside_its_call(expected, rows):
    journal = journal_of({"ada.py": "RE"}, message="call 3, pop(): bang", actual='["a, ]", [1, 2]]')
    [problem] = journal.problems
    case = replace(problem.cases[0], input="get(1)\nall()\npop()\npop()", expected=expected)
    problem = replace(problem, cases=(case,), notation=Notation(first_call=1))
    ((_, page),) = feedback.render(replace(journal, problems=(problem,)))
    cells = r"<td>\d</td><td>(.*)</td><td>(.*)</td><td>(.*)</td>"
    assert re.findall(cells, html.unescape(page)) == rows


def test_a_long_source_is_cut_in_the_journal(workspace):
    files = {"problems/p.yaml": "title: P", "testcases/p/a.yaml": "- {input: '', expected: '1'}"}
    workspace.write(files | {"solutions/p/ada.py": "print(1)\n" + "# padding\n" * 20_000})
    workspace.judge("run", "--format", "feedback")
    assert (workspace.root / "reports/run.jsonl").stat().st_size < 60_000
    assert "ada.py (only its start)" in (workspace.root / "reports/feedback/ada.html").read_text()


def test_a_compile_error_keeps_its_file_on_every_case(workspace):
    workspace.write(
        {
            "problems/p.yaml": "entry: [main.c]",
            "testcases/p/a.yaml": "- {input: '', expected: '1'}\n" * 2,
            "solutions/p/ada/main.c": '#include "part.h"\nint main(void) {}\n',
            "solutions/p/ada/part.h": "int one;\nint two = ;\n",
        }
    )
    workspace.judge("run", "--jobs", "1", "--format", "feedback")
    results = read_journal(workspace.root / "reports/run.jsonl").results
    assert [(result.file, result.line) for result in results] == [("ada/part.h", 2)] * 2
    assert "<mark>int two = ;</mark>" in (workspace.root / "reports/feedback/ada.html").read_text()


@pytest.mark.parametrize(("guess", "is_shown"), [("", True), ("matched by a first name", False)])
def test_code_that_may_be_anothers_is_not_shown(guess, is_shown):
    journal = journal_of({"ada.py": "WA"})
    [problem] = journal.problems
    solution = replace(problem.solutions[0], files=(FileRecord("ada.py", "whose_code"),))
    upload = SubmissionRecord("ada", uploader="Ada", guess=guess)
    problem = replace(problem, solutions=(solution,), submissions=(upload,))
    ((_, page),) = feedback.render(replace(journal, problems=(problem,)))
    assert ("whose_code" in page) is is_shown


def test_a_judge_error_is_not_shown_to_the_student():
    journal = journal_of({"ada.py": "JE"}, message="the checker wanted 86421")
    ((_, page),) = feedback.render(replace(journal, errors=("solutions/p/bram.py: broken",)))
    assert "not marked yet" in page and "86421" not in page and "bram" not in page


def test_a_run_removes_the_old_pages_and_no_other_file(tmp_path):
    formats = parse_formats("feedback")
    with ReportFolder(tmp_path) as folder:
        folder.write(journal_of({"ada.py": "AC", "../b/bram.py": "AC"}), formats)
        assert (tmp_path / "feedback/_/b/bram.html").exists()
        (tmp_path / "feedback/cy.html").write_text("written by the teacher")
        folder.clear()
        assert [it.name for it in (tmp_path / "feedback").rglob("*.html")] == ["cy.html"]
        with pytest.raises(InputError, match="the judge did not write this file"):
            folder.write(journal_of({"cy.py": "AC"}), formats)
