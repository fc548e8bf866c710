"""Build linked lists and trees for a call's arguments, and flatten those in its answer to lists.

A shape says where a type's nodes are: a tag and the shapes of its parts, or None if it has none.
"""

from judge.languages.python.encoding import UnfitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Shape = tuple[str, tuple[Any, ...]] | None

_MAX_REPEATS = 100_000
_CONTAINERS = {"array": (list, tuple), "tuple": (list, tuple), "map": (dict,)}


class ListNode:
    def __init__(self, val: "Any" = 0, next: "Any" = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


class TreeNode:
    def __init__(self, val: "Any" = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


PREDEFINED = {"ListNode": ListNode, "TreeNode": TreeNode}


def built(value: "Any", shape: "Shape", namespace: "dict[str, Any]") -> "Any":
    """Turn an argument's lists into nodes, using the solution's own node classes if it has any."""

    def build(values: "list[Any]", tag: str) -> "Any":
        kind = namespace.get(tag) or PREDEFINED[tag]
        return (_build_list if tag == "ListNode" else _build_tree)(values, kind) if values else None

    return _convert(value, shape, build)


def flattened(value: "Any", shape: "Shape", remarks: list[str]) -> "Any":
    def flatten(node: "Any", tag: str) -> "Any":
        return _flatten_list(node) if tag == "ListNode" else _flatten_tree(node, remarks)

    return _convert(value, shape, flatten)


def _convert(value: "Any", shape: "Shape", convert: "Callable[[Any, str], Any]") -> "Any":
    """Apply `convert` to each linked list or tree in `value`, leaving ill-typed parts alone."""
    if shape is None:
        return value
    tag, parts = shape
    if not parts:
        return convert(value, tag)
    if tag == "nullable":
        return None if value is None else _convert(value, parts[0], convert)
    if not isinstance(value, _CONTAINERS[tag]) or (tag == "tuple" and len(value) != len(parts)):
        return value
    if isinstance(value, dict):
        return {key: _convert(item, parts[1], convert) for key, item in value.items()}
    if tag == "tuple":
        return tuple(_convert(item, sub, convert) for item, sub in zip(value, parts, strict=True))
    return [_convert(item, parts[0], convert) for item in value]


def _new_nodes(values: "list[Any]", kind: "Any", links: int) -> "list[Any]":
    """Make a node per value, trying `kind(value)`, then with None for each link, then `kind()`."""
    for extra in ((), (None,) * links):
        try:
            return [None if value is None else kind(value, *extra) for value in values]
        except TypeError:
            pass
    return [None if value is None else kind() for value in values]


def _build_list(values: "list[int]", kind: "Any") -> "Any":
    nodes = _new_nodes(values, kind, 1)
    for node, value, following in zip(nodes, values, [*nodes[1:], None], strict=True):
        node.val, node.next = value, following
    return nodes[0]


def _build_tree(values: "list[int | None]", kind: "Any") -> "Any":
    nodes = _new_nodes(values, kind, 2)
    children = iter(nodes[1:])
    for node, value in zip(nodes, values, strict=True):
        if node is not None:
            node.val, node.left, node.right = value, next(children, None), next(children, None)
    return nodes[0]


def _flatten_list(node: "Any") -> "list[Any]":
    values: list[Any] = []
    # Holding each node keeps its id from being reused.
    seen: dict[int, tuple[int, object]] = {}
    while node is not None:
        if (first := seen.setdefault(id(node), (len(values), node))[0]) != len(values):
            where = f"node {len(values)} leads back to node {first + 1}"
            raise UnfitError(f"the answer has a list with a cycle: {where}")
        _require(node, "ListNode", "val", "next")
        values.append(node.val)
        node = node.next
    return values


def _flatten_tree(root: "Any", remarks: list[str]) -> "list[Any]":
    """Return a tree's values in level order. A shared node is repeated, as on LeetCode."""
    values: list[Any] = []
    seen: dict[int, object] = {}
    level, depth, visits = [root], 0, 0
    while level:
        below: list[Any] = []
        for node in level:
            if node is None:
                values.append(None)
                continue
            _require(node, "TreeNode", "val", "left", "right")
            if node.val is None:
                raise UnfitError("the answer has a node whose val is None, where int is expected")
            seen[id(node)] = node
            visits += 1
            values.append(node.val)
            below += node.left, node.right
        level, depth = below, depth + 1
        if level and depth > len(seen):
            raise UnfitError("the answer has a tree with a cycle")
        if visits - len(seen) > _MAX_REPEATS:
            raise UnfitError(
                "the answer has a tree with a cycle, or one that shares nodes over 100,000 times"
            )
    if visits > len(seen):
        remarks.append("the answer has a tree that shares nodes")
    while values and values[-1] is None:
        values.pop()
    return values


def _require(node: object, wanted: str, *fields: str) -> None:
    for field in fields:
        if not hasattr(node, field):
            name = type(node).__name__
            actual = f"a {name} with no {field}" if name == wanted else name
            raise UnfitError(f"the answer has {actual}, where {wanted} is expected")
