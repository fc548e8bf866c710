"""A result as a row of `results.csv`."""

from typing import Any

from judge.model.result import CELL_LIMIT, Result
from judge.model.text import shorten
from judge.report.analysis.standings import spread_ms


def result_row(result: Result, language: str, expected: str, is_complete: bool) -> tuple[Any, ...]:
    """The order is that of the columns in `formats/tables.py`, and of `judge.CaseResult`."""
    return (
        result.problem,
        result.solution,
        language,
        result.case,
        str(result.verdict),
        result.time_ms,
        result.cpu_ms,
        result.wall_ms,
        result.memory_mb,
        expected,
        shorten(result.actual, CELL_LIMIT),
        result.message,
        result.cached,
        spread_ms(result),
        " ".join(result.other_verdicts),
        result.worker,
        is_complete,
        result.score,
        result.score_multiplier,
    )
