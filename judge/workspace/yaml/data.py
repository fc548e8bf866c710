"""Turn Python data into YAML nodes, so that it is read and checked just as a file is."""

from collections.abc import Mapping, Set
from typing import Any

from judge.model.diagnostic import InputError, Location
from judge.model.text import render
from judge.model.types import ANY
from judge.workspace.yaml.emit import inline
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.syntax import MAX_NESTING

_COLLECTIONS: dict[type, Any] = {list: list, tuple: tuple, frozenset: frozenset, Set: set}


class _NonTextNode(Node):
    """A node for None, bytes or a complex number. Unlike YAML's `null`, it is never a string."""

    @property
    def kind(self) -> str:
        return "None" if self.data is None else f"of type {type(self.data).__name__}"


class DataTree:
    """Python data as YAML nodes. A node's `line` is an index into a list of paths in the data."""

    def __init__(self, data: object, name: str) -> None:
        """`name` is what errors call the data. Raise InputError unless it is plain data."""
        self._places = [name]
        self.root = self._node(data, 0, 0)

    def place(self, location: Location | None = None) -> Location:
        """Turn the location of an error in these nodes into a path such as `cases[2]['args']`."""
        if location and location.path not in ("", self._places[0]):
            return location
        return Location(self._places[(location and location.line) or 0])

    def _node(self, data: Any, line: int, depth: int) -> Node:
        """Convert a value to a node. Subclasses and NumPy's values become built-in types."""
        if depth > MAX_NESTING:
            message = f"it nests more than {MAX_NESTING} deep, or holds itself"
            raise InputError(message, self.place())
        if type(data) in (int, float, bool):
            node = Node(inline(data), line)
        elif isinstance(data, str):
            node = Node(data := str.__str__(data), line, '"')
        elif data is None or type(data) in (bytes, complex):
            node = _NonTextNode("null" if data is None else repr(data), line)
        elif hasattr(data, "tolist"):
            return self._node(data.tolist(), line, depth + 1)
        elif isinstance(data, int | float):
            return self._node(int(data) if isinstance(data, int) else float(data), line, depth)
        elif isinstance(data, Mapping):
            entries = [self._entry(key, item, line, depth + 1) for key, item in data.items()]
            node = Node(_by_name(entries), line)
            data = {entry.key.data: entry.data for entry in entries}
        elif base := next((base for base in _COLLECTIONS if isinstance(data, base)), None):
            node = Node([self._node(item, line, depth + 1) for item in data], line)
            data = _COLLECTIONS[base](item.data for item in node.value)
        else:
            message = f"it holds an object of type {type(data).__name__}, which is not plain data"
            raise InputError(message, Location(self._places[line]))
        node.data = data
        return node

    def _entry(self, key: object, item: object, outer: int, depth: int) -> Node:
        key_node = self._node(key, outer, depth)
        key_node.line = line = len(self._places)
        self._places.append(f"{self._places[outer]}[{render(key_node.data, ANY, 60)}]")
        node = self._node(item, line, depth)
        node.key = key_node
        return node


def _by_name(entries: list[Node]) -> dict[str, Node]:
    named: dict[str, Node] = {}
    for entry in entries:
        name = entry.key.value if entry.key.is_text else render(entry.key.data, ANY)
        while name in named:  # The keys 1 and "1" are both kept, for a reader to refuse.
            name += "'"
        named[name] = entry
    return named
