"""Kaye's reduction: mark a square as a mine, and it is safe if the position is then inconsistent.

Asking from scratch for every square would be too slow. So a front that the mark leaves alone is not
solved again, and each "consistent" comes with a layout, whose mines need no question of their own.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from random import Random

from layouts import Table, eliminate
from minefield import Clue, Square, read_position, settle, split_fronts


def safe_squares(grid: list[str], mines: int) -> list[list[int]]:
    rng = Random(0)
    position = read_position(grid, mines)
    if position is None:
        return []
    tables = [eliminate(front) for front in position.fronts]
    free = len(position.free)
    unsafe = find_layout(tables, free, position.mines, rng)
    if unsafe is None:
        return []

    safe = [square for square, is_mine in position.settled.items() if not is_mine]
    for index, front in enumerate(position.fronts):
        others = tables[:index] + tables[index + 1 :]
        clues = list(front)
        for square in sorted({square for clue in front for square in clue.squares}):
            if square in unsafe:
                continue
            layout = find_layout_with(square, clues, others, free, position.mines, rng)
            if layout is None:
                safe.append(square)
                clues.append(Clue(frozenset([square]), 0))  # makes the later questions easier
            else:
                unsafe |= layout

    # Squares that touch no clue are all alike, so one question answers for them all.
    if free and find_layout(tables, free - 1, less(position.mines, 1), rng) is None:
        safe += position.free
    return [list(square) for square in safe]


def less(mines: int | None, placed: int) -> int | None:
    return None if mines is None else mines - placed


def find_layout_with(
    mine: Square, clues: list[Clue], others: list[Table], free: int, mines: int | None, rng: Random
) -> set[Square] | None:
    """As `find_layout`, with a mine marked on the front that has these clues."""
    marked = settle([*clues, Clue(frozenset([mine]), 1)])
    if marked is None:
        return None
    settled, open_clues = marked
    forced = {square for square, is_mine in settled.items() if is_mine}
    fronts = [*map(eliminate, split_fronts(open_clues)), *others]
    layout = find_layout(fronts, free, less(mines, len(forced)), rng)
    return None if layout is None else layout | forced


def find_layout(
    fronts: list[Table], free: int, mines: int | None, rng: Random
) -> set[Square] | None:
    """The mines on the fronts in some layout, or None if the position is inconsistent."""
    # Bit n of possible[i] says that the free squares and the first i fronts can hold n mines.
    possible = [(2 << free) - 1]
    for front in fronts:
        possible.append(reduce(or_, (possible[-1] << n for n in front.counts), 0))

    def can_hold(totals: int, n: int) -> bool:
        return n >= 0 and totals >> n & 1 == 1

    left = max(possible[-1].bit_length() - 1, 0) if mines is None else mines
    if not can_hold(possible[-1], left):
        return None
    layout: set[Square] = set()
    for front, totals in zip(reversed(fronts), reversed(possible[:-1]), strict=True):
        n = rng.choice([n for n in front.counts if mines is None or can_hold(totals, left - n)])
        layout.update(pick_mines(front, next(iter(front.rows)), n, rng))
        left -= n
    return layout


def pick_mines(front: Table, tally: int, mines: int, rng: Random) -> Iterator[Square]:
    """One of the layouts that the table counts under this tally and number of mines."""
    pending = [(front, tally, mines)]
    while pending:
        table, tally, mines = pending.pop()
        if table.parts is None:
            yield from rng.sample(table.group, mines)
            continue
        a, b = table.parts
        splits = [
            [(a, x, n), (b, y, mines - n)]
            for x, y in table.pairs
            if x + y == tally
            for n in a.rows[x]
            if mines - n in b.rows[y]
        ]
        pending += rng.choice(splits)
