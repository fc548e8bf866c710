"""`judge.Engine` against what it replaces: a plain, unconfined process for each solution."""

import json
import sys

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import Benchmark, Bound, Figure, Goal, Outcome
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.timing import WORKERS, Command

_CASES = 5


def _against_plain_processes(setup: Setup) -> list[Outcome]:
    folder, total = setup.folder(), setup.size(1000, quick=20)
    source = PYTHON_SOLUTION.read_text()
    work = {
        "sources": [f"{source}# {number}\n" for number in range(total)],
        "cases": [(board.rows, board.answer) for board in draw(_CASES, setup.seed)],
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
        ours, plain = (min(run.seconds for run in timing.runs) for timing in timings)
        basis = f"solutions/s: engine {total / ours:,.0f}, `python -c` {total / plain:,.0f}"
        figures.append(Figure(plain / ours, f"{basis} (the best whole runs of {total:,})"))
    return figures


_WORK = "`judge.Engine`, a new Python solution on 5 cases: rate against one `python -c` each"
ENGINE = Benchmark(
    (
        Goal(f"{_WORK}, two at a time", Bound.AT_LEAST, 1.5),
        Goal(f"{_WORK}, from a loop", Bound.AT_LEAST, 1.5),
    ),
    _against_plain_processes,
)
