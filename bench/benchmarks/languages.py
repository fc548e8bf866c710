"""Benchmark the cost of a case in C++, Java and JavaScript."""

import os
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from bench.harness.boards import SOLUTIONS, draw
from bench.harness.goals import Bound, Goal, Outcome, marginal_rates, rate_ratio, ratio
from bench.harness.judging import built, judge_boards, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup, require
from bench.harness.timing import WORKERS, Command, run
from bench.peers import problemtools

_CPP_SOLUTION = SOLUTIONS / "padded.cpp"


def _cpp_rate(setup: Setup) -> list[Outcome]:
    require("g++")
    few, more, many = setup.size(50, 4), setup.size(550, 200), setup.size(10_000, 300)
    boards = draw(many, setup.seed)
    short, long, ours = setup.time(
        problemtools.judge_boards(setup, boards[:few], _CPP_SOLUTION),
        problemtools.judge_boards(setup, boards[:more], _CPP_SOLUTION),
        built(judge_boards(setup, boards, _CPP_SOLUTION)),
    )
    theirs = marginal_rates(more - few, short.times, long.times)
    how = f"the judge's whole run of {many:,}; the peer's marginal rate, {few} to {more:,}"
    return [rate_ratio("cases", ours.rates(many), "problemtools", theirs, how)]


def _java_case(setup: Setup) -> list[Outcome]:
    require("javac", "java")
    classes = setup.folder()
    run(Command("javac", ["javac", "-d", classes, PROGRAMS / "Empty.java"], classes))
    return _against_start(setup, SOLUTIONS / "Neighbours.java", ["java", "-cp", classes, "Empty"])


def _javascript_case(setup: Setup) -> list[Outcome]:
    require("node")
    empty = write(setup.folder() / "empty.js", "")
    return _against_start(setup, SOLUTIONS / "slices.js", ["node", empty])


def _against_start(setup: Setup, solution: Path, bare: Sequence[str | Path]) -> list[Outcome]:
    """Compare the marginal time of a case with the startup time of `bare`, an empty program."""
    require("xargs")
    few, many = setup.size(40, quick=2), setup.size(160, quick=22)
    boards, count, folder = draw(many, setup.seed), many - few, setup.folder()
    lines = write(folder / "starts", "start\n" * count)
    # A solution gets a clean environment, and a variable such as NODE_OPTIONS can slow a start.
    clean = ["env", "-i", f"PATH={os.pathsep.join(os.get_exec_path())}"]
    starts = [*clean, "xargs", "-a", lines, f"-P{WORKERS}", "-n1", *bare]
    short, long, started = setup.time(
        built(judge_boards(setup, boards[:few], solution)),
        built(judge_boards(setup, boards, solution)),
        Command(f"{bare[0]}, {count} bare starts", starts, folder),
    )
    case_ms = [1000 * WORKERS / rate for rate in marginal_rates(count, short.times, long.times)]
    start_ms = [1000 * WORKERS / rate for rate in started.rates(count)]
    basis = (
        f"a case {median(case_ms):.1f} ms (marginal, {few} to {many}), "
        f"a start {median(start_ms):.1f} ms"
    )
    return [ratio(case_ms, start_ms, basis)]


CPP = Benchmark(
    (Goal("10,000 C++ cases, built: rate against problemtools'", Bound.AT_LEAST, 10),), _cpp_rate
)
JAVA = Benchmark((Goal("A Java case against a bare start", Bound.AT_MOST, 1.3),), _java_case)
JAVASCRIPT = Benchmark(
    (Goal("A JavaScript case against a bare start", Bound.AT_MOST, 1.3),), _javascript_case
)
