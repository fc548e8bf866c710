"""`timing.csv`, which `judge time` writes, and the same rows as a table for people to read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.files.writing import is_judges_own
from judge.journal.records import Journal
from judge.model.text import UNKNOWN, format_ms, printable
from judge.report.analysis.ratios import Outcome, Ratio, Timing
from judge.report.analysis.text_tables import Table
from judge.report.formats.cells import inert

TIMING_NAME = "timing.csv"
TIMING_SIGNATURE = rb"problem,solution,language,cases,rounds,time_ms,baseline,ratio,"
_COLUMNS = [
    *("problem", "solution", "language", "cases", "rounds", "time_ms", "baseline"),
    *("ratio", "ratio_low", "ratio_high", "outcome", "message", "source_digest"),
]


def timing_csv(timings: Sequence[Timing]) -> str:
    import pandas as pd

    from judge.report.formats.tables import to_csv

    rows = [
        {name: getattr(timing, name, None) for name in _COLUMNS} | _ratio_cells(timing.ratio)
        for timing in timings
    ]
    numbers = dict.fromkeys(("time_ms", "ratio", "ratio_low", "ratio_high"), "float64")
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS, dtype=object).astype(numbers).round(4))


def read_timings(path: Path, journal: Journal) -> list[Timing]:
    """Return the rows of a `timing.csv` that are about the very code that a run judged.

    A ranking is left out whole if its fastest solution has changed, as every ratio depends on it.
    A file that is absent, or that someone has edited out of shape, gives no rows.
    """
    if not is_judges_own(path, TIMING_SIGNATURE):
        return []
    import pandas as pd

    try:
        rows = pd.read_csv(path, dtype=str, keep_default_na=False).to_dict("records")
        stored = [
            _timing({str(key): _unescaped(cell) for key, cell in row.items()}) for row in rows
        ]
    except (OSError, ValueError, KeyError):
        return []
    judged = {
        (_as_read_back(problem.id), _as_read_back(solution.name), solution.source_digest)
        for problem in journal.problems
        for solution in problem.solutions
    }

    def is_current(timing: Timing) -> bool:
        return (timing.problem, timing.solution, timing.source_digest) in judged

    outdated = {row.problem for row in stored if _is_baseline(row) and not is_current(row)}
    return [row for row in stored if is_current(row) and row.problem not in outdated]


def timing_table(timings: Sequence[Timing]) -> Table:
    headings = ("problem", "solution", "time", "ratio", "95% interval", "rounds", "outcome", "note")
    rows = tuple(
        (
            timing.problem,
            timing.solution,
            UNKNOWN if timing.time_ms is None else format_ms(timing.time_ms),
            *_ratio_texts(timing),
            f"{timing.rounds:,}",
            "fastest" if _is_baseline(timing) else timing.outcome,
            timing.message,
        )
        for timing in timings
    )
    return Table(headings, rows, range(2, 6))


def page_timing_table(timings: Sequence[Timing]) -> Table:
    """Return the table for the page: capped, and with a footnote that says what the baseline is."""
    baseline = next((timing.baseline for timing in timings if timing.ratio), "")
    if any(map(_is_baseline, timings)):
        footnote = "Each ratio compares a solution with its problem's fastest."
    else:
        footnote = baseline and f"Each ratio compares a solution with itself at {baseline}."
    return replace(timing_table(timings), footnote=footnote).capped(TIMING_NAME)


def _is_baseline(timing: Timing) -> bool:
    """Whether a row is compared with itself. Names cannot tell: a branch may be named alike."""
    return timing.baseline == timing.solution and timing.ratio == Ratio(1, 1, 1)


def _ratio_texts(timing: Timing) -> tuple[str, str]:
    if not (ratio := timing.ratio):
        return UNKNOWN, UNKNOWN
    has_interval = ratio.has_interval and not _is_baseline(timing)
    interval = f"{ratio.low:,.2f} to {ratio.high:,.2f}" if has_interval else UNKNOWN
    return f"{ratio.value:,.2f}x", interval


def _ratio_cells(ratio: Ratio | None) -> dict[str, float]:
    if ratio and ratio.has_interval:
        return {"ratio": ratio.value, "ratio_low": ratio.low, "ratio_high": ratio.high}
    return {"ratio": ratio.value} if ratio else {}


def _as_read_back(name: str) -> str:
    """Return what a name becomes when it is written to the file and read again."""
    return _unescaped(printable(name))


def _unescaped(cell: str) -> str:
    """Remove the `'` that the judge's CSV files put before a would-be formula."""
    return cell[1:] if inert(cell[1:]) == cell else cell


def _timing(row: dict[str, str]) -> Timing:
    ends = [float(row[name]) for name in ("ratio", "ratio_low", "ratio_high") if row[name]]
    return Timing(
        row["problem"],
        row["solution"],
        row["language"],
        int(row["cases"]),
        Outcome(row["outcome"]),
        row["source_digest"],
        int(row["rounds"]),
        float(row["time_ms"]) if row["time_ms"] else None,
        row["baseline"],
        Ratio(*ends) if ends else None,
        row["message"],
    )
