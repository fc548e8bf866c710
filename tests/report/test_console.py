import os
import pty
import re
import subprocess
import sys
import termios
import threading
from dataclasses import replace

import pytest

from judge.model.suite import SubmissionRecord
from judge.model.verdict import Verdict
from judge.report.analysis.suspects import suspect_cases
from judge.report.console.run import print_run
from judge.report.console.terminal import Progress, progress_lines
from judge.roster.students import Student
from tests.report.journals import joined, journal_of
from tests.workspaces import REPOSITORY, environment


@pytest.fixture
def printed(capsys, tmp_path):
    def run(journal, **options):
        print_run(journal, root=tmp_path, out=tmp_path / "reports", **{"written": []} | options)
        return capsys.readouterr().out

    return run


def account(output, heading):
    [block] = [
        block for block in output.strip().split("\n\n") if heading in block.partition("\n")[0]
    ]
    return block


def test_a_wrong_answer_is_explained(judged):
    block = account(judged.done.stdout, "WA solutions/double/bob.py on open/two [*]")
    for line in ["note | The even prime.", "expected | 4", "actual | 5", "| thinking about 2"]:
        assert line in block
    assert re.search(r"input \| .*2", block)


def test_a_crash_shows_the_solutions_own_frames(judged):
    block = account(judged.done.stdout, "RE solutions/double/cy.py:3 on open/three")
    assert re.findall(r'File "(.*)", line (\d+)', block) == [("cy.py", "3")]
    assert "raise ValueError(n)" in block


def test_only_the_unexpected_gets_an_account(judged):
    output = judged.done.stdout
    assert "is_right.py: expected to get WA, but it passed every case" in output
    assert output.count("CE solutions/double/dee.py") == 1
    assert "solutions/double/wrong_answer/squares.py" not in output
    assert "solutions/sign/samples" not in output


def rows(output):
    """The names in the table of solutions."""
    return re.findall(r"^\w+ +(\S+) +(?:[A-Z]+|-) +\d+/\d+ ", output, re.M)


def test_the_closing_tables(judged):
    lines = [" ".join(line.split()) for line in judged.done.stdout.splitlines()]
    assert (
        "Not listed: 1 solution that failed as expected, 3 samples. --verbose lists all." in lines
    )
    assert "(all) 3 1 0.3333 0.6667 1.0000" in lines
    assert lines[-2].endswith("(37 results, 1 warning).")
    assert "solutions did not do as expected" in lines[-2]


def test_verbose_lists_every_solution_and_unexpected_failure(judged):
    output = judged.judge("run", "double", "--verbose", "--out", "verbose").stdout
    assert len(rows(output)) == 7 and "Not listed" not in output and "also |" not in output
    assert re.search(r"wrong_answer/squares.py +WA +1/4 +0/40 .* as expected\n", output)
    assert re.findall(r"^(\w+) solutions/double/(?:cy|dee)", output, re.M) == ["RE", "RE", "CE"]


def test_a_named_solution_is_shown_though_it_fails_as_expected(judged):
    path = "solutions/double/wrong_answer/squares.py"
    done = judged.judge("run", path, "solutions/sign/samples", "--out", "named")
    assert done.returncode == 0 and rows(done.stdout) == ["wrong_answer/squares.py"]
    block = account(done.stdout, f"WA {path} on open/three (as expected)")
    assert "also | WA on 2 more cases: open/minus, secret/big\n" in block
    assert "solutions/sign" not in done.stdout


def test_what_needs_a_look_comes_before_the_right_solutions(printed):
    first = journal_of({"a.py": "AC", "wrong_answer/b.py": "WA"}, "p", cpu_ms=1900.0)
    output = printed(joined(first, journal_of({"c.py": "AC", "d.py": "RE"}, "q")))
    assert rows(output) == ["d.py", "a.py", "c.py"]
    assert output.index("RE solutions/q/d.py") < output.index("warning:") < output.index("verdict")


def test_solutions_that_fail_on_purpose_are_listed_if_there_is_nothing_else(printed):
    assert rows(printed(journal_of({"wrong_answer/a.py": "WA"}))) == ["wrong_answer/a.py"]


def test_the_gradebook_is_mentioned_only_for_a_class(printed, tmp_path):
    def is_mentioned(roster=(), submissions=()):
        journal = journal_of({"a.py": "AC"})
        problem = replace(journal.problems[0], submissions=submissions)
        journal = replace(
            journal, header=replace(journal.header, roster=roster), problems=(problem,)
        )
        output = printed(journal, written=[tmp_path / "summary.csv", tmp_path / "gradebook.csv"])
        return "gradebook.csv" in output

    assert not is_mentioned() and not is_mentioned(submissions=(SubmissionRecord("notes"),))
    assert is_mentioned(roster=(Student("Ada", "1", "a"),))
    assert is_mentioned(submissions=(SubmissionRecord("a", uploader="Ada"),))


def test_a_suspect_case_is_mentioned(judged):
    claim = 'reference.py and ada.py answer "there", but the case expects "their"'
    assert f"warning: suspect case all/misprint of echo: {claim}" in judged.done.stdout


def test_a_suspect_needs_the_reference_and_a_witness_with_its_answer():
    def suspects(verdicts):
        return suspect_cases(journal_of(verdicts, answer_digest="same"))

    assert suspects({"reference.py": "WA AC", "a.py": "AC WA", "b.py": "AC WA"}) == ()
    [suspect] = suspects({"a.py": "AC WA", "reference.py": "WA WA"})
    assert (suspect.case, suspect.agreeing) == ("g/1", ("reference.py", "a.py"))
    run = journal_of({"a.py": "WA", "reference.py": "WA"})
    differing = tuple(replace(result, answer_digest=result.solution) for result in run.results)
    assert suspect_cases(run) == suspect_cases(replace(run, results=differing)) == ()


