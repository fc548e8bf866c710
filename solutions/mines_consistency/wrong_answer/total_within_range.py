"""Mistake: accepts any total from the fewest mines to the most, though that range can have gaps."""

from layouts import eliminate
from minefield import read_position


def is_consistent(grid: list[str], mines: int) -> bool:
    position = read_position(grid, mines)
    if position is None:
        return False
    totals = [eliminate(front).counts for front in position.fronts]
    if not all(totals):
        return False
    fewest, most = sum(map(min, totals)), sum(map(max, totals)) + len(position.free)
    return position.mines is None or fewest <= position.mines <= most
