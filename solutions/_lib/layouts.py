"""Counts the layouts of a Minesweeper position exactly, and how many put a mine on each square.

Squares that touch the same clues are interchangeable, so each such group starts as one small table.
A clue is eliminated by joining all the tables that touch it, cheapest clue first. The work grows
with the number of clues that a table leaves half met, and not with the number of layouts.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import reduce
from heapq import heapify, heappop, heappush
from math import comb, prod

from minefield import Clue, Front, Position, Square, clues_by_square

# Number of mines -> number of ways.
Counts = dict[int, int]

# For a table: its tally -> its number of mines -> the ways to complete the rest of the board.
Rest = dict[int, Counts]

# A tally says how many mines each clue of a front has been given. It is one integer with this many
# bits for each clue, so that two tallies add in one step.
BITS = 4
DIGIT = (1 << BITS) - 1


@dataclass(eq=False)
class Table:
    """The ways to lay mines on some squares, by the tally that they give."""

    rows: dict[int, Counts]
    reach: dict[int, int]  # half-met clue -> how many of its squares are in this table
    group: list[Square] = field(default_factory=list)  # the squares, if this is a first table
    parts: tuple[Table, Table] | None = None  # otherwise, what it was joined from
    pairs: list[tuple[int, int]] = field(default_factory=list)  # the parts' tallies that fit

    @property
    def counts(self) -> Counts:
        """The layouts by their number of mines, once no clue is half met."""
        return next(iter(self.rows.values()), {})


def count_layouts(position: Position) -> int:
    return _complete(_join_fronts(position).counts, len(position.free), position.mines)


def count_mines(position: Position) -> tuple[int, dict[Square, int]]:
    """The number of layouts, and for each covered square, the number with a mine there."""
    table = _join_fronts(position)
    free, mines = len(position.free), position.mines
    total = _complete(table.counts, free, mines)
    rest = {used: _spread(free, mines, used) for used in table.counts}
    with_mine = _walk_back(table, dict.fromkeys(table.rows, rest))
    with_mine |= {square: total * is_mine for square, is_mine in position.settled.items()}
    if free:
        one_more = {used + 1: ways for used, ways in table.counts.items()}
        with_mine |= dict.fromkeys(position.free, _complete(one_more, free - 1, mines))
    return total, with_mine


def _complete(counts: Counts, free: int, mines: int | None) -> int:
    """The number of layouts, given those of the fronts and the number of free squares."""
    return sum(ways * _spread(free, mines, used) for used, ways in counts.items())


def _spread(squares: int, mines: int | None, used: int) -> int:
    """The ways to lay the mines that are not yet used on squares that touch no clue."""
    if mines is None:
        return 1 << squares
    return comb(squares, mines - used) if used <= mines else 0


def _join_fronts(position: Position) -> Table:
    tables = sorted(map(eliminate, position.fronts), key=lambda table: len(table.counts))
    return reduce(lambda a, b: _join(a, b, []), tables, Table({0: {0: 1}}, {}))


def eliminate(front: Front) -> Table:
    """The table of a whole front. It has one row, or none if the clues cannot all be met."""
    clues = list(front)
    touching: list[list[Table]] = [[] for _ in clues]
    first_tables = _first_tables(clues)
    for first in first_tables:
        for index in first.reach:
            touching[index].append(first)

    def cost(index: int) -> int:
        return prod(len(table.rows) for table in touching[index])

    table = first_tables[0]  # the answer already, if the front is a single group
    queue = [(cost(index), index) for index in range(len(clues))]
    heapify(queue)
    while queue:
        queued_cost, index = heappop(queue)
        if not touching[index] or queued_cost != cost(index):
            continue  # eliminated, or queued again at a new cost
        parts = sorted(touching[index], key=lambda table: len(table.rows))
        table = reduce(lambda a, b: _join(a, b, clues), parts)
        for other in {other for part in parts for other in part.reach}:
            touching[other] = [kept for kept in touching[other] if kept not in parts]
            if other in table.reach:
                touching[other].append(table)
                heappush(queue, (cost(other), other))
    return table


def _first_tables(clues: list[Clue]) -> list[Table]:
    groups = defaultdict(list)
    for square, indexes in clues_by_square(clues).items():
        groups[tuple(indexes)].append(square)
    tables = []
    for touched, group in groups.items():
        size = len(group)
        fewest = max(0, *(clues[i].mines - len(clues[i].squares) + size for i in touched))
        most = min(size, *(clues[i].mines for i in touched))
        one_mine = sum(1 << BITS * i for i in touched)
        rows = {n * one_mine: {n: comb(size, n)} for n in range(fewest, most + 1)}
        reach = {i: size for i in touched if size < len(clues[i].squares)}
        tables.append(Table(rows, reach, group))
    return tables


def _join(a: Table, b: Table, clues: list[Clue]) -> Table:
    """The table for the squares of both, without the rows that some clue rules out."""
    reach = a.reach | b.reach
    bounds = []
    for index in a.reach.keys() & b.reach.keys():
        reach[index] += a.reach[index]
        outside = len(clues[index].squares) - reach[index]
        bounds.append((BITS * index, clues[index].mines - outside, clues[index].mines))
        if not outside:
            del reach[index]

    shared = sum(DIGIT << shift for shift, _, _ in bounds)
    pairs = []
    b_buckets = _by_shared_clues(b, shared).items()
    for a_share, a_tallies in _by_shared_clues(a, shared).items():
        for b_share, b_tallies in b_buckets:
            share = a_share + b_share
            if all(low <= share >> shift & DIGIT <= high for shift, low, high in bounds):
                pairs += [(x, y) for x in a_tallies for y in b_tallies]

    rows: dict[int, Counts] = {}
    for x, y in pairs:
        counts = rows.setdefault(x + y, {})
        for i, a_ways in a.rows[x].items():
            for j, b_ways in b.rows[y].items():
                counts[i + j] = counts.get(i + j, 0) + a_ways * b_ways
    return Table(rows, reach, parts=(a, b), pairs=pairs)


def _by_shared_clues(table: Table, shared: int) -> dict[int, list[int]]:
    buckets = defaultdict(list)
    for tally in table.rows:
        buckets[tally & shared].append(tally)
    return buckets


def _walk_back(root: Table, root_rest: Rest) -> dict[Square, int]:
    """Undoes the joins, to find how many layouts put a mine on each square of `root`."""
    with_mine: dict[Square, int] = {}
    pending = [(root, root_rest)]
    while pending:
        table, rest = pending.pop()
        if table.parts:
            pending += zip(table.parts, _share_out(rest, *table.parts, table.pairs), strict=True)
        elif table.group:
            mines = sum(
                n * table.rows[tally][n] * ways for tally in rest for n, ways in rest[tally].items()
            )
            with_mine |= dict.fromkeys(table.group, mines // len(table.group))
    return with_mine


def _share_out(rest: Rest, a: Table, b: Table, pairs: list[tuple[int, int]]) -> tuple[Rest, Rest]:
    """To each part of a join, the rest of the board is the other part and the rest of the join."""
    a_rest: Rest = defaultdict(lambda: defaultdict(int))
    b_rest: Rest = defaultdict(lambda: defaultdict(int))
    for x, y in pairs:
        if outside := rest.get(x + y):
            for i, a_ways in a.rows[x].items():
                for j, b_ways in b.rows[y].items():
                    a_rest[x][i] += b_ways * outside[i + j]
                    b_rest[y][j] += a_ways * outside[i + j]
    return a_rest, b_rest
