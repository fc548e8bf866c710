"""`summary.md`: a short Markdown report, for a pull request or a CI job's summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from judge.journal.records import Journal
from judge.model.text import count, one_line, printable, shorten
from judge.report.analysis.failures import group_failures
from judge.report.analysis.standings import Standing
from judge.report.analysis.summary import RunSummary
from judge.report.analysis.text_tables import Table, model_tables, pass_at_k_table, solutions_table
from judge.report.formats.timing import TIMING_NAME

# These keep the file within the 65,536 characters of a comment on GitHub.
_FAILURES = 15
_NOTICES = 20
_TEXT_LENGTH = 300

_MARGIN = 11
_NAME_COLUMNS = ("problem", "solution", "model", "against", "which", "note")


def render(journal: Journal) -> str:
    summary = RunSummary.of(journal)
    blocks = ["<!-- batch-judge -->", f"## {'✅' if summary.is_good else '❌'} {summary.headline}"]
    if summary.incomplete:
        blocks.append(f"**{summary.incomplete}**")
    if journal.errors:
        blocks += ["### Errors in the workspace", _listing(journal.errors)]
    if summary.troubled:
        blocks.append("### What went wrong")
    for standing in summary.troubled[:_FAILURES]:
        blocks += _failure(summary, standing)
    if rest := summary.troubled[_FAILURES:]:
        blocks.append(f"And {count(len(rest), 'more solution')}: see `results.csv`.")
    if summary.warnings:
        blocks += ["### Warnings", _listing([str(warning) for warning in summary.warnings])]
    if summary.standings:
        blocks += ["### Solutions", *_table(solutions_table(summary.standings))]
    if summary.pass_rates:
        blocks += ["### pass@k", *_table(pass_at_k_table(summary.pass_rates))]
    if summary.models:
        blocks.append("### Models")
        blocks += (block for table in model_tables(summary.models) for block in _table(table))
    return "\n\n".join(blocks) + "\n"


def _failure(summary: RunSummary, standing: Standing) -> Iterator[str]:
    if standing.unmet:
        yield f"**Unexpected:** {_code(standing.path)}: {standing.unmet}."
    share = max(1, _FAILURES // len(summary.troubled))
    for group in group_failures(standing.unexpected, summary.cases, share):
        result = group.example
        more = f", and {group.others_text}" if group.others else ""
        yield f"**{result.verdict}** {_code(standing.path)} on {_code(result.case)}{more}"
        # The margins of a conversation's short lines take about half of the room.
        texts = [("message", result.message), *summary.details(result, _TEXT_LENGTH // 2)]
        yield _fenced(_labelled(label, text) for label, text in texts)


def _labelled(label: str, text: str) -> str:
    # Truncate last, because indentation and escapes can make up most of the length.
    indented = printable(text).replace("\n", "\n" + " " * _MARGIN)
    return f"{label}:".ljust(_MARGIN) + shorten(indented, _TEXT_LENGTH)


def render_timings(table: Table, conclusion: Sequence[str]) -> str:
    """Write what `judge time` found, for a job's summary."""
    blocks = ["## Runtimes", *(_table(table.capped(TIMING_NAME)) if table.rows else ())]
    return "\n\n".join([*blocks, _fenced(conclusion)] if conclusion else blocks) + "\n"


def _listing(texts: Sequence[str]) -> str:
    lines = [shorten(text, _TEXT_LENGTH) for text in texts[:_NOTICES]]
    more = len(texts) - len(lines)
    return _fenced([*lines, f"and {more:,} more"] if more else lines)


def _table(table: Table) -> Iterator[str]:
    rule = ["--:" if column in table.figures else "---" for column in range(len(table.headings))]
    rows = [
        [
            _code(cell).replace("|", "\\|") if cell and heading in _NAME_COLUMNS else cell
            for heading, cell in zip(table.headings, row, strict=True)
        ]
        for row in table.rows
    ]
    yield "\n".join(f"| {' | '.join(row)} |" for row in [table.headings, rule, *rows])
    if table.footnote:
        yield table.footnote


# Users' text goes only into code spans and blocks. Backslashes would not do: GitHub finds links,
# mentions and emoji in text after it has read the escapes.
def _code(text: str) -> str:
    text = one_line(text)
    fence = _backticks(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _fenced(lines: Iterable[str]) -> str:
    text = printable("\n".join(lines))
    fence = _backticks(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
