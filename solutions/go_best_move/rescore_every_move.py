"""Plays each move and scores the whole board again, with the stones held as bit masks."""


def find_best_move(board: list[list[str]]) -> list[int]:
    stride = len(board[0]) + 2  # a border of vacant bits stands for the edge
    bit = {
        (r, c): 1 << ((r + 1) * stride + c + 1)
        for r in range(len(board))
        for c in range(len(board[0]))
    }
    white = sum(bit[r, c] for r, c in bit if board[r][c] == "w")
    black = sum(bit[r, c] for r, c in bit if board[r][c] == "b")

    def score(stones: int, vacant: int) -> int:
        alive, fresh = 0, vacant
        while fresh:
            beside = fresh << 1 | fresh >> 1 | fresh << stride | fresh >> stride
            fresh = beside & stones & ~alive
            alive |= fresh
        return alive.bit_count()

    def lead_after(move: tuple[int, int]) -> int:
        vacant = ~(white | black | bit[move])
        return score(white | bit[move], vacant) - score(black, vacant)

    moves = [(r, c) for r, c in bit if not board[r][c]]
    return list(max(reversed(moves), key=lead_after, default=()))
