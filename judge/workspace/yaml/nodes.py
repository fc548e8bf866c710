"""Parse YAML into nodes that know their lines, and whose scalars are still text."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import yaml
from yaml import events

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.workspace.yaml.json_arrays import MARKER, ItemRun, MisplacedRunError, Runs
from judge.workspace.yaml.masking import Mask
from judge.workspace.yaml.syntax import MAX_NESTING, QUOTE_IT, syntax_error, too_deep

MAX_REPEATED_VALUES = 10_000_000
"""Scalars, lists and mappings that a file's aliases may repeat."""
MAX_REPEATED_TEXT = 250_000_000
"""Characters that a file's aliases may repeat."""

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAGS = frozenset(
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LEAST_RUNS = (8, 512)
"""Items in the shortest run, at each attempt. The second passes over a list in a comment, say."""


class Node:
    """A scalar, a list or a mapping, as `value` is text, a list or a dict of nodes."""

    __slots__ = ("data", "key", "line", "style", "value")

    key: "Node"
    """Set for a value in a mapping."""
    data: Any
    """Set for one that comes from a program and not from a file: the value that it gave."""

    def __init__(self, value: Any, line: int, style: str | None = None) -> None:
        self.value = value
        self.line = line
        self.style = style
        """A scalar's quote or block mark. False if it has none."""

    @property
    def is_blank(self) -> bool:
        return self.value == "" and not self.style

    @property
    def is_text(self) -> bool:
        return type(self.value) is str

    @property
    def is_null(self) -> bool:
        return not self.style and self.value in ("", "~", "null", "Null", "NULL")

    @property
    def kind(self) -> str:
        if type(self.value) is str:
            return "empty" if self.is_blank else "a single value"
        return "a list" if type(self.value) is list else "a mapping"


class LongListNode(Node):
    """A list with runs among its items. Asking for its `value` turns them into nodes, slowly."""

    is_blank = is_null = is_text = False
    kind = "a list"

    def __init__(self, parts: list[Node | ItemRun], line: int) -> None:
        self.parts, self.line, self.style = parts, line, None

    @cached_property
    def value(self) -> list[Node]:
        return [node for part in self.parts for node in nodes_of(part)]

    def item(self, index: int) -> Node:
        for part in self.parts:
            if index < (size := len(part.decode()) if isinstance(part, ItemRun) else 1):
                return nodes_of(part)[index]
            index -= size
        raise IndexError(index)


def nodes_of(part: Node | ItemRun) -> list[Node]:
    if not isinstance(part, ItemRun):
        return [part]
    (root,) = _nodes(part.as_yaml, None, Diagnostics(), False, part.line)
    items: list[Node] = root.value
    return items


def parse(text: str, diagnostics: Diagnostics) -> Node:
    """Return a file's root, which is blank if it has none."""
    roots = list(stream(text, diagnostics, split=False))
    return roots[0] if roots else Node("", 1)


def stream(text: str, diagnostics: Diagnostics, split: bool = True) -> Iterator[Node]:
    """Give the root of a file and then, if it is a list, each item as soon as it is whole.

    That root stays empty, so that a long file is never in memory as nodes.
    """
    if control := _CONTROL.search(text):
        raise InputError(
            "the file holds a control character",
            text.count("\n", 0, control.start()) + 1,
            'write it as an escape in double quotes, such as "\\x1b"',
            f", U+{ord(control[0]):04X}",
        )
    given = 0
    for least in _LEAST_RUNS if split else ():
        if not (runs := Runs(text, least)):
            break
        try:
            for node in islice(_nodes(runs.text, runs, diagnostics, split), given, None):
                given += 1
                yield node
            return
        except InputError as error:
            if runs.are_claimed((error.location and error.location.line) or math.inf):
                raise
        except MisplacedRunError:
            pass
    yield from islice(_nodes(text, None, diagnostics, split), given, None)


def _nodes(
    text: str, runs: Runs | None, diagnostics: Diagnostics, split: bool, first_line: int = 1
) -> Iterator[Node]:
    mask = Mask.needed_for(text)
    try:
        parser = _Parser(mask.apply(text) if mask else text)
        yield from _compose(parser, mask, runs, diagnostics, split, first_line)
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error, text) from None
    except InputError:
        raise
    except (ValueError, OverflowError):
        # The pure parser lets these through for an escape beyond Unicode.
        raise InputError("the file is not valid YAML: an escape names no character") from None


