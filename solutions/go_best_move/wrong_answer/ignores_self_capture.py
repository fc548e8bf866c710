"""Mistake: captures as much as it can, even when that fills White's own last liberty."""

from collections import Counter


def find_best_move(board: list[list[str]]) -> list[int]:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    unseen = {stone for stone, colour in stones.items() if colour == "b"}
    captures: Counter[tuple[int, int]] = Counter()
    while unseen:
        group, liberties = [unseen.pop()], set()
        for r, c in group:
            for side in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if side in unseen:
                    unseen.remove(side)
                    group.append(side)
                elif side not in stones:
                    liberties.add(side)
        if len(liberties) == 1:
            captures[liberties.pop()] += len(group)
    moves = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if not cell]
    return list(max(moves, key=captures.__getitem__, default=()))
