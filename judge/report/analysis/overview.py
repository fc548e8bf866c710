"""The tables that close a run, as cells of text for the console and Markdown to lay out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from judge.model.verdict import Expectation, Verdict, describe_expectation, is_sample
from judge.report.analysis.pass_at_k import PassRate, ks_of
from judge.report.analysis.standings import Standing, by_problem

MAX_ROWS = 120
"""A table with more rows than this is condensed."""
UNKNOWN = "-"


@dataclass(frozen=True, slots=True)
class Table:
    """Its cells are not yet escaped for any format."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    figures: range
    """The columns that hold numbers."""
    footnote: str = ""


def solutions_table(table: Sequence[Standing]) -> Table:
    """A row for each solution; if they are too many, for each problem."""
    if len(table) > MAX_ROWS:
        return _problems_table(table)
    headings = ("problem", "solution", "verdict", "passed", "score", "total", "max", "memory", "")
    rows = tuple(
        (
            standing.problem,
            standing.solution,
            standing.verdict or UNKNOWN,
            *figures(standing),
            remark(standing),
        )
        for standing in table
    )
    return Table(headings, rows, range(3, 8))


def pass_at_k_table(rates: Sequence[PassRate]) -> Table:
    *problems, overall = rates
    shown = rates if len(problems) <= MAX_ROWS else [overall]
    ks = ks_of(shown)
    rows = tuple(
        (
            rate.problem,
            f"{rate.samples:,}",
            f"{rate.passed:,}",
            *(f"{rate.at[k]:.4f}" if k in rate.at else UNKNOWN for k in ks),
        )
        for rate in shown
    )
    notes = [] if shown is rates else ["pass_at_k.csv has a row for each problem."]
    if overall.unjudged:
        notes.append(f"pass@k needs every sample judged, and {overall.unjudged:,} are not.")
    headings = ("problem", "samples", "passed", *(f"pass@{k}" for k in ks))
    return Table(headings, rows, range(1, len(headings)), " ".join(notes))


def figures(standing: Standing) -> tuple[str, ...]:
    """The cases passed, the score, the total and the longest time, and the most memory."""
    total, longest = standing.total_ms, standing.max_ms
    if waits := standing.waits_ms:
        total, longest = (total or 0) + sum(waits), max(longest or 0, *waits)
    return (
        f"{standing.passed}/{standing.total}",
        _format_score(standing),
        format_ms(total),
        format_ms(longest),
        UNKNOWN if standing.max_memory_mb is None else f"{standing.max_memory_mb:,.0f} MB",
    )


def remark(standing: Standing) -> str:
    """How a solution's verdict stands to what was expected, unless that is plain."""
    if standing.as_expected is False:
        wanted = describe_expectation(standing.expected_verdict, standing.expected_score)
        return "UNEXPECTED" if wanted == Expectation.ACCEPTED else f"UNEXPECTED (expected {wanted})"
    if standing.unexpected:
        return "JUDGE ERROR"
    if standing.as_expected is None:
        return "not fully judged"
    if standing.expected_score:
        return "as expected"
    if standing.expected_verdict is Expectation.ANY_VERDICT:
        return "sample" if is_sample(standing.solution) else "any verdict"
    return "as expected" if standing.expected_verdict.wanted else ""


def format_ms(time: float | None) -> str:
    if time is None:
        return UNKNOWN
    if time >= 999.5:
        return f"{time / 1000:,.2f} s"
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f} ms"


def _format_score(standing: Standing) -> str:
    if standing.score is None:
        return UNKNOWN
    is_plain = standing.max_score in (100, inf)
    return f"{standing.score:g}" + ("" if is_plain else f"/{standing.max_score:g}")


def _problems_table(table: Sequence[Standing]) -> Table:
    groups = list(by_problem(table).items())
    footnote = "summary.csv has a row for each solution."
    if len(groups) > MAX_ROWS:
        groups = [group for group in groups if any(each.needs_attention for each in group[1])]
        groups = groups[:MAX_ROWS]
    seen = {standing.verdict for standing in table}
    verdicts = [verdict for verdict in Verdict if verdict in seen]
    rows = []
    for problem, own in [*groups, ("(all)", list(table))]:
        counts = Counter(standing.verdict for standing in own)
        unexpected = sum(standing.as_expected is False for standing in own)
        numbers = (len(own), *(counts[verdict] for verdict in verdicts))
        note = f"UNEXPECTED ({unexpected:,})" if unexpected else ""
        rows.append((problem, *(f"{number:,}" for number in numbers), note))
    headings = ("problem", "solutions", *verdicts, "")
    return Table(headings, tuple(rows), range(1, len(headings) - 1), footnote)
