"""Benchmark compilation: after an edit, and for a whole class's solutions."""

import os
from collections.abc import Sequence
from dataclasses import replace
from operator import sub
from pathlib import Path

from bench.harness.boards import SOLUTIONS, draw
from bench.harness.goals import Bound, Goal, Outcome, ratio
from bench.harness.judging import from_empty_cache, judge_boards, judge_run, warmed, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup, require
from bench.harness.timing import WORKERS, Command, run

# The judge's own `-std`, under which headers take longer to parse than with g++ 12's default.
_GCC = ("g++", "-std=gnu++2a", "-O2")
_EARLIER_EDITS = 4
# The judge's own flags.
_GO_BUILD = ("go", "build", "-ldflags=-s -w")
_RUSTC = ("rustc", "-O", "--edition=2021", "-Cstrip=debuginfo")


def _workspace(setup: Setup, program: str, copies: int) -> tuple[Command, list[Path]]:
    """Make a workspace of slightly different copies of a program. Return its command and files."""
    root, text = setup.folder(), (PROGRAMS / program).read_text()
    write(root / "problems/distinct.yaml", "title: Distinct numbers\n")
    write(root / "testcases/distinct/all.yaml", '- {input: "5\\n3 1 3 2 1\\n", expected: "3\\n"}\n')
    solutions = root / "solutions/distinct"
    files = [
        write(solutions / str(copy) / program, text.replace("1000000", f"1000000{copy}"))
        for copy in range(copies)
    ]
    return judge_run(f"{copies} x {program}", root, copies), files


def _after_edit(command: Command, file: Path) -> Command:
    """Return the command, with a new comment added to `file` before each of its runs."""

    def edit() -> None:
        command.prepare()
        write(file, f"{file.read_text()}// {os.urandom(4).hex()}\n")

    return replace(command, label=f"{command.label}, after an edit", prepare=edit)


def _edited(setup: Setup) -> list[Outcome]:
    require("g++")
    judge, (file,) = _workspace(setup, "distinct.cpp", 1)
    after_edit, folder = _after_edit(judge, file), setup.folder()
    for _ in range(_EARLIER_EDITS):
        run(after_edit)
    ours, alone = setup.time(after_edit, Command("g++ -O2", [*_GCC, file], folder))
    basis = f"the whole run takes {ours.seconds:.2f} s, and g++ {alone.seconds:.2f} s"
    return [ratio(ours.times, alone.times, basis)]


def _edited_function(setup: Setup, solution: str, compiler: Sequence[str]) -> list[Outcome]:
    """Time what a compiled solution adds to a run, against compiling it with a plain `main`."""
    require(compiler[0])
    boards, path, folder = draw(5, setup.seed), SOLUTIONS / solution, setup.folder()
    judge = judge_boards(setup, boards, path)
    (file,) = judge.folder.glob("solutions/*/*")
    template = (PROGRAMS / f"bomb_sweeper{path.suffix}.txt").read_text()
    code = path.read_text().replace("package main", "")
    program = write(folder / f"main{path.suffix}", template.replace("SOLUTION", code))
    compile_alone = Command(
        compiler[0],
        [*compiler, "-o", "program", program],
        folder,
        env={"CGO_ENABLED": "0", "GOCACHE": str(folder / "cache")},
        prepare=lambda: (folder / "program").unlink(missing_ok=True),  # Or Go would not link.
    )
    ours, python, alone = setup.time(
        warmed(_after_edit(judge, file)),
        warmed(judge_boards(setup, boards)),
        warmed(_after_edit(compile_alone, program)),
        rounds=15,  # The difference is no larger than the noise in one round.
    )
    basis = (
        f"the whole run takes {ours.seconds:.2f} s, that of Python {python.seconds:.2f} s, "
        f"and {compiler[0]} {alone.seconds:.2f} s"
    )
    return [ratio(list(map(sub, ours.times, python.times)), alone.times, basis)]


def _edited_goal(language: str, compiler: str) -> tuple[Goal]:
    work = f"A run after editing a {language} solution, less a Python run, against {compiler} alone"
    return (Goal(work, Bound.AT_MOST, 1.3),)


def _many(setup: Setup, program: str, compiler: Sequence[str]) -> list[Outcome]:
    """Time many solutions against running `compiler` on each, where `{}` is a copy's folder.

    The compiler takes as long for every copy, so it is timed on only some of them.
    """
    require(compiler[0], "xargs")
    copies, some, folder = setup.size(40, quick=4), setup.size(8, quick=2), setup.folder()
    judge, files = _workspace(setup, program, copies)
    for number, file in enumerate(files[:some]):
        write(folder / str(number) / program, file.read_text())
    numbers = write(folder / "numbers", "".join(f"{number}\n" for number in range(some)))
    argv: list[str | Path] = ["xargs", "-a", numbers, f"-P{WORKERS}", "-I{}", *compiler]
    ours, alone = setup.time(
        from_empty_cache(judge), Command(f"{compiler[0]} on each of {some}", argv, folder)
    )
    basis = (
        f"the whole run of {copies} takes {ours.seconds:.1f} s, "
        f"and {compiler[0]} {alone.seconds:.1f} s for {some}"
    )
    return [ratio(ours.rates(copies), alone.rates(some), basis)]


EDITED = Benchmark(
    (Goal("A run after editing a C++ solution, against g++ alone", Bound.AT_MOST, 0.7),), _edited
)
EDITED_GO = Benchmark(
    _edited_goal("Go", "go build"), lambda setup: _edited_function(setup, "counts.go", _GO_BUILD)
)
EDITED_RUST = Benchmark(
    _edited_goal("Rust", "rustc"), lambda setup: _edited_function(setup, "windows.rs", _RUSTC)
)
MANY_CPP = Benchmark(
    (Goal("40 C++ solutions, empty cache: speed against g++ on each", Bound.AT_LEAST, 2.5),),
    lambda setup: _many(setup, "distinct.cpp", [*_GCC, "{}/distinct.cpp", "-o", "{}/distinct"]),
)
MANY_JAVA = Benchmark(
    (Goal("40 Java solutions, empty cache: speed against javac on each", Bound.AT_LEAST, 3),),
    lambda setup: _many(setup, "Distinct.java", ["javac", "{}/Distinct.java"]),
)
