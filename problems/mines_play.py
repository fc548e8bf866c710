"""Says which texts are boards, and makes boards that can be won without a guess."""

import re
from itertools import product
from random import Random

MAX_HEIGHT, MAX_WIDTH = 16, 30

Square = tuple[int, int]


def validate(args: str) -> bool | str:
    """That no guess is needed is left to the reference, which never makes one."""
    rows = args.split()
    if not re.fullmatch(r"[.*\n]*S[.*\n]*", args) or len(set(map(len, rows))) != 1:
        return "the board must be a rectangle of . and *, with one S"
    if len(rows) > MAX_HEIGHT or len(rows[0]) > MAX_WIDTH:
        return f"the board may have at most {MAX_HEIGHT} rows and {MAX_WIDTH} columns"
    return True


def generate(rng: Random, size: int) -> str:
    """Lays mines at random, and takes away one at a time of those that stop a careful player."""
    height, width = (rng.randint(2, 2 + (it - 2) * size // 100) for it in (MAX_HEIGHT, MAX_WIDTH))
    squares = list(product(range(height), range(width)))
    start, *mines = rng.sample(squares, 1 + len(squares) // 5)
    while in_the_way := _undecided_mines(set(squares), set(mines), start):
        mines.remove(rng.choice(sorted(in_the_way)))
    marks = dict.fromkeys(mines, "*") | {start: "S"}
    rows = ("".join(marks.get((r, c), ".") for c in range(width)) for r in range(height))
    return "".join(f"{row}\n" for row in rows)


def _undecided_mines(squares: set[Square], mines: set[Square], start: Square) -> set[Square]:
    """Plays by single clues, and by pairs of which one holds the other's squares, until stuck."""
    undecided, opened = squares - {start}, {start}
    while True:
        opened = {square for square in opened if not undecided.isdisjoint(_around(square))}
        clues = [undecided.intersection(_around(square)) for square in opened]
        parts = clues + [large - small for large in clues for small in clues if small < large]
        decided = set().union(*(part for part in parts if part <= mines or not part & mines))
        if not decided:
            # A region that mines wall in has no clue beside it, so any mine may be in the way.
            return mines & set().union(*clues) or (mines if undecided - mines else set())
        undecided -= decided
        opened |= decided - mines


def _around(square: Square) -> list[Square]:
    r, c = square
    return list(product((r - 1, r, r + 1), (c - 1, c, c + 1)))
