"""A square is safe when the number of layouts with a mine there is zero."""

from layouts import count_mines
from minefield import read_position


def safe_squares(grid: list[str], mines: int) -> list[list[int]]:
    position = read_position(grid, mines)
    if position is None:
        return []
    total, with_mine = count_mines(position)
    return sorted(list(square) for square, ways in with_mine.items() if total and not ways)
