"""The summary tables of a run, as text cells for the console, Markdown and the HTML page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from judge.model.text import UNKNOWN, format_ms
from judge.model.verdict import Expectation, Verdict, describe_expectation, is_sample
from judge.report.analysis.models import Estimate, Model, ModelDifference, PassRate, compare, ks_of
from judge.report.analysis.standings import NOT_PASSED, Standing, by_problem

MAX_ROWS = 120
"""A table with more rows than this is condensed."""
_NAMED = 40
"""The most problem names listed as solved by only one model, over all pairs of models."""
_MODELS_NAME = "models.csv"


@dataclass(frozen=True, slots=True)
class Table:
    """A table of text cells, not yet escaped for any format."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    figures: range
    """The indices of the columns that hold numbers."""
    footnote: str = ""

    def capped(self, file_name: str) -> "Table":
        """Return the first `MAX_ROWS` rows, with a footnote naming the file that has any others."""
        if len(self.rows) <= MAX_ROWS:
            return self
        note = _rest_note(file_name)
        footnote = f"{self.footnote.removesuffix(note).rstrip()} {note}".lstrip()
        return replace(self, rows=self.rows[:MAX_ROWS], footnote=footnote)


def solutions_table(table: Sequence[Standing], max_rows: int = MAX_ROWS) -> Table:
    """Return a table with a row per solution, or per problem if there are too many solutions."""
    if len(table) > max_rows:
        return _problems_table(table)
    headings = ("problem", "solution", "verdict", "passed", "score", "total", "max", "memory", "")
    rows = tuple(
        (row.problem, row.solution, row.verdict or UNKNOWN, *figures(row), remark(row))
        for row in table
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
    """Format a solution's cases passed, score, total time, longest time and peak memory."""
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
    """Return a note on whether a solution did as expected, or "" for an ordinary pass."""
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


def _format_score(standing: Standing) -> str:
    if standing.score is None:
        return UNKNOWN
    is_plain = standing.max_score in (100, inf)
    return f"{standing.score:g}" + ("" if is_plain else f"/{standing.max_score:g}")


def _problems_table(table: Sequence[Standing]) -> Table:
    groups = list(by_problem(table).items())
    footnote = "summary.csv has a row for each solution."
    if len(groups) > MAX_ROWS:
        troubled = {standing.problem for standing in table if standing.needs_attention}
        groups = [group for group in groups if group[0] in troubled][:MAX_ROWS]
    seen = {standing.verdict for standing in table}
    verdicts = [verdict for verdict in Verdict if verdict in seen]
    rows = []
    for problem, solutions in [*groups, ("(all)", list(table))]:
        counts = Counter(standing.verdict for standing in solutions)
        unexpected = sum(standing.as_expected is False for standing in solutions)
        numbers = (len(solutions), *(counts[verdict] for verdict in verdicts))
        note = f"UNEXPECTED ({unexpected:,})" if unexpected else ""
        rows.append((problem, *(f"{number:,}" for number in numbers), note))
    headings = ("problem", "solutions", *verdicts, "")
    return Table(headings, tuple(rows), range(1, len(headings) - 1), footnote)


def model_tables(models: Sequence[Model]) -> Iterator[Table]:
    """Yield a table of each model's pass rates, then tables comparing the first with the rest."""
    if models:
        yield _rates_table(models).capped(_MODELS_NAME)
    pairs = [(compare(models[0], other), compare(other, models[0])) for other in models[1:]]
    if pairs:
        yield _differences_table([first for first, _ in pairs]).capped(_MODELS_NAME)
    if alone := [side for pair in pairs for side in pair if side.solved_alone]:
        yield _solved_alone_table(alone, max(1, _NAMED // len(pairs))).capped(_MODELS_NAME)


def _rates_table(models: Sequence[Model]) -> Table:
    has_base = any(model.base_at for model in models)
    rows = []
    for model in models:
        counts = (f"{len(model.rates):,}", f"{model.samples:,}")
        for k in sorted({1, *model.at, *model.base_at}):
            base = _cells(model.base_at.get(k))[:1] if has_base else ()
            figures = (*counts, str(k), *_cells(model.at.get(k)), *base)
            rows.append((model.name, *figures, _failures(model) if k == 1 else ""))
    base_heading = ["base pass@k"] if has_base else []
    figured = ("problems", "samples", "k", "pass@k", "95% interval", *base_heading)
    headings = ("model", *figured, "failures")
    notes = []
    if unjudged := sum(model.unjudged for model in models):
        notes.append(f"pass@k needs every sample judged, and {unjudged:,} are not.")
    if len({frozenset(model.rates) for model in models}) > 1:
        notes.append("The models do not all have samples for the same problems.")
    return Table(headings, tuple(rows), range(1, len(headings) - 1), " ".join(notes))


def _differences_table(differences: Sequence[ModelDifference]) -> Table:
    rows = []
    for pair in differences:
        start = pair.model, pair.against, f"{pair.problems:,}"
        for k in pair.at or [1]:
            rows.append((*start, str(k), *_cells(pair.at.get(k), "+"), _reading(pair.at.get(k))))
    headings = ("model", "against", "problems", "k", "difference", "95% interval", "")
    return Table(headings, tuple(rows), range(2, 6))


def _solved_alone_table(differences: Sequence[ModelDifference], named: int) -> Table:
    rows, footnote = [], ""
    for pair in differences:
        names = " ".join(pair.solved_alone[:named])
        if len(pair.solved_alone) > named:
            names, footnote = f"{names} ...", _rest_note(_MODELS_NAME)
        rows.append((pair.model, pair.against, f"{len(pair.solved_alone):,}", names))
    return Table(("model", "against", "solves alone", "which"), tuple(rows), range(2, 3), footnote)


def _cells(estimate: Estimate | None, sign: str = "") -> tuple[str, str]:
    if estimate is None:
        return UNKNOWN, UNKNOWN
    value, low, high = (f"{n:{sign}z.4f}" for n in (estimate.value, estimate.low, estimate.high))
    return value, f"{low} to {high}"


def _reading(difference: Estimate | None) -> str:
    if difference is None:
        return ""
    return "better" if difference.low > 0 else "worse" if difference.high < 0 else "may be chance"


def _failures(model: Model) -> str:
    failed = (verdict for verdict in Verdict if verdict in NOT_PASSED and verdict in model.verdicts)
    return ", ".join(f"{model.verdicts[verdict]:,} {verdict}" for verdict in failed)


def _rest_note(file_name: str) -> str:
    return f"{file_name} has the rest."
