"""Mistake: reasons from one clue at a time, and guesses when that shows no clear square."""

from minefield import read_position, squares_marked

height, _, mines = map(int, input().split())
while (first := input()) != "won":
    grid = [first, *(input() for _ in range(height - 1))]
    position = read_position(grid, mines)
    assert position
    clear = [square for square, is_mine in position.settled.items() if not is_mine]
    clear = clear or [min(squares_marked(grid, "?") - position.settled.keys())]
    print(*(f"{r} {c}" for r, c in sorted(clear)), flush=True)
