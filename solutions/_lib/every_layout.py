"""The algorithm in Kaye's talk: try every way to lay the mines, and keep those that fit."""

from collections.abc import Iterator
from itertools import chain, combinations, product

Square = tuple[int, int]


def fitting_layouts(grid: list[str], mines: int) -> Iterator[set[Square]]:
    """The mines, known ones included, of each layout that fits the clues and the total."""
    marks = {(r, c): mark for r, row in enumerate(grid) for c, mark in enumerate(row)}
    covered = [square for square, mark in marks.items() if mark == "?"]
    known = {square for square, mark in marks.items() if mark == "*"}
    clues = [
        (set(product((r - 1, r, r + 1), (c - 1, c, c + 1))), int(mark))
        for (r, c), mark in marks.items()
        if mark.isdigit()
    ]
    sizes = [size for size in range(len(covered) + 1) if mines in (-1, size + len(known))]
    for chosen in chain.from_iterable(combinations(covered, size) for size in sizes):
        layout = known.union(chosen)
        if all(len(near & layout) == wanted for near, wanted in clues):
            yield layout
