"""Mistake: counts every stone, captured or not."""


def calculate_score(board: list[list[str]]) -> str:
    white = sum(row.count("w") for row in board)
    black = sum(row.count("b") for row in board)
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"
