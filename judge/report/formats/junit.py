"""`junit.xml`: a test suite for each solution, and a test for each of its cases."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from judge.journal.records import Journal
from judge.model.result import Result
from judge.model.text import one_line, printable
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing, runtime_ms
from judge.report.analysis.summary import RunSummary

_DETAILED = 20
"""The most failures per solution shown with input and output, as CI servers cap file size."""


@dataclass(slots=True)
class _Test:
    name: str
    seconds: float = 0.0
    outcome: str = ""
    """The XML element for a test that did not pass: `failure`, `error` or `skipped`; else ""."""
    kind: str = ""
    message: str = ""
    text: str = ""
    file: str = ""
    """The solution's file in which it failed, or else its main file. GitLab links to it."""


def render(journal: Journal) -> Iterator[str]:
    summary = RunSummary.of(journal)
    # The schema that Jenkins checks has no `skipped` on the root.
    totals = _totals(test for _, _, tests in _suites(summary) for test in tests)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<!-- batch-judge -->\n'
    yield f'<testsuites name="judge" {totals}>\n'
    for name, path, tests in _suites(summary):
        skipped = sum(test.outcome == "skipped" for test in tests)
        file = _file_attribute(path)
        yield f'<testsuite name={_quoted(name)}{file} {_totals(tests)} skipped="{skipped}">\n'
        # Jenkins takes what is before a class name's last dot for its package.
        class_name = _quoted(name.replace(".", "_").replace("/", ".", 1))
        yield from (f"{_element(test, class_name)}\n" for test in tests)
        yield "</testsuite>\n"
    yield "</testsuites>\n"


def _suites(summary: RunSummary) -> Iterator[tuple[str, str, list[_Test]]]:
    """Yield each test suite's name, file and tests, building one suite at a time to save memory."""
    if failed := list(_errors_of_run(summary)):
        yield "judge", "", failed
    for row in summary.standings:
        yield f"{row.problem}/{row.solution}", row.path, list(_tests(summary, row))


def _errors_of_run(summary: RunSummary) -> Iterator[_Test]:
    if summary.incomplete:
        yield _Test("the run is complete", 0, "error", "incomplete", summary.incomplete)
    for number, error in enumerate(summary.journal.errors, 1):
        message = error.partition("\n")[0]
        yield _Test(f"workspace error {number}", 0, "error", "workspace", message, error)


def _tests(summary: RunSummary, standing: Standing) -> Iterator[_Test]:
    unexpected = {result.case: number for number, result in enumerate(standing.unexpected)}
    for result in standing.results:
        test = _Test(result.case, (runtime_ms(result) or 0) / 1000, file=standing.file_of(result))
        if result.case in unexpected:
            test.outcome = "error" if result.verdict is Verdict.JE else "failure"
            test.kind, test.message = result.verdict, f"{result.verdict}: {result.message}"
            detailed = unexpected[result.case] < _DETAILED
            test.text = _failure_details(summary, result) if detailed else test.message
        elif result.verdict is Verdict.SKIP:
            test.outcome, test.message = "skipped", result.message
        yield test
    if standing.unmet and (standing.expected_score or not standing.unexpected):
        unmet, file = standing.unmet, standing.file_of()
        yield _Test("expected verdict", 0, "failure", "unexpected", unmet, unmet, file)


def _failure_details(summary: RunSummary, result: Result) -> str:
    # GitLab shows only an element's text, so the message is there as well.
    details = (f"{label}:\n{text}" for label, text in summary.details(result))
    return "\n\n".join([f"{result.verdict}: {result.message}", *details])


def _totals(tests: Iterable[_Test]) -> str:
    outcomes, seconds = Counter[str](), 0.0
    for test in tests:
        outcomes[test.outcome] += 1
        seconds += test.seconds
    return (
        f'tests="{outcomes.total()}" failures="{outcomes["failure"]}" errors="{outcomes["error"]}"'
        f' time="{seconds:.3f}"'
    )


def _element(test: _Test, class_name: str) -> str:
    names = f"classname={class_name} name={_quoted(test.name)}{_file_attribute(test.file)}"
    start = f'<testcase {names} time="{test.seconds:.3f}"'
    if not test.outcome:
        return start + "/>"
    kind = f' type="{test.kind}"' if test.kind else ""
    text = escape(printable(test.text), quote=False)
    outcome = f"<{test.outcome}{kind} message={_quoted(test.message)}>{text}</{test.outcome}>"
    return f"{start}>{outcome}</testcase>"


def _file_attribute(path: str) -> str:
    return f" file={_quoted(path)}" if path else ""


@lru_cache(maxsize=4096)
def _quoted(text: str) -> str:
    return f'"{escape(one_line(text))}"'
