"""Describe solutions' failures for the terminal, and for the pytest plugin."""

from collections.abc import Collection, Iterator

import click

from judge.model.result import Result
from judge.model.text import count, one_line, shorten
from judge.model.verdict import Verdict
from judge.report.analysis.failures import FailureGroup, group_failures
from judge.report.analysis.standings import NOT_PASSED, Standing
from judge.report.analysis.summary import RunSummary
from judge.report.analysis.text_tables import remark
from judge.report.console.rerun import Rerun
from judge.report.console.terminal import coloured, labelled, margin

_DETAILED_SOLUTIONS = 10
_DETAILED_FAILURES = 20
_DETAILED_PER_SOLUTION = 5
_BRIEF_SOLUTIONS = 100
"""The most solutions that get one line each, after those that are described in full."""
_OTHERS_WIDTH = 86


def failure_sections(
    summary: RunSummary, rerun: Rerun, named: Collection[str] = (), verbose: bool = False
) -> Iterator[list[str]]:
    """Yield the lines that describe failures, in sections, some of which may be empty.

    Expected failures are left out, unless the solution's path is in `named`.
    """
    asked = (row for row in summary.standings if row.path in named and not row.needs_attention)
    failing = [*summary.troubled, *filter(_failures, asked)]
    told = failing if verbose else failing[:_DETAILED_SOLUTIONS]
    for standing in told:
        if standing.unmet:
            yield [_unmet_line(standing)]
        failures = _failures(standing) if standing.path in named else standing.unexpected
        if verbose and standing.verdict is not Verdict.CE:
            groups = [FailureGroup(result, ()) for result in failures]
        else:
            share = min(max(1, _DETAILED_FAILURES // len(told)), _DETAILED_PER_SOLUTION)
            groups = group_failures(failures, summary.cases, share)
        yield from (list(_details(summary, standing, group, rerun)) for group in groups)
    rest = summary.troubled[len(told) :]
    yield [_brief_line(summary, standing) for standing in rest[:_BRIEF_SOLUTIONS]]
    if untold := rest[_BRIEF_SOLUTIONS:]:
        yield [f"and {count(len(untold), 'more solution')}: see results.csv"]


def _failures(standing: Standing) -> tuple[Result, ...]:
    return tuple(result for result in standing.results if result.verdict in NOT_PASSED)


def _details(
    summary: RunSummary, standing: Standing, group: FailureGroup, rerun: Rerun
) -> Iterator[str]:
    result = group.example
    place = f"{standing.file_of(result)}:{result.line}" if result.line else standing.path
    if result.verdict is not Verdict.CE:
        place += f" on {result.case}"
    heading = f"{coloured(result.verdict)} {click.style(one_line(place), bold=True)}"
    yield heading if standing.needs_attention else f"{heading} ({remark(standing)})"
    for label, text in [("message", result.message), *summary.details(result)]:
        yield from labelled(label, text)
    if group.others:
        names = ", ".join(other.case for other in group.others)
        yield margin("also") + one_line(shorten(f"{group.others_text}: {names}", _OTHERS_WIDTH))
    yield margin("rerun") + rerun.command(standing.path, result.case)


def _brief_line(summary: RunSummary, standing: Standing) -> str:
    if not standing.unexpected:
        return _unmet_line(standing)
    [group] = group_failures(standing.unexpected, summary.cases, 1)
    result = group.example
    text = f"{standing.path} on {result.case}: {shorten(result.message, 100)}"
    return f"{coloured(result.verdict)} {one_line(text)}"


def _unmet_line(standing: Standing) -> str:
    return f"{coloured('UNEXPECTED')} {one_line(standing.path)}: {standing.unmet}"
