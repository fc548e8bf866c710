"""Flood-fills each group once, and scores it if it touches an empty cell or the edge."""

Cell = tuple[int, int]


def calculate_score(board: list[list[str]]) -> str:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    score = {"w": 0, "b": 0}
    seen: set[Cell] = set()
    for start, colour in stones.items():
        if start not in seen:
            group, alive = explore(stones, start)
            seen |= group
            if alive:
                score[colour] += len(group)
    return announce(score["w"], score["b"])


def explore(stones: dict[Cell, str], start: Cell) -> tuple[set[Cell], bool]:
    """The group that holds `start`, and whether it escapes capture."""
    group, pending, alive = {start}, [start], False
    while pending:
        r, c = pending.pop()
        for side in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if side not in stones:  # empty, or off the board
                alive = True
            elif stones[side] == stones[start] and side not in group:
                group.add(side)
                pending.append(side)
    return group, alive


def announce(white: int, black: int) -> str:
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"
