"""Benchmark the judge's startup time, and its time and memory on very large runs."""

from dataclasses import replace
from itertools import product

from bench.harness.boards import draw
from bench.harness.goals import Bound, Figure, Goal, Outcome, ratio
from bench.harness.judging import JUDGE, build_cache, judge_boards, judge_run, write
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command
from bench.peers.online_judge_tools import oj_test

_SAMPLES = 3


def _startup(setup: Setup) -> list[Outcome]:
    [examples] = setup.time(judge_boards(setup, draw(5, setup.seed)), rounds=7)
    return [Figure(examples.seconds, "the whole command, with its reports")]


def _loose_file(setup: Setup) -> list[Outcome]:
    loose, root = setup.folder(), setup.folder()
    write(root / "problems/add.yaml", "title: Add")
    for folder in (loose, root / "solutions/add"):
        write(folder / "add.py", "print(sum(map(int, input().split())))\n")
    for folder, number in product((loose / "test", root / "testcases/add"), range(_SAMPLES)):
        write(folder / f"sample-{number}.in", f"{number} 1\n")
        write(folder / f"sample-{number}.out", f"{number + 1}\n")
    passed = f"{_SAMPLES} of {_SAMPLES} cases passed"
    test = Command(
        f"judge test, {_SAMPLES} cases",
        [JUDGE, "test", "add.py", "--sandbox=require"],
        loose,
        env={"JUDGE_CACHE": str(build_cache(loose))},
        fault=lambda output: None if passed in output else "a case failed",
    )
    others = judge_run(f"{_SAMPLES} cases", root, _SAMPLES), oj_test(loose, "add.py", _SAMPLES)
    ours, *theirs = setup.time(test, *others, rounds=15)
    return [
        ratio(ours.times, other.times, f"{ours.seconds:.2f} s against {other.seconds:.2f} s")
        for other in theirs
    ]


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
LOOSE_FILE = Benchmark(
    (
        Goal(
            "`judge test`, a Python file on 3 samples: time against `judge run`", Bound.AT_MOST, 0.4
        ),
        Goal("The same: time against `oj test`", Bound.UNDER, 1),
    ),
    _loose_file,
)
MILLION = Benchmark(
    (
        Goal("A million results: time against 100,000", Bound.AT_MOST, 11),
        Goal("A million results: the judge's memory, with every report", Bound.UNDER, 1000, " MB"),
    ),
    _million,
)
