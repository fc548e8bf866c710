"""Opens what single clues show to be clear, or else the squares that have a mine in no layout."""

from layouts import count_mines
from minefield import Square, read_position


def clear_squares(grid: list[str], mines: int) -> list[Square]:
    position = read_position(grid, mines)
    assert position, "the game shows only positions that have a layout"
    clear = [square for square, is_mine in position.settled.items() if not is_mine]
    return clear or [square for square, ways in count_mines(position)[1].items() if not ways]


height, _, mines = map(int, input().split())
while (first := input()) != "won":
    clear = clear_squares([first, *(input() for _ in range(height - 1))], mines)
    assert clear, "this position needs a guess"
    print(*(f"{r} {c}" for r, c in sorted(clear)), flush=True)
