"""The judge's smallest commands, and its largest."""

import sys
from dataclasses import replace

from bench.harness.boards import draw
from bench.harness.goals import Benchmark, Bound, Figure, Goal, Outcome
from bench.harness.judging import JUDGE, judge_boards
from bench.harness.setup import Setup
from bench.harness.timing import Command


def _startup(setup: Setup) -> list[Outcome]:
    def lacks_usage(output: str) -> str | None:
        return None if "Usage:" in output else "it printed no usage"

    examples, usage, python = setup.time(
        (judge_boards(setup, draw(5, setup.seed)), 7),
        (Command("judge --help", [JUDGE, "--help"], setup.scratch, fault=lacks_usage), 21),
        (Command("python -c pass", [sys.executable, "-c", "pass"], setup.scratch), 21),
    )
    basis = f"{1000 * usage.seconds:.1f} ms against {1000 * python.seconds:.1f} ms"
    return [
        Figure(examples.seconds, "the whole command, with its reports"),
        Figure(usage.seconds / python.seconds, basis),
    ]


def _scale(setup: Setup) -> list[Outcome]:
    boards, few = draw(setup.size(1000, quick=30), setup.seed), setup.size(10, quick=2)
    small, large = setup.time(
        (replace(judge_boards(setup, boards, copies=few), watches_memory=True), 2),
        (replace(judge_boards(setup, boards, copies=10 * few), watches_memory=True), 1),
    )
    times = f"{10 * few} solutions {large.seconds:.1f} s, {few} solutions {small.seconds:.1f} s"
    return [
        Figure(large.seconds / small.seconds, f"{len(boards):,} cases each: {times}"),
        Figure(large.runs[0].memory_mb, "peak resident memory of all its processes"),
    ]


STARTUP = Benchmark(
    (
        Goal("One solution, five examples", Bound.UNDER, 1, " s"),
        Goal("`judge --help` against `python -c pass`", Bound.AT_MOST, 4),
    ),
    _startup,
)
SCALE = Benchmark(
    (
        Goal("100 solutions x 1,000 cases: time against 10 x 1,000", Bound.AT_MOST, 11),
        Goal("100 solutions x 1,000 cases: the judge's memory", Bound.UNDER, 400, " MB"),
    ),
    _scale,
)
