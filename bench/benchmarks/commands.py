"""Benchmark the judge's startup time, and its time and memory on very large runs."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bench.harness.boards import draw
from bench.harness.goals import Bound, Figure, Goal, Outcome
from bench.harness.judging import JUDGE, judge_boards
from bench.harness.setup import Benchmark, Setup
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


def _scale(setup: Setup, *, cases: int, options: Sequence[str] = ()) -> list[Outcome]:
    boards, few = draw(setup.size(cases, quick=30), setup.seed), setup.size(10, quick=2)

    def command(copies: int) -> Command:
        plain = judge_boards(setup, boards, copies=copies)
        return replace(plain, argv=[*plain.argv, *options], watches_memory=True)

    small, large = setup.time((command(few), 2), (command(10 * few), 1))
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
    partial(_scale, cases=1000),
)
MILLION = Benchmark(
    (
        Goal("A million results: time against 100,000", Bound.AT_MOST, 11),
        Goal("A million results: the judge's memory, with every report", Bound.UNDER, 1000, " MB"),
    ),
    partial(_scale, cases=10_000, options=["--isolation=solution", "--format=all"]),
)
