"""The boards as pytest tests. The benchmark puts solution.py and boards.json beside this file."""

import json
from importlib import import_module
from math import isclose
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("boards.json").read_text())
solution = import_module("solution")


@pytest.mark.parametrize(("board", "expected"), CASES)
def test_board(board: list[str], expected: float) -> None:
    assert isclose(solution.BombSweeper().winPercentage(board), expected, rel_tol=1e-9)
