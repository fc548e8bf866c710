"""Benchmark the judge's overhead on a long exchange between a solution and an interactor."""

from dataclasses import replace
from statistics import median

from bench.harness.goals import Bound, Goal, Outcome, added_time, ratio
from bench.harness.judging import judge_run, warmed, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup, require
from bench.harness.timing import Command, run

_PROGRAM = PROGRAMS / "exchanges.c"
_SPEC = "interactor: exchanges.c\nlimits: {time: 60s}\n"
_BARE = "rm -f back && mkfifo back && ./a.out count < back | ./a.out > back"


def _judged(setup: Setup, exchanges: int) -> Command:
    root = setup.folder()
    write(root / "problems/talk.yaml", _SPEC)
    write(root / "testcases/talk/all/one.in", str(exchanges))
    for folder in ("problems", "solutions/talk"):
        write(root / folder / _PROGRAM.name, _PROGRAM.read_text())
    return warmed(judge_run(f"{exchanges:,} exchanges", root, 1))


def _against_pipes(setup: Setup) -> list[Outcome]:
    require("gcc")
    exchanges, folder = setup.size(100_000, quick=20_000), setup.folder()
    write(folder / "count", str(exchanges))
    run(compiler := Command("gcc", ["gcc", "-O2", _PROGRAM], folder))
    bare = replace(compiler, label=f"pipes, {exchanges:,} exchanges", argv=["sh", "-c", _BARE])
    long, short, pipes = setup.time(_judged(setup, exchanges), _judged(setup, 10), bare)
    added = list(map(added_time, short.times, long.times))
    basis = (
        f"{exchanges:,} exchanges add {median(added):.2f} s to a run of {short.seconds:.2f} s;"
        f" bare pipes take {pipes.seconds:.2f} s"
    )
    return [ratio(added, pipes.times, basis)]


EXCHANGES = Benchmark(
    (Goal("100,000 exchanges: time against bare pipes'", Bound.AT_MOST, 1.5),), _against_pipes
)
