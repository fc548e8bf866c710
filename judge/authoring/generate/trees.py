"""Arrange values as a binary tree of some shape."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from judge.model.trees import trimmed


class Shape(Enum):
    """The shape of a binary tree. LEFT, RIGHT and ZIGZAG are paths, and SPARSE is mostly paths."""

    RANDOM = auto()
    COMPLETE = auto()
    LEFT = auto()
    RIGHT = auto()
    ZIGZAG = auto()
    SPARSE = auto()


RANDOM_SHAPES = dict.fromkeys(Shape, 1) | {Shape.RANDOM: 6, Shape.SPARSE: 3, Shape.COMPLETE: 2}


def arranged(
    values: Sequence[int], shape: Shape, depth: tuple[int, int], rng: Random
) -> list[int | None]:
    """Return a level-order tree with `values` in order, as close to `shape` as `depth` allows."""
    tree: list[int | None] = []
    pending = deque([(0, len(values), *depth)])
    while pending:
        start, size, least, most = pending.popleft()
        if not size:
            tree.append(None)
            continue
        below = size - 1
        wanted, fullest = _left_size(below, shape, rng), 2 ** min(most - 1, 60) - 1
        # The larger side is the one that reaches the least depth.
        larger = min(max(wanted, below - wanted, least - 1), fullest)
        is_left = 2 * wanted >= below
        left = larger if is_left else below - larger
        tree.append(values[start + left])
        pending.append((start, left, least - 1 if is_left else 0, most - 1))
        pending.append((start + left + 1, below - left, 0 if is_left else least - 1, most - 1))
    return trimmed(tree)


def _left_size(below: int, shape: Shape, rng: Random) -> int:
    match shape:
        case Shape.LEFT:
            return below
        case Shape.RIGHT:
            return 0
        case Shape.COMPLETE:
            half = 2 ** (below + 1).bit_length() // 4
            return min(2 * half - 1, below - half + 1) if below else 0
    is_path = shape is Shape.ZIGZAG or (shape is Shape.SPARSE and rng.random() < 0.6)
    return rng.choice([0, below]) if is_path else rng.randint(0, below)
