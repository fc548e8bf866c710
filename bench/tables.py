"""Write a run's ratios, raw timings and machine as Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from bench.harness.goals import Gap, Goal, Row
from bench.harness.timing import Timing

_QUICK = "**A quick run: the counts are small, so these figures say nothing of the targets.**"


def document(
    rows: Sequence[Row],
    timings: Mapping[str, Sequence[Timing]],
    facts: Mapping[str, str],
    is_quick: bool,
) -> str:
    raw = _table(
        ["Benchmark", "Command", "Runs", "Median (s)", "Range (s)", "CPU (s)"],
        ([name, *_timing_cells(timing)] for name in timings for timing in timings[name]),
    )
    machine = "\n".join(f"- {name}: {fact}" for name, fact in facts.items())
    return "\n\n".join([*([_QUICK] if is_quick else []), figures(rows, is_quick), raw, machine])


def figures(rows: Iterable[Row], is_quick: bool) -> str:
    """Return the table of figures, each beside its target."""
    header = ["Work", "Measured", "Target", "Result", "From"]
    return _table(header, (_cells(row, is_quick) for row in rows))


def _cells(row: Row, is_quick: bool) -> list[str]:
    goal, outcome = row.goal, row.outcome
    target = f"{goal.bound} {goal.limit:g}{goal.unit}" if goal.bound else "none"
    if isinstance(outcome, Gap):
        result = "**failed**" if outcome.is_failure else "not measured"
        return [goal.work, "", target, result, outcome.reason]
    measured = _rounded(outcome.value, goal) + goal.unit
    if goal.bound is None:
        return [goal.work, measured, target, "", outcome.basis]
    result = "met" if goal.is_met_by(outcome.value) else "**missed**"
    return [goal.work, measured, target, f"{result} (quick)" if is_quick else result, outcome.basis]


def _rounded(value: float, goal: Goal) -> str:
    """Format a value to about three digits, or more if rounding would cross the goal's limit."""
    places = 0 if value >= 100 else 1 if value >= 10 else 2
    while goal.bound and goal.is_met_by(round(value, places)) != goal.is_met_by(value):
        places += 1
    return f"{value:.{places}f}"


def _timing_cells(timing: Timing) -> list[str]:
    times = timing.times
    spread = f"{min(times):.3f} to {max(times):.3f}" if len(times) > 1 else ""
    return [
        timing.label,
        str(len(times)),
        f"{timing.seconds:.3f}",
        spread,
        f"{timing.cpu_seconds:.2f}",
    ]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )
