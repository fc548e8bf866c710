"""Mistake: counts the layouts with any number of mines, whatever the total."""

from math import prod

from layouts import eliminate
from minefield import read_position


def count_layouts(grid: list[str], mines: int) -> int:
    position = read_position(grid, mines)
    if position is None:
        return 0
    on_fronts = prod(sum(eliminate(front).counts.values()) for front in position.fronts)
    return on_fronts * 2 ** len(position.free)
