"""Benchmark `--isolation solution` against a process for each case."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from bench.harness.boards import PYTHON_SOLUTION, SOLUTIONS, draw
from bench.harness.goals import Bound, Goal, Outcome, marginal_rates, ratio
from bench.harness.judging import built, judge_boards
from bench.harness.setup import Benchmark, Setup, require
from bench.harness.timing import Command

_PART = 40


def _against_a_process_per_case(
    setup: Setup, *, solution: Path, needs: str = "", cases: int = 5000, copies: int = 1
) -> list[Outcome]:
    """Compare the two isolations' rates. The slower one is timed on only some of the cases."""
    require(*needs.split())
    boards = draw(setup.size(cases, quick=800), setup.seed)
    more = len(boards) // _PART
    few = more // 5

    def command(count: int, isolation: str) -> Command:
        plain = built(judge_boards(setup, boards[:count], solution, copies))
        argv = [*plain.argv, f"--isolation={isolation}"]
        return replace(plain, label=f"{plain.label}, isolation {isolation}", argv=argv)

    shared, short, long = setup.time(
        command(len(boards), "solution"), command(few, "case"), command(more, "case")
    )
    ours = shared.rates(copies * len(boards))
    theirs = marginal_rates(copies * (more - few), short.times, long.times)
    basis = (
        f"cases/s: {median(ours):,.0f} in the whole run; {median(theirs):,.0f} with a process per "
        f"case (marginal, {copies * few:,} to {copies * more:,})"
    )
    return [ratio(ours, theirs, basis)]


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
