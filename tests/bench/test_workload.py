"""The boards, and the checks that keep a wrong run's time out of the table."""

import os

import pytest

from bench.harness.boards import Board, draw
from bench.harness.goals import NotMeasuredError, WrongRunError
from bench.harness.judging import judge_boards
from bench.harness.memory import resident_bytes
from bench.harness.setup import Setup, require
from bench.harness.timing import Command, run
from bench.peers.floor import floor
from judge.sandbox.confinement import Confinement

pytestmark = pytest.mark.skipif(not os.path.isdir("/proc"), reason="the benchmarks need Linux")


@pytest.fixture
def setup(tmp_path):
    return Setup(tmp_path, seed=1, is_quick=True)


@pytest.fixture
def wrong_solution(tmp_path):
    path = tmp_path / "wrong.py"
    path.write_text("class BombSweeper:\n    def winPercentage(self, board): return -1.0\n")
    return path


def test_boards_are_seeded_distinct_and_up_to_ten_a_side():
    boards = draw(500, seed=1)
    assert boards[:50] == draw(50, seed=1) != draw(50, seed=2)
    assert len(set(boards)) == 500
    assert {len(board.rows) for board in boards} == set(range(1, 11))
    assert {len(row) for board in boards for row in board.rows} == set(range(1, 11))


@pytest.mark.parametrize(
    ("rows", "answer"),
    [((".",), 100), (("B",), 0), (("B...",), 200 / 3), (("B..", "..."), 200 / 3)],
)
def test_answers(rows, answer):
    assert Board(rows).answer == answer


def test_the_floor_is_timed_only_if_its_answers_are_right(setup, wrong_solution):
    boards = draw(21, seed=1)
    [timing] = setup.time((floor(setup, boards), 1))
    assert timing.label == "floor, 21 cases"
    with pytest.raises(WrongRunError, match="0 of 11 answers right"):
        run(floor(setup, boards, wrong_solution))


@pytest.mark.skipif(bool(Confinement.detect().missing_layers), reason="needs the whole confinement")
def test_the_judge_must_accept_every_case(setup):
    command = judge_boards(setup, draw(3, seed=1), copies=2)
    run(command)
    results = command.folder / "reports/results.csv"
    text = results.read_text()
    results.write_text(text.replace(",AC,", ",SKIP,", 1))
    assert command.fault("") == "wanted 6 AC, got {'SKIP': 1, 'AC': 5}"
    results.write_text("".join(text.splitlines(keepends=True)[:-1]))
    assert command.fault("") == "wanted 6 AC, got {'AC': 5}"


def test_a_command_that_fails_is_not_timed(tmp_path):
    with pytest.raises(WrongRunError, match="peer: exit code 3\nbroken"):
        run(Command("peer", ["sh", "-c", "echo broken; exit 3"], tmp_path))


def test_a_missing_toolchain_is_named():
    with pytest.raises(NotMeasuredError, match="no no-such-compiler on the PATH"):
        require("sh", "no-such-compiler")


def test_memory_counts_descendants():
    block = b"x" * 2**26
    assert resident_bytes(os.getppid()) > len(block)
