"""A position is consistent when it has at least one layout."""

from layouts import count_layouts
from minefield import read_position


def is_consistent(grid: list[str], mines: int) -> bool:
    position = read_position(grid, mines)
    return position is not None and count_layouts(position) > 0
