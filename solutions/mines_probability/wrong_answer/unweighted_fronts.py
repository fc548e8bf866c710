"""Mistake: takes all the layouts of a front as equally likely, and spreads the rest evenly.

A layout with fewer mines leaves more for the other squares, and so must be weighted differently.
"""

from layouts import count_layouts, count_mines
from minefield import Position, read_position


def mine_probabilities(grid: list[str], mines: int) -> list[list[float]]:
    position = read_position(grid, mines)
    if position is None or not count_layouts(position):
        return []
    on_fronts = {}
    for front in position.fronts:
        total, with_mine = count_mines(Position({}, [front], [], None))
        on_fronts |= {square: ways / total for square, ways in with_mine.items()}

    elsewhere = 0.5
    if position.mines is not None and position.free:
        elsewhere = (position.mines - sum(on_fronts.values())) / len(position.free)
    covered = position.settled | on_fronts | dict.fromkeys(position.free, elsewhere)
    return [
        [float(covered.get((r, c), mark == "*")) for c, mark in enumerate(row)]
        for r, row in enumerate(grid)
    ]
