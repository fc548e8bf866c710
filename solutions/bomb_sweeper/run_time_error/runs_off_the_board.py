"""Mistake: guards only the near edges, so a bomb in the last row or column is an IndexError."""


class BombSweeper:
    def winPercentage(self, board: list[str]) -> float:
        winning = [[True] * len(row) for row in board]
        bombs = [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark == "B"]
        for r, c in bombs:
            for i in range(max(r - 1, 0), r + 2):
                for j in range(max(c - 1, 0), c + 2):
                    winning[i][j] = False
        wins = sum(map(sum, winning))
        return 100 * wins / (wins + len(bombs))
