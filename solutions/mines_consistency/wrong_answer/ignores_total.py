"""Mistake: meets every clue, but never asks whether the mines can add up to the total."""

from layouts import eliminate
from minefield import read_position


def is_consistent(grid: list[str], mines: int) -> bool:
    position = read_position(grid, mines)
    return position is not None and all(eliminate(front).counts for front in position.fronts)
