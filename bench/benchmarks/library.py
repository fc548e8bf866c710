"""Benchmark `judge.Engine`: its rate against `python -c` and LiveCodeBench, and its growth."""

import json
import sys
import venv
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import Bound, Figure, Goal, Outcome, marginal_rates, rate_ratio, ratio
from bench.harness.setup import PROGRAMS, ROOT, Benchmark, Setup
from bench.harness.solutions import Solutions
from bench.harness.timing import Command
from bench.peers import livecodebench

_BOMB_SWEEPER = {
    "function": {
        "class": "BombSweeper",
        "name": "winPercentage",
        "params": {"board": "string[]"},
        "returns": "double",
    }
}
_STDIN_COPIES = {5: 400, 20: 200, 100: 100}
"""For each number of cases, how many solutions the longer run judges."""


def _against_plain_processes(count: int, isolation: str, setup: Setup) -> list[Outcome]:
    copies = setup.size(1000, quick=20)
    cases = [{"args": [board.rows], "expected": board.answer} for board in draw(count, setup.seed)]
    solutions = Solutions(PYTHON_SOLUTION.read_text(), copies, _BOMB_SWEEPER, cases)
    # The `.pth` files of the judge's own environment would slow every start of the baseline.
    venv.create(environment := setup.folder(), symlinks=True)
    argv = [environment / "bin/python", PROGRAMS / "plain_processes.py"]
    plain = solutions.command(setup, "python -c", argv)
    ours, theirs = setup.time(solutions.in_engine(setup, isolation), plain)
    how = f"whole runs of {copies:,}"
    return [rate_ratio("solutions", ours.rates(copies), "`python -c`", theirs.rates(copies), how)]


def _against_livecodebench(setup: Setup, count: int, copies: int) -> Outcome:
    """Compare marginal rates, so that neither side's start-up counts."""
    rng, cases = Random(setup.seed), []
    for _ in range(count):
        values = rng.choices(range(100), k=rng.randint(1, 50))
        text = f"{len(values)}\n{' '.join(map(str, values))}\n"
        cases.append({"input": text, "expected": f"{len(set(values))}\n"})
    many = Solutions((PROGRAMS / "distinct.py").read_text(), copies, {}, cases)
    few = replace(many, copies=4)
    our_short, our_long, their_short, their_long = setup.time(
        *(solutions.in_engine(setup, "solution") for solutions in (few, many)),
        *(livecodebench.judge_solutions(setup, solutions) for solutions in (few, many)),
    )
    ours = marginal_rates(copies - few.copies, our_short.times, our_long.times)
    theirs = marginal_rates(copies - few.copies, their_short.times, their_long.times)
    how = f"marginal rates, {few.copies} to {copies}"
    return rate_ratio("solutions", ours, "LiveCodeBench", theirs, how)


def _large_record(setup: Setup) -> list[Outcome]:
    length, folder = setup.size(100_000, quick=1000), setup.folder()
    argv = [sys.executable, "-P", str(PROGRAMS / "read_record.py"), str(length), "times.json"]
    setup.time(Command("from_record and json.loads", argv, folder), rounds=1)
    ours, theirs = zip(*json.loads((folder / "times.json").read_text()), strict=True)
    return [ratio(ours, theirs, f"{median(ours):.3f} s against {median(theirs):.3f} s")]


def _stdin_programs(setup: Setup) -> list[Outcome]:
    return [
        _against_livecodebench(setup, count, setup.size(copies, quick=copies // 4))
        for count, copies in _STDIN_COPIES.items()
    ]


def _growth(setup: Setup) -> list[Outcome]:
    """Count resources in one long run, which shows a smaller leak than three short ones would."""
    folder, total = setup.folder(), setup.size(50_000, quick=1000)
    argv = [sys.executable, str(PROGRAMS / "engine_growth.py"), str(total), "sizes"]
    setup.time(Command(f"{total:,} solutions", argv, folder, {"PYTHONPATH": str(ROOT)}), rounds=1)
    lines = (map(int, line.split()) for line in (folder / "sizes").read_text().splitlines())
    memory, descriptors = zip(*lines, strict=True)
    first, last = f"after {total // 10:,}", f"after {total:,}, in one run"
    return [
        Figure(usage[-1] / usage[0], f"{usage[0]:,}{unit} {first}, {usage[-1]:,}{unit} {last}")
        for usage, unit in (([size // 1024 for size in memory], " KB"), (descriptors, ""))
    ]


def _benchmark(cases: int, isolation: str) -> Benchmark:
    work = (
        f"`judge.Engine`, a new Python solution on {cases} cases, `isolation: {isolation}`: "
        "rate against one `python -c` each, two at a time"
    )
    goal = Goal(work, Bound.AT_LEAST, 1.5)
    return Benchmark((goal,), partial(_against_plain_processes, cases, isolation))


ENGINE = _benchmark(5, "case")
SHARED_ENGINE = _benchmark(50, "solution")
STDIN_ENGINE = Benchmark(
    tuple(
        Goal(
            f"`judge.Engine`, a new stdin program on {count} cases, `isolation: solution`: "
            "rate against LiveCodeBench's harness",
            Bound.AT_LEAST,
            3,
        )
        for count in _STDIN_COPIES
    ),
    _stdin_programs,
)
_AGAINST_TENTH = "after 50,000 different solutions, against after 5,000"
GROWTH = Benchmark(
    (
        Goal(f"`judge.Engine`: memory {_AGAINST_TENTH}", Bound.AT_MOST, 1.1),
        Goal(f"`judge.Engine`: descriptors {_AGAINST_TENTH}", Bound.AT_MOST, 1),
    ),
    _growth,
)
RECORD = Benchmark(
    (
        Goal(
            "`Problem.from_record`, ten arguments of 100,000 integers: time against `json.loads`",
            Bound.AT_MOST,
            3,
        ),
    ),
    _large_record,
)
