"""Reads a Minesweeper grid into clues, settles what single clues force, and finds the fronts."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

Square = tuple[int, int]


class Clue(NamedTuple):
    """Exactly `mines` of these covered squares are mines."""

    squares: frozenset[Square]
    mines: int


# Clues that are linked by the squares they share. Only the total ties one front to another.
Front = frozenset[Clue]


class Position(NamedTuple):
    """What is left to decide once no single clue forces anything more."""

    settled: dict[Square, bool]  # covered squares that are decided: True for a mine
    fronts: list[Front]
    free: list[Square]  # covered squares that touch no clue
    mines: int | None  # still to place on the fronts and free squares; None for any number


def read_position(grid: list[str], mines: int) -> Position | None:
    """The position, or None if single clues already show it to be inconsistent."""
    covered = squares_marked(grid, "?")
    known = squares_marked(grid, "*")
    clues = []
    for r, row in enumerate(grid):
        for c, mark in enumerate(row):
            if mark.isdigit():
                near = frozenset(around(r, c))
                clues.append(Clue(near & covered, int(mark) - len(near & known)))

    outcome = settle(clues)
    if outcome is None:
        return None
    settled, open_clues = outcome
    free = covered.difference(*(clue.squares for clue in clues))
    left = None if mines == -1 else mines - len(known) - sum(settled.values())
    return Position(settled, split_fronts(open_clues), sorted(free), left)


def squares_marked(grid: list[str], mark: str) -> set[Square]:
    return {(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == mark}


def around(r: int, c: int) -> list[Square]:
    """The eight squares around (r, c), whether or not they are on the grid."""
    up, down, left, right = r - 1, r + 1, c - 1, c + 1
    sides = [(up, c), (r, left), (r, right), (down, c)]
    return [*sides, (up, left), (up, right), (down, left), (down, right)]


def settle(clues: list[Clue]) -> tuple[dict[Square, bool], set[Clue]] | None:
    """Applies the local rules: a clue that needs no more mines, or all it can get, decides them.

    Returns the decided squares and what remains of the clues, or None if a clue cannot be met.
    """
    touching = clues_by_square(clues)
    undecided = [set(clue.squares) for clue in clues]
    needed = [clue.mines for clue in clues]
    settled: dict[Square, bool] = {}
    pending = list(range(len(clues)))
    while pending:
        index = pending.pop()
        if not 0 <= needed[index] <= len(undecided[index]):
            return None
        if needed[index] in (0, len(undecided[index])):
            is_mine = needed[index] > 0
            for square in list(undecided[index]):
                settled[square] = is_mine
                for other in touching[square]:
                    undecided[other].remove(square)
                    needed[other] -= is_mine
                    pending.append(other)
    remains = zip(undecided, needed, strict=True)
    return settled, {Clue(frozenset(squares), mines) for squares, mines in remains if squares}


def split_fronts(clues: set[Clue]) -> list[Front]:
    listed = list(clues)
    touching = clues_by_square(listed)
    unseen = set(range(len(listed)))
    fronts = []
    while unseen:
        members = [unseen.pop()]
        for index in members:
            for square in listed[index].squares:
                linked = unseen.intersection(touching[square])
                unseen -= linked
                members += linked
        fronts.append(frozenset(listed[index] for index in members))
    return fronts


def clues_by_square(clues: list[Clue]) -> dict[Square, list[int]]:
    """For each square, the indexes of the clues that it touches."""
    touching = defaultdict(list)
    for index, clue in enumerate(clues):
        for square in clue.squares:
            touching[square].append(index)
    return touching
