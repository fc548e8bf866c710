"""Run pytest as a peer, with a forked process per test, a timeout and two workers."""

import json
import re
import shutil
from collections.abc import Sequence

from bench.harness.boards import PYTHON_SOLUTION, Board
from bench.harness.judging import write
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.timing import WORKERS, Command
from bench.peers.environment import BIN, install


def judge_boards(setup: Setup, boards: Sequence[Board]) -> Command:
    install("pytest-forked", "pytest", "pytest-timeout", "pytest-xdist")
    folder = setup.folder()
    shutil.copy(PYTHON_SOLUTION, folder / "solution.py")
    shutil.copy(PROGRAMS / "boards_as_tests.py", folder / "test_boards.py")
    write(folder / "boards.json", json.dumps([(board.rows, board.answer) for board in boards]))
    write(folder / "pytest.ini", "")  # Stops the search for settings in the folders above.
    passed = re.compile(rf"^{len(boards)} passed\b", re.MULTILINE)
    return Command(
        f"pytest-forked, {len(boards):,} cases",
        [BIN / "pytest", "--forked", f"-n{WORKERS}", "--timeout=30", "-q", "-pno:cacheprovider"],
        folder,
        env={"PYTEST_ADDOPTS": "--color=no"},
        fault=lambda output: None if passed.search(output) else "not every test passed",
    )
