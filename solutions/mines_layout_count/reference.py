"""Counts the layouts by eliminating clues, cheapest first."""

import layouts
from minefield import read_position


def count_layouts(grid: list[str], mines: int) -> int:
    position = read_position(grid, mines)
    return layouts.count_layouts(position) if position else 0
