"""Right, but exponential: tries every layout until one fits."""

from every_layout import fitting_layouts


def is_consistent(grid: list[str], mines: int) -> bool:
    return next(fitting_layouts(grid, mines), None) is not None
