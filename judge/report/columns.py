"""The columns of `results.csv` and `summary.csv`, which the DataFrames share.

To add one, add a field after `CaseResult`'s last column or an entry to `SUMMARY_COLUMNS`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from judge.journal.records import ProblemRecord
from judge.model.result import CELL_LIMIT, Result
from judge.model.text import shorten
from judge.report.analysis.standings import Standing, spread_ms

TEXT = "object"
"""The pandas dtype of text columns. Arrow's string dtype cannot hold a lone surrogate."""
_NUMBER = "float64"
_DTYPES: dict[object, str] = {str: TEXT, bool: "bool", float | None: _NUMBER}


class RunFacts:
    """Lookups about a run that table cells need, beyond the row's own result or standing."""

    def __init__(self, problems: Sequence[ProblemRecord], is_complete: bool) -> None:
        self.is_complete = is_complete
        self.isolation = {
            (problem.id, solution.name): solution.isolation or problem.isolation
            for problem in problems
            for solution in problem.solutions
        }
        self.language = {
            (problem.id, solution.name): solution.language
            for problem in problems
            for solution in problem.solutions
        }
        self._problems = problems

    @cached_property
    def expected(self) -> dict[str, dict[str, str]]:
        """The text of each expected answer, by problem and case."""
        return {
            problem.id: {case.id: case.expected for case in problem.cases}
            for problem in self._problems
        }


class Column(NamedTuple):
    """A column of a report table: its name, its pandas dtype, and how to compute its cells."""

    name: str
    dtype: str
    cell: Callable[[Any, RunFacts], object] | None = None
    """Computes the cell from a result or standing. If None, the attribute `name` is read."""

    def cells(self, rows: Iterable[Result | Standing], run: RunFacts) -> list[Any]:
        cell = self.cell
        values = list(map(cell, rows, repeat(run)) if cell else map(attrgetter(self.name), rows))
        needs_converting = self.dtype == TEXT and set(map(type, values)) != {str}
        return [str(value or "") for value in values] if needs_converting else values


def _cell(make: Callable[[Result, RunFacts], object]) -> dict[str, object]:
    """Return dataclass field metadata that tells how to compute the field's cell from a result."""
    return {"cell": make}


def _expected_cell(result: Result, run: RunFacts) -> str:
    return shorten(run.expected[result.problem][result.case], CELL_LIMIT)


@dataclass(frozen=True, slots=True)
class CaseResult:
    """A row of `results.csv`, and the texts that the console shows. Later releases may add more."""

    problem: str
    solution: str
    language: str = field(metadata=_cell(lambda row, run: run.language[row.problem, row.solution]))
    case: str
    verdict: str
    time_ms: float | None
    cpu_ms: float | None
    wall_ms: float | None
    memory_mb: float | None
    expected: str = field(metadata=_cell(_expected_cell))
    actual: str = field(metadata=_cell(lambda row, _: shorten(row.actual, CELL_LIMIT)))
    message: str
    cached: bool
    spread_ms: float | None = field(metadata=_cell(lambda row, _: spread_ms(row)))
    other_verdicts: str = field(metadata=_cell(lambda row, _: " ".join(row.other_verdicts)))
    worker: str
    complete: bool = field(metadata=_cell(lambda _, run: run.is_complete))
    score: float | None
    score_multiplier: float | None
    # The keyword-only fields are not columns.
    printed: str = field(kw_only=True)
    """What the solution printed, apart from its answer."""
    traceback: str = field(kw_only=True)
    """The traceback with only the solution's own frames, or the compiler's output."""
    conversation: str = field(kw_only=True)
    """The last lines exchanged between the solution and the interactor."""


_FIELDS = {
    member.name: Column(member.name, _DTYPES[member.type], member.metadata.get("cell"))
    for member in fields(CaseResult)
}
RESULT_COLUMNS = tuple(_FIELDS[member.name] for member in fields(CaseResult) if not member.kw_only)


def case_results(results: Sequence[Result], run: RunFacts) -> tuple[CaseResult, ...]:
    rows = zip(*(column.cells(results, run) for column in _FIELDS.values()), strict=True)
    return tuple(CaseResult(**dict(zip(_FIELDS, row, strict=True))) for row in rows)


def _group_scores(standing: Standing, _: RunFacts) -> str:
    return " ".join(
        f"{group.name}={'?' if group.points is None else f'{group.points:.12g}'}"
        for group in standing.groups
        if group.max_points
    )


SUMMARY_COLUMNS = (
    Column("problem", TEXT),
    Column("solution", TEXT),
    Column("language", TEXT),
    Column("verdict", TEXT),
    Column("expected_verdict", TEXT),
    Column("as_expected", "boolean"),
    Column("passed", "int64"),
    Column("total", "int64"),
    Column("score", _NUMBER),
    Column("first_failure", TEXT),
    Column("total_ms", _NUMBER),
    Column("median_ms", _NUMBER),
    Column("max_ms", _NUMBER),
    Column("max_memory_mb", _NUMBER),
    Column("limit_used", _NUMBER),
    Column("max_score", _NUMBER),
    Column("complete", "bool", lambda _, run: run.is_complete),
    Column("expected_score", TEXT),
    Column("group_scores", TEXT, _group_scores),
    Column(
        "isolation", TEXT, lambda standing, run: run.isolation[standing.problem, standing.solution]
    ),
)
