"""Mistake: as in real Go, only an empty cell keeps a group alive. Here the edge does too."""


def calculate_score(board: list[list[str]]) -> str:
    cells = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row)}
    pending = [place for place, cell in cells.items() if not cell]
    reached = set(pending)
    while pending:
        r, c = pending.pop()
        for side in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if side in cells and side not in reached and cells[r, c] in ("", cells[side]):
                reached.add(side)
                pending.append(side)

    alive = [cells[place] for place in reached]
    white, black = alive.count("w"), alive.count("b")
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"
