"""Holds each row as a bit mask, and smears the bombs sideways, then up and down."""


def win_percentage(board: list[str]) -> float:
    whole_row = (1 << len(board[0])) - 1
    rows = [int(row.replace(".", "0").replace("B", "1"), 2) for row in board]
    smeared = [0, *(row << 1 | row | row >> 1 for row in rows), 0]
    bombs = sum(row.bit_count() for row in rows)
    wins = sum(
        (whole_row & ~(smeared[r] | smeared[r + 1] | smeared[r + 2])).bit_count()
        for r in range(len(rows))
    )
    return 100 * wins / (wins + bombs)
