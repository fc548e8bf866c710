"""Benchmark `--isolation solution` against a process for each case."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.harness.boards import PYTHON_SOLUTION, SOLUTIONS, draw
from bench.harness.goals import Bound, Figure, Goal, Outcome, marginal_rate
from bench.harness.judging import built, judge_boards
from bench.harness.setup import Benchmark, Setup, require
from bench.harness.timing import Command

_PART = 20


def _against_a_process_per_case(
    setup: Setup, *, solution: Path, needs: str = "", cases: int = 5000, copies: int = 1
) -> list[Outcome]:
    """Compare the two isolations' rates. The slower one is timed on only some of the cases."""
    require(*needs.split())
    boards = draw(setup.size(cases, quick=400), setup.seed)
    more = len(boards) // _PART
    few = more // 5

    def command(count: int, isolation: str) -> tuple[Command, int]:
        plain = built(judge_boards(setup, boards[:count], solution, copies))
        argv = [*plain.argv, f"--isolation={isolation}"]
        return replace(plain, label=f"{plain.label}, isolation {isolation}", argv=argv), 3

    timings = setup.time(
        command(len(boards), "solution"), command(few, "case"), command(more, "case")
    )
    shared, small, large = (min(run.seconds for run in timing.runs) for timing in timings)
    ours = copies * len(boards) / shared
    theirs = copies * marginal_rate({few: small, more: large})
    basis = (
        f"cases/s: {ours:,.0f} in the whole run; {theirs:,.0f} with a process per case "
        f"(marginal, {copies * few:,} to {copies * more:,})"
    )
    return [Figure(ours / theirs, basis)]


def _goal(work: str, target: float) -> tuple[Goal]:
    title = f"{work}, `isolation: solution`: rate against a process per case"
    return (Goal(title, Bound.AT_LEAST, target),)


PYTHON = Benchmark(
    _goal("10 Python solutions x 10,000 cases", 7),
    partial(_against_a_process_per_case, solution=PYTHON_SOLUTION, cases=10_000, copies=10),
)
JAVA = Benchmark(
    _goal("5,000 Java cases", 30),
    partial(_against_a_process_per_case, solution=SOLUTIONS / "Neighbours.java", needs="javac"),
)
JAVASCRIPT = Benchmark(
    _goal("5,000 JavaScript cases", 30),
    partial(_against_a_process_per_case, solution=SOLUTIONS / "slices.js", needs="node"),
)
