"""Each sort of failure is shown once, in every report that describes failures."""

import re
from dataclasses import replace

import pytest

from judge.model.result import StopReason
from judge.report.analysis.failures import group_failures
from judge.report.analysis.summary import RunSummary
from tests.report.journals import journal_of

FILES = {
    "problems/p.yaml": """
        function: {name: f, params: {n: int}, returns: int}
        groups: {a_secret: {hidden: true}}
        """,
    "testcases/p/a_secret.yaml": "[{args: [0], expected: 0}, {args: [3], expected: 0}]",
    "testcases/p/open.yaml": """
        - {name: long, args: [100000], expected: 0}
        - {name: short, args: [10], expected: 0}
        - {name: long_key, args: [100001], expected: 0}
        - {name: short_key, args: [11], expected: 0}
        - {name: zero, args: [12], expected: 0}
        - {name: later_key, args: [13], expected: 0}
        """,
    "solutions/p/a.py": """
        def f(n):
            if n % 10 in (1, 2):
                return {12: 1}[n] // 0
            if n % 10 == 3:
                return {}[n]
            return n + 1
        """,
}


def groups_of(verdicts, most=9, hidden=(), **columns):
    """The cases' numbers in each group. `columns` give a field's value for each result."""
    journal = journal_of({"a.py": verdicts})
    cases = {
        key: replace(case, hidden=number in hidden)
        for number, (key, case) in enumerate(RunSummary.of(journal).cases.items())
    }
    results = [
        replace(result, **{name: values[number] for name, values in columns.items()})
        for number, result in enumerate(journal.results)
    ]
    groups = group_failures(results, cases, most)
    return [[int(run.case[2:]) for run in (group.example, *group.others)] for group in groups]


def test_each_sort_is_shown_once_with_its_smallest_visible_input(workspace):
    done = workspace.write(FILES).judge("run", "--format=md,html", env={"GITHUB_ACTIONS": "true"})
    shown = ["open/short", "open/short_key", "open/zero", "open/later_key"]
    assert re.findall(r"^\w+ solutions/\S+ on (.*)", done.stdout, re.M) == shown
    assert re.findall(r"also \| (.*)", done.stdout) == [
        "WA on 2 more cases: open/long, a_secret/0",
        "RE on 2 more cases: open/long_key, a_secret/1",
    ]
    annotated = re.findall(r"^::error .*line=(\d),title=\w+ on (.*?)::", done.stdout, re.M)
    assert annotated == list(zip("1335", shown, strict=True))
    assert "%0Aalso: RE on 2 more cases\n" in done.stdout
    summary = (workspace.root / "reports/summary.md").read_text()
    assert re.findall(r"^\*\*\w+\*\* \S+ on `(.*)`", summary, re.M) == shown
    assert "on `open/short`, and WA on 2 more cases\n" in summary
    page = (workspace.root / "reports/report.html").read_text()
    assert re.findall(r'class="quiet">on (\S+?)[ <]', page) == shown[:1]
    assert ">and 7 more cases</a>" in page


@pytest.mark.parametrize(
    "messages",
    [
        (
            "call 2, get(5): KeyError: 5",
            "call 9, put(1, 2): KeyError: 1",
            "call 2, get(5): OSError",
        ),
        ("std::out_of_range: 3 >= 1", "std::out_of_range: 7 >= 2", "std::bad_cast"),
        ("was killed by SIGSEGV", "in pass 2: was killed by SIGSEGV", "was killed by SIGFPE"),
        ("java.io.IOException: a", "java.io.IOException: b", "java.lang.StackOverflowError"),
        ("exited with status 1", "exited with status 2", "TypeError: x"),
    ],
)
def test_crashes_differ_by_their_exception_and_not_by_their_values(messages):
    assert groups_of("RE RE RE", message=messages) == [[0, 1], [2]]


def test_a_timeout_has_its_limit_for_a_sort_and_not_its_line():
    reasons = [StopReason.CPU_TIME, StopReason.DEADLOCK, StopReason.CPU_TIME]
    assert groups_of("TLE TLE TLE", stop_reason=reasons, line=[1, 1, 2]) == [[0, 2], [1]]


def test_a_hidden_case_leads_only_a_verdict_that_no_visible_case_has():
    assert groups_of("WA RE WA RE", hidden={0, 1, 3}) == [[2, 0], [1, 3]]


def test_the_last_group_counts_the_sorts_that_have_no_room():
    assert groups_of("WA RE TLE RE TLE", most=2) == [[0], [1, 3, 2, 4]]


def test_a_compile_error_is_not_counted_for_each_case():
    assert groups_of("CE CE CE") == [[0]]
