"""Mistake: beyond what single clues force, rates a square by the most worrying clue beside it."""

from minefield import read_position


def mine_probabilities(grid: list[str], mines: int) -> list[list[float]]:
    position = read_position(grid, mines)
    if position is None:
        return []
    chances = [[float(mark == "*") for mark in row] for row in grid]
    for (r, c), is_mine in position.settled.items():
        chances[r][c] = float(is_mine)
    for front in position.fronts:
        for clue in front:
            for r, c in clue.squares:
                chances[r][c] = max(chances[r][c], clue.mines / len(clue.squares))
    undecided = sum(row.count("?") for row in grid) - len(position.settled)
    for r, c in position.free:
        chances[r][c] = 0.5 if position.mines is None else position.mines / undecided
    return chances
