"""Print a finished run, or a comparison of two runs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from judge.journal.records import Journal
from judge.model.result import Result
from judge.model.text import count, one_line, shorten
from judge.model.verdict import Verdict
from judge.report.analysis.comparison import RunComparison
from judge.report.analysis.standings import Standing
from judge.report.analysis.summary import RunSummary, distinct_failures
from judge.report.analysis.text_tables import model_tables, pass_at_k_table, solutions_table
from judge.report.console.rerun import Rerun, nearby
from judge.report.console.terminal import coloured, labelled, margin, show, table_lines

_DETAILED = 20
"""The most failures printed in full. Each solution gets one before any gets a second."""
_DETAILED_PER_SOLUTION = 5
_BRIEF = 100
_WARNINGS = 20
_NAMED_CASES = 5


def print_run(journal: Journal, *, root: Path, out: Path, written: Sequence[Path]) -> None:
    """Print a run. Failures come first, so that the table and outcome stay on the screen."""
    summary, header = RunSummary.of(journal), journal.header
    sections = [
        *failure_sections(summary, Rerun(root, out, header.time_scale, header.sanitize)),
        list(table_lines(solutions_table(summary.standings))) if summary.standings else [],
        list(table_lines(pass_at_k_table(summary.pass_rates))) if summary.pass_rates else [],
        *(list(table_lines(table)) for table in model_tables(summary.models)),
        list(_warnings(summary)),
        list(_outcome(summary, written)),
    ]
    show(line for section in sections if section for line in ("", *section))


def print_rebuilt(journal: Journal, written: Sequence[Path]) -> None:
    show(_outcome(RunSummary.of(journal), written))


def print_comparison(comparison: RunComparison) -> None:
    lines = [
        f"{coloured(f'{change.kind:<9}')} {one_line(f'{change.solution}: {change.detail}')}"
        for change in comparison.changes
    ]
    lines += (f"note: {one_line(caveat)}" for caveat in comparison.caveats)
    show([*lines, _conclusion(comparison)])


def _conclusion(comparison: RunComparison) -> str:
    if not comparison.compared:
        return "Nothing was compared: the two runs judged no solution on the same case."
    regressions = comparison.regressions
    outcome = count(regressions, "regression") if regressions else "No regression"
    return f"{outcome} in the {count(comparison.compared, 'solution')} that both runs judged."


def failure_sections(summary: RunSummary, rerun: Rerun) -> Iterator[list[str]]:
    """Yield the lines that describe unexpected results, in sections, some of which may be empty."""
    told, rest = summary.troubled[:_DETAILED], summary.troubled[_DETAILED:]
    for standing in told:
        if standing.unmet:
            yield [f"{coloured('UNEXPECTED')} {one_line(standing.path)}: {standing.unmet}"]
        share = min(_DETAILED // len(told), _DETAILED_PER_SOLUTION)
        failures = distinct_failures(standing)
        for result in failures[:share]:
            yield list(_failure_details(summary, standing, result, rerun))
        if others := failures[share:]:
            names = ", ".join(f"{other.case} ({other.verdict})" for other in others[:_NAMED_CASES])
            more = ", ..." if len(others) > _NAMED_CASES else ""
            yield [one_line(f"  and {count(len(others), 'more case')}: {names}{more}")]
    yield [_failure_line(standing) for standing in rest[:_BRIEF]]
    if untold := rest[_BRIEF:]:
        yield [f"and {count(len(untold), 'more solution')}: see results.csv"]


def _failure_details(
    summary: RunSummary, standing: Standing, result: Result, rerun: Rerun
) -> Iterator[str]:
    place = f"{standing.file_of(result)}:{result.line}" if result.line else standing.path
    if result.verdict is not Verdict.CE:
        place += f" on {result.case}"
    yield f"{coloured(result.verdict)} {click.style(one_line(place), bold=True)}"
    for label, text in [("message", result.message), *summary.details(result)]:
        yield from labelled(label, text)
    yield margin("rerun") + rerun.command(standing.path, result.case)


def _failure_line(standing: Standing) -> str:
    if not standing.unexpected:
        return f"{coloured('UNEXPECTED')} {one_line(standing.path)}: {standing.unmet}"
    first = standing.unexpected[0]
    text = f"{standing.path} on {first.case}: {shorten(first.message, 100)}"
    return f"{coloured(first.verdict)} {one_line(text)}"


def _warnings(summary: RunSummary) -> Iterator[str]:
    label = click.style("warning:", fg="yellow", bold=True)
    for warning in summary.warnings[:_WARNINGS]:
        yield f"{label} {warning}"
    if rest := summary.warnings[_WARNINGS:]:
        yield f"and {count(len(rest), 'more warning')}, which report.html lists"


def _outcome(summary: RunSummary, written: Sequence[Path]) -> Iterator[str]:
    results = summary.journal.results
    if summary.incomplete:
        yield click.style(summary.incomplete, fg="yellow", bold=True)
    cached = sum(result.cached for result in results)
    tally = count(len(results), "result") + (f", {cached:,} cached" if cached else "")
    headline = click.style(summary.headline, fg="green" if summary.is_good else "red", bold=True)
    yield f"{headline} ({tally})."
    if written:
        names = ", ".join(path.name for path in written)
        yield one_line(f"Reports in {nearby(written[0].parent)}: {names}")
