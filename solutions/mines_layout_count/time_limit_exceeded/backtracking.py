"""Right, and quick in mid-game, but it visits every layout of a front: too many on a hard board."""

from collections import Counter
from math import comb

from minefield import Front, clues_by_square, read_position


def count_layouts(grid: list[str], mines: int) -> int:
    position = read_position(grid, mines)
    if position is None:
        return 0
    counts = Counter({0: 1})
    for front in position.fronts:
        before, counts = counts, Counter()
        for more, front_ways in count_front(front).items():
            for used, ways in before.items():
                counts[used + more] += ways * front_ways
    free, left = len(position.free), position.mines
    if left is None:
        return counts.total() << free
    return sum(ways * comb(free, left - used) for used, ways in counts.items() if used <= left)


def count_front(front: Front) -> Counter[int]:
    """The layouts of a front, by their number of mines."""
    clues = list(front)
    touching = clues_by_square(clues)
    needed = [clue.mines for clue in clues]
    room = [len(clue.squares) for clue in clues]
    order = [min(touching)]
    for square in order:  # breadth first, so that a bad choice is found out soon
        order += sorted({s for i in touching[square] for s in clues[i].squares}.difference(order))
    counts: Counter[int] = Counter()

    def place(depth: int, used: int) -> None:
        if depth == len(order):
            counts[used] += 1
            return
        touched = touching[order[depth]]
        for mine in 0, 1:
            if all(0 <= needed[i] - mine < room[i] for i in touched):
                for i in touched:
                    needed[i] -= mine
                    room[i] -= 1
                place(depth + 1, used + mine)
                for i in touched:
                    needed[i] += mine
                    room[i] += 1

    place(0, 0)
    return counts
