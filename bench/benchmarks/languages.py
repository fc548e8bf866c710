"""Benchmark C++, Java and JavaScript: the cost of a case, a first build and a compile error."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bench.harness.boards import SOLUTIONS, draw
from bench.harness.goals import (
    Bound,
    Figure,
    Goal,
    NotMeasuredError,
    Outcome,
    added_time,
    against_fastest,
    marginal_rate,
)
from bench.harness.judging import build_cache, built, judge_boards, report, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup, require
from bench.harness.timing import WORKERS, Command, run
from bench.peers import problemtools

_CPP_SOLUTION = SOLUTIONS / "padded.cpp"


def _cpp_rate(setup: Setup) -> list[Outcome]:
    require("g++")
    few, more, many = setup.size(100, 4), setup.size(1000, 200), setup.size(10_000, 300)
    boards = draw(many, setup.seed)
    small, large, ours = setup.time(
        (problemtools.judge_boards(setup, boards[:few], _CPP_SOLUTION), 3),
        (problemtools.judge_boards(setup, boards[:more], _CPP_SOLUTION), 1),
        (built(judge_boards(setup, boards, _CPP_SOLUTION)), 3),
    )
    theirs = {"problemtools": marginal_rate({few: small.seconds, more: large.seconds})}
    how = f"the judge's whole run of {many:,}; the peer's marginal rate, {few} to {more:,}"
    return [against_fastest(many / ours.seconds, theirs, [], how)]


def _first_build(setup: Setup) -> list[Outcome]:
    require("g++")
    boards, folder = draw(1, setup.seed), setup.folder()
    fresh, edited, ready = (built(judge_boards(setup, boards, _CPP_SOLUTION)) for _ in range(3))
    if not any(path.is_file() for path in build_cache(fresh.folder).rglob("*")):
        raise NotMeasuredError("the judge cannot keep builds in the temporary folder: set TMPDIR")

    def clear_cache() -> None:
        fresh.prepare()
        shutil.rmtree(build_cache(fresh.folder))

    def edit() -> None:
        edited.prepare()
        source = next(edited.folder.glob("solutions/*/*.cpp"))
        write(source, source.read_text() + "// edited\n")

    # Without a caller the compiler would drop the method unoptimised, and could link nothing.
    program = _CPP_SOLUTION.read_text() + (PROGRAMS / "main.cpp").read_text()
    compiler = ["g++", "-std=gnu++2a", "-O2", str(write(folder / "alone.cpp", program))]
    first, second, neither, alone = setup.time(
        (replace(fresh, label="judge, empty build cache", prepare=clear_cache), 7),
        (replace(edited, label="judge, edited solution", prepare=edit), 7),
        (replace(ready, label="judge, nothing to build"), 7),
        (Command("g++ -O2", compiler, folder), 7),
    )
    build = added_time(neither.seconds, first.seconds)
    basis = (
        f"an empty cache adds {build:.2f} s to a run, and an edited solution "
        f"{second.seconds - neither.seconds:.2f} s; g++ takes {alone.seconds:.2f} s"
    )
    return [Figure(build / alone.seconds, basis)]


def _compile_error(setup: Setup) -> list[Outcome]:
    """Time compile errors against a build. Type errors cost most, as other standards are tried."""
    require("g++")
    right = built(judge_boards(setup, draw(1, setup.seed), _CPP_SOLUTION))
    solutions = next(right.folder.glob("solutions/*"))
    head = "#include <bits/stdc++.h>\nusing namespace std;\n"

    def judging(label: str, call: str, verdict: str) -> Command:
        def edit() -> None:
            right.prepare()
            shutil.rmtree(solutions)
            use = f"auto n{os.urandom(8).hex()} = string().{call};\n"
            write(solutions / "samples/a.cpp", head + _CPP_SOLUTION.read_text() + use)

        def fault(_: str) -> str | None:
            verdicts = [row["verdict"] for row in report(right.folder)]
            return None if verdicts == [verdict] else f"wanted {verdict}, got {verdicts}"

        return replace(right, label=f"judge, {label}", prepare=edit, fault=fault)

    sound, *broken = setup.time(
        (judging("a build", "length()", "AC"), 3),
        (judging("a misspelt name", "lenght()", "CE"), 3),
        (judging("an error of type", "find(1, 2, 3, 4)", "CE"), 3),
    )
    basis = "whole runs of one case: {:.2f} s with the error, {:.2f} s without"
    times = (timing.seconds for timing in broken)
    return [Figure(time / sound.seconds, basis.format(time, sound.seconds)) for time in times]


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
    small, large, started = setup.time(
        (built(judge_boards(setup, boards[:few], solution)), 3),
        (built(judge_boards(setup, boards, solution)), 3),
        (Command(f"{bare[0]}, {count} bare starts", starts, folder), 3),
    )
    case_ms = 1000 * WORKERS / marginal_rate({few: small.seconds, many: large.seconds})
    start_ms = 1000 * WORKERS * started.seconds / count
    basis = f"a case {case_ms:.1f} ms (marginal, {few} to {many}), a start {start_ms:.1f} ms"
    return [Figure(case_ms / start_ms, basis)]


CPP = Benchmark(
    (Goal("10,000 C++ cases, built: rate against problemtools'", Bound.AT_LEAST, 10),), _cpp_rate
)
JAVA = Benchmark((Goal("A Java case against a bare start", Bound.AT_MOST, 1.3),), _java_case)
JAVASCRIPT = Benchmark(
    (Goal("A JavaScript case against a bare start", Bound.AT_MOST, 1.3),), _javascript_case
)
BUILD = Benchmark(
    (Goal("A first C++ build against the solution's alone", Bound.AT_MOST, 1.3),), _first_build
)
COMPILE_ERROR = Benchmark(
    (
        Goal("A misspelt name in C++ against a build", Bound.AT_MOST, 2),
        Goal("An error of type in C++ against a build", Bound.AT_MOST, 2),
    ),
    _compile_error,
)
