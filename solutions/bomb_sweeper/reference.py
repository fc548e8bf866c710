"""Looks around every square for a bomb."""


class BombSweeper:
    def winPercentage(self, board: list[str]) -> float:
        wins = bombs = 0
        for r, row in enumerate(board):
            nearby_rows = board[max(r - 1, 0) : r + 2]
            for c, square in enumerate(row):
                if square == "B":
                    bombs += 1
                elif not any("B" in line[max(c - 1, 0) : c + 2] for line in nearby_rows):
                    wins += 1
        return 100 * wins / (wins + bombs)
