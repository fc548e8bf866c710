"""Benchmark a class's solutions on a pytest file, against plain pytest on each."""

import sys

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import Bound, Goal, Outcome, rate_ratio
from bench.harness.judging import distinct, judge_run, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup
from bench.harness.timing import Command

_TESTS = 20
_HEAD = "from pytest import approx\nfrom sweeper import BombSweeper\n"
_TEST = "def test_{}():\n    assert BombSweeper().winPercentage({}) == approx({})\n"


def _against_pytest(setup: Setup) -> list[Outcome]:
    copies, root, plain = setup.size(100, quick=4), setup.folder(), setup.folder()
    boards = enumerate(draw(_TESTS, setup.seed))
    tests = _HEAD + "".join(_TEST.format(n, list(board.rows), board.answer) for n, board in boards)
    write(root / "problems/sweeper.yaml", "tests: {}")
    write(root / "testcases/sweeper/test_boards.py", tests)
    write(plain / "pytest.ini", "")  # Stops the search for settings in the folders above.
    for copy in range(copies):
        solution = distinct(PYTHON_SOLUTION.read_text(), copy)
        write(root / f"solutions/sweeper/copy_{copy}.py", solution)
        write(plain / f"copy_{copy}/sweeper.py", solution)
        write(plain / f"copy_{copy}/test_boards.py", tests)
    label = f"{copies} solutions x {_TESTS} tests"
    each = Command(
        f"pytest, {label}",
        [sys.executable, PROGRAMS / "pytest_each.py"],
        plain,
        {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        fault=lambda output: None if output == f"{copies} passed\n" else "not every copy passed",
    )
    ours, theirs = setup.time(judge_run(label, root, copies * _TESTS), each)
    how = f"whole runs of {copies}"
    return [rate_ratio("solutions", ours.rates(copies), "pytest", theirs.rates(copies), how)]


TEST_FILES = Benchmark(
    (
        Goal(
            f"100 solutions on a file of {_TESTS} tests: rate against `python -m pytest` on each",
            Bound.AT_LEAST,
            2,
        ),
    ),
    _against_pytest,
)
