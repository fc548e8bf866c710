"""Mistake: reasons from one clue at a time, so it misses even the 1-2-1 pattern."""

from minefield import read_position


def safe_squares(grid: list[str], mines: int) -> list[list[int]]:
    position = read_position(grid, mines)
    if position is None:
        return []
    return [list(square) for square, is_mine in position.settled.items() if not is_mine]
