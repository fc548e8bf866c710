"""Turn a run into pandas DataFrames and CSV files."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from judge.journal.records import Journal
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.report.analysis.gradebook import Mark, gradebook
from judge.report.analysis.models import Estimate, Model, compare, ks_of, models_of, pass_rates
from judge.report.analysis.standings import NOT_PASSED, Standing, standings
from judge.report.columns import RESULT_COLUMNS, SUMMARY_COLUMNS, TEXT, Column, RunFacts
from judge.report.formats.cells import csv_lines, inert

# These gradebook columns were added after the first release, so they come after `complete`.
_LATER_COLUMNS = {
    **dict.fromkeys(["name", "id"], TEXT),
    **dict.fromkeys(["points", "total"], "float64"),
    "note": TEXT,
}

_ROWS_AT_ONCE = 1000
"""How many rows of `results.csv` are made at once: few enough to stay in the CPU's cache."""


def results_table(journal: Journal) -> pd.DataFrame:
    """Return a row for each solution and case."""
    return _frame(RESULT_COLUMNS, journal.results, journal)


def summary_table(journal: Journal) -> pd.DataFrame:
    """Return a row for each solution."""
    return _frame(SUMMARY_COLUMNS, standings(journal), journal)


def results_csv(journal: Journal) -> Iterator[str]:
    """Yield `results.csv` in pieces. It equals `to_csv(results_table(journal))`, but is cheaper."""
    yield csv_lines([[column.name for column in RESULT_COLUMNS]])
    run = RunFacts(journal.problems, journal.complete)
    for start in range(0, len(journal.results), _ROWS_AT_ONCE):
        results = journal.results[start : start + _ROWS_AT_ONCE]
        columns = ((column.dtype, column.cells(results, run)) for column in RESULT_COLUMNS)
        safe = (_inert_cells(cells) if dtype == TEXT else cells for dtype, cells in columns)
        yield csv_lines(zip(*safe, strict=True))


def summary_csv(journal: Journal) -> str:
    return to_csv(summary_table(journal))


def gradebook_csv(journal: Journal) -> str:
    book = gradebook(journal)
    rows = [(row.student.solution, *map(_percentage, row.by_problem), row.mean) for row in book]
    later = [(row.student.name, row.student.id, row.points, row.total, row.note) for row in book]
    columns = ["solution", *(problem.id for problem in journal.problems), "mean"]
    first = _marked(pd.DataFrame(rows, columns=columns), journal)
    # If a problem is called `total`, say, the later column becomes `total_`.
    kinds = {f"{name}_" if name in columns else name: kind for name, kind in _LATER_COLUMNS.items()}
    return to_csv(pd.concat([first, _table(later, kinds)], axis="columns"))


def _percentage(mark: Mark) -> float | None:
    return None if mark.percentage is None else round(mark.percentage, 2)


def pass_at_k_csv(journal: Journal) -> str | None:
    rates = pass_rates(journal, standings(journal))
    if not rates:
        return None
    ks = ks_of(rates)
    rows = [
        (rate.problem, rate.samples, rate.passed, rate.unjudged, *map(rate.at.get, ks))
        for rate in rates
    ]
    columns = ["problem", "samples", "passed", "unjudged", *(f"pass@{k}" for k in ks)]
    return to_csv(_marked(pd.DataFrame(rows, columns=columns).round(6), journal))


def models_csv(journal: Journal) -> str | None:
    models = models_of(journal, standings(journal))
    rows = [_model_row(model, models) for model in models]
    return to_csv(_marked(pd.DataFrame(rows).round(6), journal)) if rows else None


def _model_row(model: Model, models: Sequence[Model]) -> dict[str, object]:
    ks = sorted({1}.union(*({*other.at, *other.base_at} for other in models)))
    row = {"model": model.name, "problems": len(model.rates), "samples": model.samples}
    row |= _estimates("pass", model.at, ks)
    if any(other.base_at for other in models):
        row |= _estimates("base_pass", model.base_at, ks)
    row["unjudged"] = model.unjudged
    failures = (verdict for verdict in Verdict if verdict in NOT_PASSED)
    row |= {str(verdict): model.verdicts.get(verdict, 0) for verdict in failures}
    if rival := next((other for other in models if other is not model), None):
        lead = compare(model, rival)
        row |= {"against": lead.against, "shared_problems": lead.problems}
        row |= _estimates("difference", lead.at, ks)
        row["solves_alone"] = " ".join(lead.solved_alone)
    return row


def _estimates(name: str, at: Mapping[int, Estimate], ks: Sequence[int]) -> dict[str, object]:
    return {
        f"{name}@{k}{suffix}": getattr(at[k], field) if k in at else None
        for k in ks
        for suffix, field in (("", "value"), ("_low", "low"), ("_high", "high"))
    }


def to_csv(table: pd.DataFrame) -> str:
    """Return a table as CSV, with spreadsheet formulas and control characters neutralised."""
    columns = [_inert_column(column) for _, column in table.items()]
    header = [inert(name) for name in table.columns]
    cells = pd.DataFrame(dict(enumerate(columns)))
    return cells.to_csv(index=False, header=header, lineterminator="\n")


def _inert_column(column: "pd.Series[str]") -> "pd.Series[str]":
    return pd.Series(_inert_cells(column.tolist())) if column.dtype.kind == "O" else column


def _inert_cells(cells: Sequence[Any]) -> Sequence[Any]:
    changed = {
        text: safe for text in set(cells) if isinstance(text, str) and (safe := inert(text)) != text
    }
    return [changed.get(cell, cell) for cell in cells] if changed else cells


def _frame(
    columns: Sequence[Column], rows: Sequence[Result | Standing], journal: Journal
) -> pd.DataFrame:
    run = RunFacts(journal.problems, journal.complete)
    cells = list(zip(*(column.cells(rows, run) for column in columns), strict=True))
    return _table(cells, {column.name: column.dtype for column in columns})


def _table(rows: Sequence[tuple[object, ...]], columns: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(columns), dtype=object).astype(columns)


def _marked(table: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """Add a `complete` column of False to a table, but only if the run did not finish."""
    if not journal.complete:
        table.insert(len(table.columns), "complete", False, allow_duplicates=True)
    return table
