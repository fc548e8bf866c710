"""The trees that are one step simpler than a given one."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from judge.model.trees import trimmed

_Tree: TypeAlias = list[int | None]
_Children: TypeAlias = dict[int, tuple[int | None, int | None]]
"""A node is its position in the tree's list."""


def simpler_trees(tree: _Tree) -> Iterator[Callable[[], _Tree]]:
    """Give a function that makes each, the boldest first."""
    nodes = [at for at, value in enumerate(tree) if value is not None]

    def node_at(position: int) -> int | None:
        return position if position < len(tree) and tree[position] is not None else None

    children = {at: (node_at(2 * n + 1), node_at(2 * n + 2)) for n, at in enumerate(nodes)}
    # These let a long path be halved, and not shortened by a node at a time.
    for halvings in range(1, len(nodes).bit_length()):
        yield partial(_written, tree, children, {0: nodes[len(nodes) >> halvings]})
        yield partial(_written, tree, children, {nodes[len(nodes) >> halvings]: None})
    for node in nodes:
        for stand_in in dict.fromkeys((None, *children[node])):
            yield partial(_written, tree, children, {node: stand_in})
    for node in nodes:
        if children[node] != (None, None):
            yield partial(_mirrored, tree, children, node)


def _mirrored(tree: _Tree, children: _Children, node: int) -> _Tree:
    left, right = children[node]
    return _written(tree, children | {node: (right, left)}, {})


def _written(tree: _Tree, children: _Children, stand_ins: dict[int | None, int | None]) -> _Tree:
    """Write the tree with other subtrees, or none, in the places of some."""
    values: _Tree = []
    pending: deque[int | None] = deque([0])
    while pending:
        node = pending.popleft()
        node = stand_ins.get(node, node)
        values.append(None if node is None else tree[node])
        pending += () if node is None else children[node]
    return trimmed(values)
