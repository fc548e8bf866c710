"""Mistake: rounds the answer to six places, which is too few for a tolerance of 1e-9."""


class BombSweeper:
    def winPercentage(self, board: list[str]) -> float:
        bombs = sum(row.count("B") for row in board)
        wins = sum(
            not any("B" in line[max(c - 1, 0) : c + 2] for line in board[max(r - 1, 0) : r + 2])
            for r in range(len(board))
            for c in range(len(board[0]))
        )
        return round(100 * wins / (wins + bombs), 6)