def test_nothing_acts_on_the_terminal(judged):
    assert "\\x1b[31m\\x00\\x07\\r\\u202e" in judged.done.stdout
    assert not re.search("[\x00-\x08\x0b-\x1f\u202e]", judged.done.output)


@pytest.mark.parametrize(
    ("heading", "case"), [("bob.py on open/two", "open/two [*]"), ("on all/plain", "all/plain")]
)
def test_the_rerun_command_runs_that_case_alone(judged, heading, case):
    command = account(judged.done.stdout, heading).partition("rerun | ")[2].splitlines()[0]
    before = (judged.reports / "results.csv").read_bytes()
    done = subprocess.run(
        ["bash", "-c", command], cwd=judged.root, env=environment(), capture_output=True
    )
    assert done.returncode == 1
    assert [row["case"] for row in judged.rows(out="reports/rerun")] == [case]
    assert (judged.reports / "results.csv").read_bytes() == before


def test_the_rerun_command_repeats_the_root_and_the_time_scale(printed, tmp_path):
    journal = journal_of({"a.py": "TLE"})
    output = printed(replace(journal, header=replace(journal.header, time_scale=0.5)))
    options = f"--case g/0 --root {tmp_path} --time-scale 0.5 --out {tmp_path}/reports/rerun"
    assert f" run {tmp_path}/solutions/p/a.py {options}\n" in output


def test_a_flood_of_failures_stays_readable(printed):
    noise = {"printed": "line\n" * 400}
    one = printed(journal_of({"a.py": "WA " * 999 + "RE"}, **noise))
    assert "also | WA on 998 more cases: g/1, g/2," in one and "RE solutions/p/a.py on g/999" in one
    assert len(one.splitlines()) < 65
    crowd = journal_of({f"{number}.py": "WA WA" for number in range(500)}, **noise)
    many = printed(crowd)
    assert "and 390 more solutions" in many and re.search(r"\(all\) +500 +500 +UNEXPECTED", many)
    assert len(many.splitlines()) < 400
    whole = printed(crowd, verbose=True)
    assert (len(rows(whole)), whole.count("rerun |")) == (500, 1000)


def test_hundreds_of_problems_close_with_those_that_went_wrong(printed):
    runs = [journal_of({"a.py": "WA" if n == 7 else "AC"}, f"p{n}") for n in range(200)]
    assert re.findall(r"^(p\d+|\(all\)) ", printed(joined(*runs)), re.M) == ["p7", "(all)"]


def test_a_judge_error_is_told_even_for_a_sample(printed):
    output = printed(journal_of({"samples/a.py": "JE"}, message="the hook raised"))
    assert "message | the hook raised" in output and "1 judge error" in output


def test_a_blank_answer_is_shown_as_such(printed):
    assert "actual | (no output)" in printed(journal_of({"a.py": "WA"}, answer_digest="blank"))


def test_warnings(printed):
    assert "warning:" not in printed(journal_of({"a.py": "AC"}, cpu_ms=1590.0))
    assert "warning:" not in printed(journal_of({"a.py": "WA"}, cpu_ms=1900.0))
    slow = printed(journal_of({"a.py": "AC"}, cpu_ms=1700.0))
    assert "warning: solutions/p/a.py: used 85% of the 2s time limit on g/0" in slow
    varying = printed(journal_of({"a.py": "WA"}, other_verdicts=(Verdict.AC,)))
    assert "a.py: the verdict varies between runs: WA and AC on g/0" in varying
    skipped = journal_of({"a.py": "SKIP"}, message="install it")
    skipped = replace(skipped, header=replace(skipped.header, toolchains={}))
    assert "skipped 1 python solution: install it" in printed(skipped)
    assert "Nothing was judged" in printed(skipped)


def test_an_unfinished_run_says_so(printed):
    output = printed(journal_of({"a.py": "AC AC -"}, complete=False))
    assert "This run is incomplete: it stopped after 2 of 3 results." in output
    assert "Not listed: 1 solution not fully judged." in output


@pytest.mark.parametrize("name", ["wrong_answer/a.py", "samples/a.py"])
def test_a_stopped_run_does_not_say_that_all_did_as_expected(printed, name):
    output = printed(journal_of({"right.py": "AC AC", name: "WA -"}, complete=False))
    assert "No unexpected verdict before the run stopped" in output
    assert "did as expected" not in output


@pytest.mark.parametrize(("interval", "lines"), [(0, ["Judged 1 of 2 (50%)"]), (600, [])])
def test_progress_off_a_terminal_is_plain_lines(capsys, interval, lines):
    with Progress(2, interval) as progress:
        progress.advance(1)
        progress.advance(1)
    assert capsys.readouterr().err.split("\n") == ["Judging 2 cases", *lines, ""]


def test_a_long_step_still_gets_lines_of_progress(capsys):
    asked = threading.Semaphore(0)

    def line():
        asked.release()
        return "Working"

    with progress_lines(line, interval=0.01):
        assert asked.acquire(timeout=30) and asked.acquire(timeout=30)
    assert capsys.readouterr().err.startswith("Working\nWorking\n")


def test_progress_on_a_terminal_is_a_bar():
    script = "from judge.report.console.terminal import Progress\nwith Progress(7): pass"
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-c", script], cwd=REPOSITORY, stderr=terminal, check=True)
    shown = os.read(reader, 4096).decode()
    os.close(reader)
    os.close(terminal)
    assert re.match(r"\rJudging: +0%\|.*\| 0/7", shown)
