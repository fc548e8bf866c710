"""Accepts any move that is worth as much as the expected one."""

from typing import Any

Board = list[list[str]]


def check(args: dict[str, Any], expected: list[int], actual: list[int]) -> bool | str:
    board = args["board"]
    moves = [[r, c] for r, row in enumerate(board) for c, cell in enumerate(row) if not cell]
    legal = moves or [[]]
    if actual not in legal:
        return f"{actual} is not an empty cell" if moves else "the board is full, so return []"
    if expected not in legal:
        return f"the expected answer {expected} is not a legal move, so the case is wrong"
    if actual == expected:
        return True
    got, best = _lead_after(board, actual), _lead_after(board, expected)
    if got == best:
        return True
    reason = f"White leads by {got} after {actual}, and by {best} after {expected}"
    return reason if got < best else f"{reason}, so the case is wrong"


def _lead_after(board: Board, move: list[int]) -> int:
    """White's score minus Black's, with a white stone added at `move`."""
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    stones[move[0], move[1]] = "w"

    def sides(r: int, c: int) -> list[tuple[int, int]]:
        return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]

    # A side without a stone is either empty or off the board, and both keep a group alive.
    pending = [stone for stone in stones if any(side not in stones for side in sides(*stone))]
    alive = set(pending)
    while pending:
        stone = pending.pop()
        for side in sides(*stone):
            if side not in alive and stones.get(side) == stones[stone]:
                alive.add(side)
                pending.append(side)
    return sum(1 if stones[stone] == "w" else -1 for stone in alive)
