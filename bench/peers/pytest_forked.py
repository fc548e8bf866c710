"""pytest with a forked process, a time limit and two workers."""

import json
import re
import shutil
from collections.abc import Sequence

from bench.boards import PYTHON_SOLUTION, Board
from bench.judging import write
from bench.peers.environment import BIN, install
from bench.timing import WORKERS, Command
from bench.trial import PROGRAMS, Trial


def judge_boards(trial: Trial, boards: Sequence[Board]) -> Command:
    install("pytest-forked", "pytest", "pytest-timeout", "pytest-xdist")
    folder = trial.folder()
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
