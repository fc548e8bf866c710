"""Mistake: guards only the far edges, so index -1 reads the other side of the board."""


class BombSweeper:
    def winPercentage(self, board: list[str]) -> float:
        height, width = len(board), len(board[0])
        bombs = sum(row.count("B") for row in board)
        wins = sum(
            all(
                board[i][j] == "."
                for i in range(r - 1, min(r + 2, height))
                for j in range(c - 1, min(c + 2, width))
            )
            for r in range(height)
            for c in range(width)
        )
        return 100 * wins / (wins + bombs)
