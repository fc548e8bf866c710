"""Right, but exponential: crosses off the mines of every layout that fits."""

from every_layout import fitting_layouts


def safe_squares(grid: list[str], mines: int) -> list[list[int]]:
    safe = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "?"}
    consistent = False
    for layout in fitting_layouts(grid, mines):
        consistent = True
        safe -= layout
    return [list(square) for square in safe] if consistent else []
