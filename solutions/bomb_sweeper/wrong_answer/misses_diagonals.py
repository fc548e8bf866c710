"""Mistake: looks at the four squares that share a side, and not at the diagonals."""


class BombSweeper:
    def winPercentage(self, board: list[str]) -> float:
        squares = [(r, c) for r in range(len(board)) for c in range(len(board[0]))]
        bombs = {(r, c) for r, c in squares if board[r][c] == "B"}
        wins = sum(
            bombs.isdisjoint([(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
            for r, c in squares
        )
        return 100 * wins / (wins + len(bombs))
