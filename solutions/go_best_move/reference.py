"""Finds every group once, then prices each move from the groups beside it: O(rows x columns)."""

from dataclasses import dataclass, field

Cell = tuple[int, int]


@dataclass(eq=False)
class Group:
    colour: str
    size: int = 0
    # Empty cells beside the group, and places off the board, which no move can fill.
    liberties: set[Cell] = field(default_factory=set)


def find_best_move(board: list[list[str]]) -> list[int]:
    groups = find_groups(board)
    moves = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if not cell]
    return list(max(moves, key=lambda move: gain(move, groups), default=()))


def sides(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


def find_groups(board: list[list[str]]) -> dict[Cell, Group]:
    """The group of each stone."""
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    groups: dict[Cell, Group] = {}
    for start, colour in stones.items():
        if start in groups:
            continue
        group = groups[start] = Group(colour)
        pending = [start]
        while pending:
            group.size += 1
            for side in sides(pending.pop()):
                if side not in stones:
                    group.liberties.add(side)
                elif stones[side] == colour and side not in groups:
                    groups[side] = group
                    pending.append(side)
    return groups


def gain(move: Cell, groups: dict[Cell, Group]) -> int:
    """How much a white stone at `move` adds to White's lead."""
    beside = {groups[side] for side in sides(move) if side in groups}
    white = [group for group in beside if group.colour == "w"]
    black = [group for group in beside if group.colour == "b"]
    captured = sum(group.size for group in black if len(group.liberties) == 1)
    has_own_liberty = any(side not in groups for side in sides(move))
    if has_own_liberty or any(len(group.liberties) > 1 for group in white):
        return captured + 1
    return captured - sum(group.size for group in white)
