"""The tables about models, as cells of text for the console, Markdown and the page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.model.verdict import Verdict
from judge.report.analysis.intervals import Estimate
from judge.report.analysis.models import Model, ModelDifference, difference
from judge.report.analysis.overview import MAX_ROWS, UNKNOWN, Table
from judge.report.analysis.standings import NOT_PASSED

_NAMED = 40
"""Problems that are named as solved by one model alone, shared among the pairs of models."""
_SEE_CSV = "models.csv has the rest."


def model_tables(models: Sequence[Model]) -> Iterator[Table]:
    """Give each model's figures, and then the first model against each of the others."""
    if models:
        yield _cut(_rates_table(models))
    if pairs := [(difference(models[0], it), difference(it, models[0])) for it in models[1:]]:
        yield _cut(_differences_table([first for first, _ in pairs]))
        if alone := [it for pair in pairs for it in pair if it.solved_alone]:
            yield _cut(_solved_alone_table(alone, max(1, _NAMED // len(pairs))))


def _rates_table(models: Sequence[Model]) -> Table:
    has_base = any(model.base_at for model in models)
    rows = []
    for model in models:
        counts = (f"{len(model.rates):,}", f"{model.samples:,}")
        for k in sorted({1, *model.at, *model.base_at}):
            base = _cells(model.base_at.get(k))[:has_base]
            figures = (*counts, str(k), *_cells(model.at.get(k)), *base)
            rows.append((model.name, *figures, _failures(model) if k == 1 else ""))
    figured = ("problems", "samples", "k", "pass@k", "95% interval", *["base pass@k"] * has_base)
    headings = ("model", *figured, "failures")
    notes = []
    if unjudged := sum(model.unjudged for model in models):
        notes.append(f"pass@k needs every sample judged, and {unjudged:,} are not.")
    if len({frozenset(model.rates) for model in models}) > 1:
        notes.append("The models do not all have samples for the same problems.")
    return Table(headings, tuple(rows), range(1, len(headings) - 1), " ".join(notes))


def _differences_table(differences: Sequence[ModelDifference]) -> Table:
    rows = tuple(
        (it.model, it.against, f"{it.problems:,}", str(k), *_cells(found, "+"), _reading(found))
        for it in differences
        for k in it.at or [1]
        for found in [it.at.get(k)]
    )
    headings = ("model", "against", "problems", "k", "difference", "95% interval", "")
    return Table(headings, rows, range(2, 6))


def _solved_alone_table(differences: Sequence[ModelDifference], named: int) -> Table:
    rows = tuple(
        (
            it.model,
            it.against,
            f"{len(it.solved_alone):,}",
            " ".join(it.solved_alone[:named]) + " ..." * bool(it.solved_alone[named:]),
        )
        for it in differences
    )
    footnote = _SEE_CSV if any(it.solved_alone[named:] for it in differences) else ""
    return Table(("model", "against", "solves alone", "which"), rows, range(2, 3), footnote)


def _cells(estimate: Estimate | None, sign: str = "") -> tuple[str, str]:
    if estimate is None:
        return UNKNOWN, UNKNOWN
    value, low, high = (f"{it:{sign}z.4f}" for it in (estimate.value, estimate.low, estimate.high))
    return value, f"{low} to {high}"


def _reading(difference: Estimate | None) -> str:
    if difference is None:
        return ""
    return "better" if difference.low > 0 else "worse" if difference.high < 0 else "may be chance"


def _failures(model: Model) -> str:
    failed = (it for it in Verdict if it in NOT_PASSED and it in model.verdicts)
    return ", ".join(f"{model.verdicts[verdict]:,} {verdict}" for verdict in failed)


def _cut(table: Table) -> Table:
    if len(table.rows) <= MAX_ROWS:
        return table
    footnote = f"{table.footnote.removesuffix(_SEE_CSV)} {_SEE_CSV}".strip()
    return replace(table, rows=table.rows[:MAX_ROWS], footnote=footnote)
