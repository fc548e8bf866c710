"""Benchmark the judge's startup time, and its time and memory on very large runs."""

from dataclasses import replace

from bench.harness.boards import draw
from bench.harness.goals import Bound, Figure, Goal, Outcome, ratio
from bench.harness.judging import judge_boards
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command


def _startup(setup: Setup) -> list[Outcome]:
    [examples] = setup.time(judge_boards(setup, draw(5, setup.seed)), rounds=7)
    return [Figure(examples.seconds, "the whole command, with its reports")]


def _million(setup: Setup) -> list[Outcome]:
    boards, few = draw(setup.size(10_000, quick=30), setup.seed), setup.size(10, quick=2)

    def command(copies: int) -> Command:
        plain = judge_boards(setup, boards, copies=copies)
        argv = [*plain.argv, "--isolation=solution", "--format=all"]
        return replace(plain, argv=argv, watches_memory=True)

    small, large = setup.time(command(few), command(10 * few))
    times = f"{10 * few} solutions {large.seconds:.1f} s, {few} solutions {small.seconds:.1f} s"
    return [
        ratio(large.times, small.times, f"{len(boards):,} cases each: {times}"),
        Figure(large.memory_mb, "peak resident memory of all its processes"),
    ]


STARTUP = Benchmark((Goal("One solution, five examples", Bound.UNDER, 1, " s"),), _startup)
MILLION = Benchmark(
    (
        Goal("A million results: time against 100,000", Bound.AT_MOST, 11),
        Goal("A million results: the judge's memory, with every report", Bound.UNDER, 1000, " MB"),
    ),
    _million,
)
