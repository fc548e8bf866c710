"""Mistake: allows any number of mines, so it misses the squares that only the total clears."""

from layouts import count_mines
from minefield import read_position


def safe_squares(grid: list[str], mines: int) -> list[list[int]]:
    position = read_position(grid, -1)
    if position is None:
        return []
    total, with_mine = count_mines(position)
    return [list(square) for square, ways in with_mine.items() if total and not ways]