def _compose(
    parser: Any,
    mask: Mask | None,
    runs: Runs | None,
    diagnostics: Diagnostics,
    split: bool,
    first_line: int,
) -> Iterator[Node]:
    """Turn events into nodes. It runs for every scalar of every case, so it is one flat loop."""
    next_event = parser.get_event
    anchors = _Anchors()
    above: list[tuple[Node, Node | None, str | None]] = []
    key: Node | None = None
    items: Any = None
    streamed = None
    has_root, has_runs = False, runs is not None
    long_lists: set[Node] = set()
    while True:
        event = next_event()
        kind = type(event)
        if kind is events.ScalarEvent:
            node = Node(event.value, event.start_mark.line + first_line, event.style)
            if has_runs and MARKER in node.value:
                if not runs or node.style or type(items) is not list or items is streamed:
                    raise MisplacedRunError
                items.append(runs.claim(node.value, node.line))
                long_lists.add(above[-1][0])
                continue
            if mask:
                node.value = mask.lift(node.value, node.style == '"', node.line)
            if event.anchor or event.tag:
                _check_tag(event)
                anchors.define(event.anchor, node)
        elif kind is events.SequenceStartEvent or kind is events.MappingStartEvent:
            items = [] if kind is events.SequenceStartEvent else {}
            node = Node(items, event.start_mark.line + first_line)
            if event.tag:
                _check_tag(event)
            if len(above) >= MAX_NESTING:
                raise too_deep(node.line)
            if split and not above and not has_root and type(items) is list:
                streamed = items
                yield node
            above.append((node, key, event.anchor))
            key = None
            continue
        elif kind is events.SequenceEndEvent or kind is events.MappingEndEvent:
            node, key, anchor = above.pop()
            if kind is events.MappingEndEvent and "<<" in items:
                _merge(items)
            elif long_lists and node in long_lists:
                long_lists.remove(node)
                node = LongListNode(items, node.line)
            if anchor:
                anchors.define(anchor, node)
            items = above[-1][0].value if above else None
        elif kind is events.AliasEvent:
            node = anchors.repeat(event.anchor, event.start_mark.line + 1, len(above))
        elif kind is events.StreamEndEvent:
            if runs and not runs.are_claimed(math.inf):
                raise MisplacedRunError
            return
        else:
            continue

        if key is not None:
            node.key = key
            if (first := items.setdefault(key.value, node)) is not node:
                if runs:
                    raise MisplacedRunError  # Or another attempt would report it again.
                help = f"it is also on line {first.key.line}; keep one"
                diagnostics.add(
                    InputError("duplicate key", key.line, help, f" {quoted(key.value)}")
                )
            key = None
        elif type(items) is dict:
            if type(node.value) is not str:
                raise InputError(f"a key is {node.kind}, not a name", node.line, QUOTE_IT)
            key = node
        elif items is not None:
            if items is not streamed:
                items.append(node)
            elif runs and not runs.are_claimed(event.end_mark.line):
                raise MisplacedRunError
            else:
                yield node
        elif not node.is_blank:
            if has_root:
                help = "remove the '---' above it, or move it to a file of its own"
                raise InputError("a second YAML document starts here", node.line, help)
            has_root = True
            if runs and not runs.are_claimed(math.inf):
                raise MisplacedRunError
            if node.value is not streamed:
                yield node


class _Anchors:
    """The nodes that aliases may repeat, and the cost of repeating them."""

    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._costs: dict[int, tuple[object, int, int, int]] = {}
        self._values = self._text = 0

    def define(self, anchor: str | None, node: Node) -> None:
        if anchor:
            self._nodes[anchor] = node

    def repeat(self, anchor: str, line: int, depth: int) -> Node:
        if (node := self._nodes.get(anchor)) is None:
            message = "an alias names no anchor that is complete above it"
            raise InputError(message, line, QUOTE_IT, f": {quoted('*' + anchor)}")
        values, text, height = self._cost(_content(node))
        self._values += values
        self._text += text
        if self._values > MAX_REPEATED_VALUES:
            raise InputError(f"aliases repeat more than {MAX_REPEATED_VALUES:,} values", line)
        if self._text > MAX_REPEATED_TEXT:
            raise InputError(f"aliases repeat more than {MAX_REPEATED_TEXT:,} characters", line)
        if depth + height > MAX_NESTING:
            raise too_deep(line)
        if isinstance(node, LongListNode):
            return LongListNode(node.parts, line)
        return Node(node.value, line, node.style)

    def _cost(self, value: Any) -> tuple[int, int, int]:
        if type(value) is str:
            return 1, len(value), 0
        if type(value) is ItemRun:
            rows = [item for item in value.decode() if type(item) is list]
            scalars = len(value.decode()) + sum(map(len, rows))
            return scalars, value.end - value.start, int(bool(rows))
        if id(value) not in self._costs:
            values, text, height = 1, 0, 0
            for child in value.values() if type(value) is dict else value:
                cost = self._cost(_content(child))
                values, text, height = values + cost[0], text + cost[1], max(height, cost[2])
            if type(value) is dict:
                text += sum(map(len, value))
            # The value is kept too, so that no other object takes its id.
            self._costs[id(value)] = value, values, text, height + 1
        return self._costs[id(value)][1:]


def _content(part: Node | ItemRun) -> Any:
    if isinstance(part, ItemRun):
        return part
    return part.parts if isinstance(part, LongListNode) else part.value


def _merge(mapping: dict[str, Node]) -> None:
    """Replace the key `<<` by the entries that it lends."""
    if mapping["<<"].key.style:
        return
    lent = mapping.pop("<<")
    for source in lent.value if type(lent.value) is list else [lent]:
        if type(source.value) is not dict:
            raise InputError(f"'<<' merges mappings, and this is {source.kind}", source.line)
        for name, node in source.value.items():
            mapping.setdefault(name, node)


def _check_tag(event: Any) -> None:
    if event.tag and event.tag not in _TAGS:
        line = event.start_mark.line + 1
        raise InputError("unsupported YAML tag", line, QUOTE_IT, f" {quoted(event.tag)}")
