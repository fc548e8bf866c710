"""Plays the game's side. In a case's board, `*` is a mine, `.` is clear and `S` is opened first."""

from __future__ import annotations

import sys

WON, LOST = 42, 43

Square = tuple[int, int]


class Board:
    def __init__(self, rows: list[str]) -> None:
        self.height, self.width = len(rows), len(rows[0])
        self.marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        self.mines = {square for square, mark in self.marks.items() if mark == "*"}
        self.shown: dict[Square, int] = {}
        self.open([square for square, mark in self.marks.items() if mark == "S"])

    def open(self, pending: list[Square]) -> None:
        while pending:
            r, c = square = pending.pop()
            if square in self.marks and square not in self.shown:
                around = [(r + down, c + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
                self.shown[square] = len(self.mines.intersection(around))
                if not self.shown[square]:
                    pending += around

    def position(self) -> str:
        rows, columns = range(self.height), range(self.width)
        return "\n".join("".join(str(self.shown.get((r, c), "?")) for c in columns) for r in rows)


def play(board: Board) -> str | None:
    """Why the solution loses, if it does."""
    print(board.height, board.width, len(board.mines))
    while len(board.shown) + len(board.mines) < len(board.marks):
        print(board.position(), flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return "the solution left before the game was won"
        words = line.split()
        if not words or len(words) % 2 or not all(it.isdigit() and len(it) < 9 for it in words):
            return "a turn must be a line of pairs of a row and a column"
        squares = list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))
        for square in squares:
            if square not in board.marks or square in board.shown:
                return f"there is no covered square at {square}"
            if square in board.mines:
                return f"there is a mine at {square}"
        board.open(squares)
    print("won", flush=True)
    return None


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        reason = play(Board(file.read().split()))
    print(reason or "", file=sys.stderr)
    sys.exit(LOST if reason else WON)
