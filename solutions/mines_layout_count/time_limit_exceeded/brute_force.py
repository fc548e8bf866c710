"""Right, but exponential: counts the layouts one at a time."""

from every_layout import fitting_layouts


def count_layouts(grid: list[str], mines: int) -> int:
    return sum(1 for _ in fitting_layouts(grid, mines))
