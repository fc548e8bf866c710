"""Print a finished run, or a comparison of two runs."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import click

from judge.journal.records import Journal
from judge.model.text import count, one_line
from judge.model.verdict import Verdict, is_sample
from judge.report.analysis.comparison import RunComparison
from judge.report.analysis.standings import Standing
from judge.report.analysis.summary import RunSummary
from judge.report.analysis.text_tables import (
    MAX_ROWS,
    model_tables,
    pass_at_k_table,
    solutions_table,
)
from judge.report.console.failures import failure_sections
from judge.report.console.rerun import Rerun, nearby
from judge.report.console.terminal import coloured, show, table_lines

_WARNINGS = 20


def print_run(
    journal: Journal,
    *,
    root: Path,
    out: Path,
    written: Sequence[Path],
    named: Collection[str] = (),
    verbose: bool = False,
) -> None:
    """Print a run: what needs a look, then the tables, then the outcome.

    `named` has the paths of the solutions that the user asked about. Those are shown even if they
    failed as expected.
    """
    summary, header = RunSummary.of(journal), journal.header
    rerun = Rerun(root, out, header.time_scale, header.sanitize)
    sections = [
        *failure_sections(summary, rerun, named, verbose),
        list(_warnings(summary, verbose)),
        list(_solutions(summary, named, verbose)) if summary.standings else [],
        list(table_lines(pass_at_k_table(summary.pass_rates))) if summary.pass_rates else [],
        *(list(table_lines(table)) for table in model_tables(summary.models)),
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


def _solutions(summary: RunSummary, named: Collection[str], verbose: bool) -> Iterator[str]:
    """Yield the table of solutions, and a line that counts those that it leaves out."""
    standings = summary.standings
    listed = list(summary.troubled)
    left_out: list[Standing] = []
    for row in standings:
        if not row.needs_attention:
            (listed if row.path in named or _is_right(row) else left_out).append(row)
    # As when a folder such as `wrong_answer` is judged alone.
    has_nothing_else = not (listed or summary.pass_rates or summary.models or summary.incomplete)
    if verbose:
        yield from table_lines(solutions_table(standings, max_rows=len(standings)))
    elif len(listed) > MAX_ROWS or has_nothing_else:
        yield from table_lines(solutions_table(standings))
    else:
        if listed:
            yield from table_lines(solutions_table(listed))
        if left_out:
            yield f"Not listed: {_counted(left_out)}. --verbose lists all."


def _is_right(standing: Standing) -> bool:
    """Whether a solution passed the run's cases, and is neither a sample nor meant to fail."""
    is_ordinary = not (standing.expected_verdict.wanted or is_sample(standing.solution))
    return is_ordinary and standing.verdict is Verdict.AC


def _counted(left_out: Sequence[Standing]) -> str:
    """Count the solutions that need no look, by the reason for which they have no row."""
    outcomes = Counter(row.as_expected for row in left_out if not is_sample(row.solution))
    parts = [
        (outcomes[True], "solution", " that failed as expected"),
        (outcomes[None], "solution", " not fully judged"),
        (len(left_out) - outcomes.total(), "sample", ""),
    ]
    return ", ".join(count(number, noun) + reason for number, noun, reason in parts if number)


def _warnings(summary: RunSummary, verbose: bool) -> Iterator[str]:
    label = click.style("warning:", fg="yellow", bold=True)
    shown = summary.warnings if verbose else summary.warnings[:_WARNINGS]
    for warning in shown:
        yield f"{label} {warning}"
    if rest := summary.warnings[len(shown) :]:
        yield f"and {count(len(rest), 'more warning')}, which --verbose lists"


def _outcome(summary: RunSummary, written: Sequence[Path]) -> Iterator[str]:
    results = summary.journal.results
    if summary.incomplete:
        yield click.style(summary.incomplete, fg="yellow", bold=True)
    cached = sum(result.cached for result in results)
    tally = count(len(results), "result") + (f", {cached:,} cached" if cached else "")
    if summary.warnings:
        tally += f", {count(len(summary.warnings), 'warning')}"
    headline = click.style(summary.headline, fg="green" if summary.is_good else "red", bold=True)
    yield f"{headline} ({tally})."
    if written:
        unmentioned = () if summary.journal.has_class else ("gradebook.csv",)
        names = ", ".join(path.name for path in written if path.name not in unmentioned)
        yield one_line(f"Reports in {nearby(written[0].parent)}: {names}")
