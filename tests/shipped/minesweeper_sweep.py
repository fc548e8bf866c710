"""A second exact Minesweeper counter, sharing no code or method with the shipped Python ones.

It decides one square at a time, and merges partial layouts that leave each clue needing the same.
"""

from collections import Counter, defaultdict
from itertools import product
from math import comb


def count(grid, mines):
    """The number of layouts, and for each covered square, the number with a mine there."""
    marks = {(r, c): mark for r, row in enumerate(grid) for c, mark in enumerate(row)}
    squares_of, needs = [], []
    for (r, c), mark in marks.items():
        if mark.isdigit():
            near = list(product((r - 1, r, r + 1), (c - 1, c, c + 1)))
            squares_of.append({s for s in near if marks.get(s) == "?"})
            needs.append(int(mark) - sum(marks.get(s) == "*" for s in near))
    if not all(0 <= need <= len(near) for need, near in zip(needs, squares_of, strict=True)):
        return 0, {}

    steps = _link_states(squares_of, needs)
    ways = [{bytes(needs): {"".join(grid).count("*"): 1}}]
    for _, moves in steps:
        after = defaultdict(Counter)
        for state, mine, reached in moves:
            for used, number in ways[-1].get(state, {}).items():
                after[reached][used + mine] += number
        ways.append(after)

    free = {s for s, mark in marks.items() if mark == "?"}.difference(*squares_of)

    def spread(squares, used):
        return 2**squares if mines == -1 else comb(squares, mines - used) if used <= mines else 0

    end = bytes(len(needs))
    finished = ways.pop().get(end, {})
    total = sum(number * spread(len(free), used) for used, number in finished.items())
    on_free = free and sum(n * spread(len(free) - 1, used + 1) for used, n in finished.items())
    with_mine = dict.fromkeys(free, on_free)
    rest = {end: {used: spread(len(free), used) for used in finished}}
    for (square, moves), before in zip(reversed(steps), reversed(ways), strict=True):
        with_mine[square] = 0
        after, rest = rest, defaultdict(Counter)
        for state, mine, reached in moves:
            for used, number in before.get(state, {}).items():
                rest[state][used] += after[reached][used + mine]
                with_mine[square] += mine * number * after[reached][used + mine]
    return total, with_mine


def _link_states(squares_of, needs):
    """For each square in turn, the moves (state, mine, next state) that lead to a full layout."""
    clues_of = defaultdict(list)
    for clue, squares in enumerate(squares_of):
        for square in squares:
            clues_of[square].append(clue)

    room = [len(squares) for squares in squares_of]
    states, steps = {bytes(needs)}, []
    for square in _order(squares_of, clues_of, needs):
        clues = clues_of[square]
        for clue in clues:
            room[clue] -= 1
        moves = []
        for state, mine in product(states, (0, 1)):
            if all(0 <= state[clue] - mine <= room[clue] for clue in clues):
                reached = bytearray(state)
                for clue in clues:
                    reached[clue] -= mine
                moves.append((state, mine, bytes(reached)))
        steps.append((square, moves))
        states = {reached for _, _, reached in moves}

    for _, moves in reversed(steps):
        moves[:] = [move for move in moves if move[2] in states]
        states = {state for state, _, _ in moves}
    return steps


def _order(squares_of, clues_of, needs):
    """The squares of one clue after another: next, the clue that leaves the fewest half met."""
    left = [set(squares) for squares in squares_of]
    started = set()

    def growth(clue):
        touched = {other for square in left[clue] for other in clues_of[square]}
        return sum((other not in started) - (left[other] <= left[clue]) for other in touched)

    # Clues that leave no choice cost nothing, so they go first and start no others.
    for clue, need in enumerate(needs):
        if need in (0, len(squares_of[clue])):
            for square in sorted(left[clue]):
                yield square
                for other in clues_of[square]:
                    left[other].remove(square)

    for first in range(len(left)):
        started = {first} if left[first] else set()
        while started:
            for square in sorted(left[min(started, key=growth)]):
                yield square
                for other in clues_of[square]:
                    left[other].remove(square)
                    started.add(other)
            started = {clue for clue in started if left[clue]}
