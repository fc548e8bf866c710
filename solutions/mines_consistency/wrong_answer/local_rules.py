"""Mistake: trusts any position in which single clues show no conflict and the total has room."""

from minefield import read_position


def is_consistent(grid: list[str], mines: int) -> bool:
    position = read_position(grid, mines)
    if position is None:
        return False
    undecided = sum(row.count("?") for row in grid) - len(position.settled)
    return position.mines is None or 0 <= position.mines <= undecided
