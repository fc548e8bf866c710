"""Mistake: stones that meet at a corner count as one group, so a captured stone can escape."""

from itertools import product


def calculate_score(board: list[list[str]]) -> str:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    pending = [
        (r, c)
        for r, c in stones
        if not stones.keys() >= {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    ]
    reached = set(pending)
    while pending:
        r, c = pending.pop()
        for near in product((r - 1, r, r + 1), (c - 1, c, c + 1)):
            if near not in reached and stones.get(near) == stones[r, c]:
                reached.add(near)
                pending.append(near)

    alive = [stones[stone] for stone in reached]
    white, black = alive.count("w"), alive.count("b")
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"
