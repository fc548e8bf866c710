"""Mistake: forgets a stone on the way back, so it walks every path through a captured group."""


def calculate_score(board: list[list[str]]) -> str:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    path: set[tuple[int, int]] = set()

    def escapes(r: int, c: int) -> bool:
        sides = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        if any(side not in stones for side in sides):
            return True
        path.add((r, c))
        friends = [side for side in sides if stones[side] == stones[r, c] and side not in path]
        found = any(escapes(*friend) for friend in friends)
        path.remove((r, c))
        return found

    alive = [colour for stone, colour in stones.items() if escapes(*stone)]
    white, black = alive.count("w"), alive.count("b")
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"
