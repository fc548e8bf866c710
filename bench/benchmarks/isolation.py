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


def _against_a_process_per_case(
    setup: Setup,
    *,
    solution: Path,
    needs: str = "",
    cases: int = 5000,
    copies: int = 1,
    shares: tuple[float, float] = (0.005, 0.025),
) -> list[Outcome]:
    """Compare the two isolations' rates. The slower one is timed on two `shares` of the cases."""
    require(*needs.split())
    boards = draw(setup.size(cases, quick=800), setup.seed)
    few, more = (round(share * len(boards)) for share in shares)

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
    partial(
        _against_a_process_per_case,
        solution=PYTHON_SOLUTION,
        cases=10_000,
        copies=10,
        # Even the shorter run starts worker processes, or their start would count as marginal time.
        shares=(0.025, 0.065),
    ),
)
JAVA = Benchmark(
    _goal("5,000 Java cases", 30),
    partial(_against_a_process_per_case, solution=SOLUTIONS / "Neighbours.java", needs="javac"),
)
JAVASCRIPT = Benchmark(
    _goal("5,000 JavaScript cases", 30),
    partial(_against_a_process_per_case, solution=SOLUTIONS / "slices.js", needs="node"),
)
