"""The floor: a bare fork loop, which shows the least that a process per case can cost."""

import sys
from collections.abc import Sequence
from math import isclose
from pathlib import Path

from bench.harness.boards import PYTHON_SOLUTION, TOLERANCE, Board
from bench.harness.judging import write
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.timing import WORKERS, Command


def floor(setup: Setup, boards: Sequence[Board], solution: Path = PYTHON_SOLUTION) -> Command:
    folder = setup.folder()
    shares = {
        folder / f"boards_{loop}": boards[loop::WORKERS]
        for loop in range(min(WORKERS, len(boards)))
    }
    for path, share in shares.items():
        write(path, "".join(" ".join(board.rows) + "\n" for board in share))

    def fault(_: str) -> str | None:
        for path, share in shares.items():
            answers = map(float, path.with_suffix(".answers").read_text().split())
            right = sum(
                isclose(answer, board.answer, rel_tol=TOLERANCE)
                for answer, board in zip(answers, share, strict=False)
            )
            if right != len(share):
                return f"a loop got {right} of {len(share)} answers right"
        return None

    return Command(
        f"floor, {len(boards):,} cases",
        [sys.executable, "-I", "-S", PROGRAMS / "fork_loops.py", solution, *shares],
        folder,
        fault=fault,
    )
