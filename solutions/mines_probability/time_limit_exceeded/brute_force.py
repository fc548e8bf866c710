"""Right, but exponential: tallies the mines of every layout that fits."""

from every_layout import fitting_layouts


def mine_probabilities(grid: list[str], mines: int) -> list[list[float]]:
    total = 0
    with_mine = [[0] * len(row) for row in grid]
    for layout in fitting_layouts(grid, mines):
        total += 1
        for r, c in layout:
            with_mine[r][c] += 1
    return [[ways / total for ways in row] for row in with_mine] if total else []
