"""Benchmark `judge.Engine`: its rate against a process per solution, and whether it leaks."""

import json
import sys
from functools import partial

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import Bound, Figure, Goal, Outcome
from bench.harness.setup import PROGRAMS, ROOT, Benchmark, Setup
from bench.harness.timing import WORKERS, Command


def _against_plain_processes(cases: int, isolation: str, setup: Setup) -> list[Outcome]:
    folder, total = setup.folder(), setup.size(1000, quick=20)
    source = PYTHON_SOLUTION.read_text()
    work = {
        "sources": [f"{source}# {number}\n" for number in range(total)],
        "cases": [(board.rows, board.answer) for board in draw(cases, setup.seed)],
        "isolation": isolation,
    }
    (folder / "work.json").write_text(json.dumps(work))

    def fault(output: str) -> str | None:
        return None if output == f"{total} passed\n" else "not every solution passed"

    def command(way: str, at_once: int) -> tuple[Command, int]:
        argv = [sys.executable, str(PROGRAMS / "many_solutions.py"), way, str(at_once), "work.json"]
        return Command(f"{way}, {at_once} at once", argv, folder, fault=fault), 3

    figures: list[Outcome] = []
    for at_once in (WORKERS, 1):
        timings = setup.time(command("engine", at_once), command("plain", at_once))
        ours, plain = (timing.best for timing in timings)
        basis = f"solutions/s: engine {total / ours:,.0f}, `python -c` {total / plain:,.0f}"
        figures.append(Figure(plain / ours, f"{basis} (the best whole runs of {total:,})"))
    return figures


def _growth(setup: Setup) -> list[Outcome]:
    folder, total = setup.folder(), setup.size(100_000, quick=1000)
    argv = [sys.executable, str(PROGRAMS / "engine_growth.py"), str(total), "sizes"]
    setup.time((Command(f"{total:,} solutions", argv, folder, {"PYTHONPATH": str(ROOT)}), 1))
    lines = (map(int, line.split()) for line in (folder / "sizes").read_text().splitlines())
    memory, descriptors = zip(*lines, strict=True)
    first, last = f"after {total // 10:,}", f"after {total:,}"
    return [
        Figure(usage[-1] / usage[0], f"{usage[0]:,}{unit} {first}, {usage[-1]:,}{unit} {last}")
        for usage, unit in (([size // 1024 for size in memory], " KB"), (descriptors, ""))
    ]


def _benchmark(cases: int, isolation: str, target: float) -> Benchmark:
    work = (
        f"`judge.Engine`, a new Python solution on {cases} cases, `isolation: {isolation}`: "
        "rate against one `python -c` each"
    )
    goals = (
        Goal(f"{work}, {way}", Bound.AT_LEAST, target) for way in ("two at a time", "from a loop")
    )
    return Benchmark(tuple(goals), partial(_against_plain_processes, cases, isolation))


ENGINE = _benchmark(5, "case", 1.5)
SHARED_ENGINE = _benchmark(50, "solution", 2)
_AGAINST_TENTH = "after 100,000 different solutions, against after 10,000"
GROWTH = Benchmark(
    (
        Goal(f"`judge.Engine`: memory {_AGAINST_TENTH}", Bound.AT_MOST, 1.1),
        Goal(f"`judge.Engine`: descriptors {_AGAINST_TENTH}", Bound.AT_MOST, 1),
    ),
    _growth,
)
