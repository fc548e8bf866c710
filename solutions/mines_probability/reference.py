"""A square's chance is the share of the layouts that put a mine there, from exact counts."""

from layouts import count_mines
from minefield import read_position


def mine_probabilities(grid: list[str], mines: int) -> list[list[float]]:
    position = read_position(grid, mines)
    if position is None:
        return []
    total, with_mine = count_mines(position)
    if not total:
        return []
    chances = [[float(mark == "*") for mark in row] for row in grid]
    for (r, c), ways in with_mine.items():
        chances[r][c] = ways / total  # rounds correctly, even when neither count fits a float
    return chances
