"""BombSweeper and the two Go problems."""

from random import Random

import pytest

from tests.shipped.shipped_files import cases, load

check_move = load("problems/go_best_move.py").check


def random_boards(marks, count):
    rng = Random(0)
    for _ in range(count):
        height, width = rng.randint(1, 8), rng.randint(1, 8)
        weights = [rng.random() ** 2 + 0.01 for _ in marks]
        yield [rng.choices(marks, weights, k=width) for _ in range(height)]


def go_board(picture):
    return [[cell.strip(".") for cell in row] for row in picture.split()]


def test_the_right_bomb_sweepers_agree():
    reference = load("solutions/bomb_sweeper/reference.py").BombSweeper().winPercentage
    second = load("solutions/bomb_sweeper/bit_masks.py").win_percentage
    for rows in random_boards(".B", 1000):
        board = ["".join(row) for row in rows]
        assert reference(board) == second(board), board


def test_the_right_scoreboards_agree():
    reference = load("solutions/go_scoreboard/reference.py").calculate_score
    second = load("solutions/go_scoreboard/union_find.py").calculate_score
    for board in random_boards(["", "w", "b"], 1000):
        assert reference(board) == second(board), board


def test_the_right_best_moves_are_worth_the_same():
    reference = load("solutions/go_best_move/reference.py").find_best_move
    second = load("solutions/go_best_move/rescore_every_move.py").find_best_move
    for board in random_boards(["", "w", "b", "w", "b"], 1500):
        assert check_move({"board": board}, reference(board), second(board)) is True, board


def test_the_misprinted_go_examples_have_the_right_answers():
    examples = cases("go_scoreboard")
    assert examples["examples/example_1"]["expected"] == "White wins with 3 points"
    assert examples["examples/example_3"]["expected"] == "Tie at 6 points each"


def test_any_best_move_is_accepted():
    assert check_move({"board": go_board("w. ..")}, [0, 1], [1, 1]) is True


@pytest.mark.parametrize(
    ("picture", "expected", "actual", "reason"),
    [
        (".w. wbw ...", [2, 1], [0, 0], "leads by 3 after [0, 0], and by 4 after [2, 1]"),
        (".w. wbw ...", [2, 1], [1, 1], "not an empty cell"),
        (".w. wbw ...", [2, 1], [-1, 1], "not an empty cell"),
        (".w. wbw ...", [2, 1], [2, 1, 0], "not an empty cell"),
        (".w. wbw ...", [2, 1], [], "not an empty cell"),
        (".w. wbw ...", [0, 0], [2, 1], "the case is wrong"),
        (".w. wbw ...", [], [2, 1], "the case is wrong"),
        ("wb", [], [0, 0], "the board is full"),
    ],
)
def test_any_other_move_is_rejected_with_a_reason(picture, expected, actual, reason):
    assert reason in check_move({"board": go_board(picture)}, expected, actual)
