"""The interactive Minesweeper problem."""

import ast
import io
from pathlib import Path
from random import Random

import pytest

from tests.shipped.shipped_files import load

hooks, interactor = load("problems/mines_play.py"), load("problems/mines_play/interactor.py")
minefield, layouts = load("solutions/_lib/minefield.py"), load("solutions/_lib/layouts.py")


@pytest.mark.parametrize("module", [interactor, minefield, layouts])
def test_an_exported_module_evaluates_no_annotation(module):
    """problemtools runs an export on PyPy 3.9, where evaluating `str | None` is a TypeError."""
    tree = ast.parse(Path(module.__file__).read_text(), feature_version=(3, 9))
    assert "from __future__ import annotations" in map(ast.unparse, tree.body)


def test_a_generated_board_needs_no_guess():
    rng, mines = Random(0), 0
    for size in [*range(1, 60), 100]:
        text = hooks.generate(rng, size)
        assert hooks.validate(text) is True
        board = interactor.Board(text.split())
        mines += len(board.mines)
        while len(board.shown) + len(board.mines) < len(board.marks):
            position = minefield.read_position(board.position().split(), len(board.mines))
            clear = [it for it, ways in layouts.count_mines(position)[1].items() if not ways]
            assert clear and board.mines.isdisjoint(clear), text
            board.open(clear)
    assert mines > 100


@pytest.mark.parametrize("text", ["", "..\n.*\n", "S.\n.\n", "SS\n", "S?\n", "S" + "." * 30])
def test_what_is_no_board_is_refused(text):
    assert isinstance(hooks.validate(text), str)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (b"0 1\n", None),
        (b"0 1 0 2\n", "there is a mine at (0, 2)"),
        (b"1 1\n", "there is no covered square at (1, 1)"),
        (b"3 0\n", "there is no covered square at (3, 0)"),
        (b"0\n", "a turn must be"),
        (b"\xff -1\n", "a turn must be"),
        (b"", "the solution left"),
    ],
)
def test_the_interactor_says_why_a_game_is_lost(monkeypatch, capsys, moves, reason):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(moves)))
    said = interactor.play(interactor.Board(["*.*", "...", ".S."]))
    assert said is None if reason is None else said.startswith(reason)
    assert capsys.readouterr().out == "3 3 2\n???\n121\n000\n" + "won\n" * (reason is None)
