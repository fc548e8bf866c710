"""Run Kattis's `verifyproblem` as a peer, with only its check of the submissions."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from bench.harness.boards import PYTHON_SOLUTION, Board
from bench.harness.judging import write
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.timing import WORKERS, Command
from bench.peers.environment import BIN, install

_MAINS = {".py": "main.py.txt", ".cpp": "main.cpp"}


def judge_boards(
    setup: Setup, boards: Sequence[Board], solution: Path = PYTHON_SOLUTION
) -> Command:
    install("problemtools")
    folder = setup.folder()
    package = folder / "bombsweeper"
    program = solution.read_text() + (PROGRAMS / _MAINS[solution.suffix]).read_text()
    write(package / f"submissions/accepted/solution{solution.suffix}", program)
    shutil.copy(PROGRAMS / "problem.yaml", package)
    for number, board in enumerate(boards):
        write(package / f"data/secret/{number:05}.in", "\n".join(board.rows) + "\n")
        write(package / f"data/secret/{number:05}.ans", f"{board.answer:.12f}\n")

    # problemtools defaults to PyPy, which starts more slowly than the floor's interpreter.
    python = f"{Path(sys.executable).resolve()} -I -S"
    commands = {"compile": f"{python} -m py_compile {{files}}", "run": f"{python} {{mainfile}}"}
    write(folder / "problemtools/languages.yaml", json.dumps({"python3": commands}))
    return Command(
        f"problemtools, {len(boards):,} cases",
        [BIN / "verifyproblem", package, f"-j{WORKERS}", "-t2", "--parts", "submissions"],
        folder,
        env={"XDG_CONFIG_HOME": str(folder)},
        fault=lambda output: None if " OK: AC" in output else "the submission was not accepted",
    )
