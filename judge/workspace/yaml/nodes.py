"""Parse YAML into nodes with line numbers. Scalars stay text until their type is known."""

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
"""The most scalars, lists and mappings that a file's aliases may repeat in all."""
MAX_REPEATED_TEXT = 250_000_000
"""The most characters that a file's aliases may repeat in all."""

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAGS = frozenset(
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LEAST_RUNS = (8, 512)
"""The shortest `ItemRun` of each parse attempt. The retry skips, say, a short list in a comment."""


class Node:
    """A YAML scalar, list or mapping: `value` is a string, a list of nodes or a dict of nodes."""

    __slots__ = ("data", "key", "line", "style", "value")

    key: "Node"
    """The node of the key that this value stands under. Set only inside a mapping."""
    data: Any
    """The Python value that the node was made from. Not set for a node parsed from a file."""

    def __init__(self, value: Any, line: int, style: str | None = None) -> None:
        self.value = value
        self.line = line
        self.style = style
        """A scalar's quote character or block indicator. It is falsy for a plain scalar."""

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
    """A list with some items still unparsed, as `ItemRun`s. Reading `value` parses them, slowly."""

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
    """Return the root node of a YAML text, or a blank node if the text is empty."""
    roots = list(stream(text, diagnostics, split=False))
    return roots[0] if roots else Node("", 1)


def stream(text: str, diagnostics: Diagnostics, split: bool = True) -> Iterator[Node]:
    """Yield the root node and then, if it is a list and `split` is set, each item once parsed.

    Such a root stays empty, so that a long file is never all in memory as nodes.
    """
    if control := _CONTROL.search(text):
        raise InputError(
            "the file holds a control character",
            text.count("\n", 0, control.start()) + 1,
            'write it as an escape in double quotes, such as "\\x1b"',
            f", U+{ord(control[0]):04X}",
        )
    yielded = 0
    for least in _LEAST_RUNS if split else ():
        if not (runs := Runs(text, least)):
            break
        try:
            for node in islice(_nodes(runs.text, runs, diagnostics, split), yielded, None):
                yielded += 1
                yield node
            return
        except InputError as error:
            if runs.are_claimed((error.location and error.location.line) or math.inf):
                raise
        except MisplacedRunError:
            pass
    yield from islice(_nodes(text, None, diagnostics, split), yielded, None)


def _nodes(
    text: str, runs: Runs | None, diagnostics: Diagnostics, split: bool, first_line: int = 1
) -> Iterator[Node]:
    mask = Mask.needed_for(text)
    try:
        parser = _Parser(mask.apply(text) if mask else text)
        yield from _Composer(parser, mask, runs, diagnostics, first_line).roots(split)
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error, text) from None
    except InputError:
        raise
    except (ValueError, OverflowError):
        # PyYAML's pure-Python parser raises these for an escape beyond U+10FFFF.
        raise InputError("the file is not valid YAML: an escape names no character") from None


class _Composer:
    """Builds nodes from a YAML parser's events. `_node` runs for every scalar of every case."""

    def __init__(
        self, parser: Any, mask: Mask | None, runs: Runs | None, diagnostics: Diagnostics, line: int
    ) -> None:
        self._next_event, self._diagnostics = parser.get_event, diagnostics
        self._mask, self._runs, self._first_line = mask, runs, line
        self._anchors = _Anchors()

    def roots(self, split: bool) -> Iterator[Node]:
        """Yield the one document's root. With `split`, a list comes empty, and then its items."""
        has_root = False
        while type(event := self._next_event()) is not events.StreamEndEvent:
            if not isinstance(event, events.NodeEvent):
                continue
            if split and not has_root and type(event) is events.SequenceStartEvent:
                yield from self._streamed_list(event)
                has_root = True
            elif not (root := self._node(event, 0)).is_blank:
                if has_root:
                    help = "remove the '---' above it, or move it to a file of its own"
                    raise InputError("a second YAML document starts here", root.line, help)
                has_root = True
                self._require_claimed(math.inf)
                yield root
        self._require_claimed(math.inf)

    def _streamed_list(self, start: Any) -> Iterator[Node]:
        _check_tag(start)
        yield (root := Node([], start.start_mark.line + self._first_line))
        while type(event := self._next_event()) is not events.SequenceEndEvent:
            self._last_event = event  # `_list` and `_mapping` replace it with their end event.
            item = self._node(event, 1)
            self._require_claimed(self._last_event.end_mark.line)
            yield item
        self._anchors.define(start.anchor, root)
        self._require_claimed(math.inf)

    def _node(self, event: Any, depth: int) -> Node:
        """Build the node that starts with `event`, inside `depth` lists and mappings."""
        kind, line = type(event), event.start_mark.line + self._first_line
        if kind is events.ScalarEvent:
            node = Node(event.value, line, event.style)
            if self._runs is not None and MARKER in node.value:
                raise MisplacedRunError
            if self._mask:
                node.value = self._mask.lift(node.value, node.style == '"', line)
            if event.tag:
                _check_tag(event)
        elif kind is events.AliasEvent:
            return self._anchors.repeat(event.anchor, event.start_mark.line + 1, depth)
        else:
            if event.tag:
                _check_tag(event)
            if (depth := depth + 1) > MAX_NESTING:
                raise too_deep(line)
            is_list = kind is events.SequenceStartEvent
            node = self._list(line, depth) if is_list else self._mapping(line, depth)
        if event.anchor:
            self._anchors.define(event.anchor, node)
        return node

    def _list(self, line: int, depth: int) -> Node:
        parts: list[Node | ItemRun] = []
        next_event, runs, has_run = self._next_event, self._runs, False
        while (kind := type(event := next_event())) is not events.SequenceEndEvent:
            if kind is events.ScalarEvent and MARKER in event.value and runs and not event.style:
                parts.append(runs.claim(event.value, event.start_mark.line + self._first_line))
                has_run = True
            else:
                parts.append(self._node(event, depth))
        self._last_event = event
        return LongListNode(parts, line) if has_run else Node(parts, line)

    def _mapping(self, line: int, depth: int) -> Node:
        entries: dict[str, Node] = {}
        next_event = self._next_event
        while type(event := next_event()) is not events.MappingEndEvent:
            if type((key := self._node(event, depth)).value) is not str:
                raise InputError(f"a key is {key.kind}, not a name", key.line, QUOTE_IT)
            node = self._node(next_event(), depth)
            node.key = key
            if (first := entries.setdefault(key.value, node)) is not node:
                self._report_duplicate(key, first.key)
        if "<<" in entries:
            _merge(entries)
        self._last_event = event
        return Node(entries, line)

    def _report_duplicate(self, key: Node, first: Node) -> None:
        if self._runs:
            raise MisplacedRunError  # Only the last parse attempt reports it, so it is shown once.
        help = f"it is also on line {first.line}; keep one"
        self._diagnostics.add(InputError("duplicate key", key.line, help, f" {quoted(key.value)}"))

    def _require_claimed(self, last_line: float) -> None:
        if self._runs is not None and not self._runs.are_claimed(last_line):
            raise MisplacedRunError


class _Anchors:
    """A file's anchored nodes. It limits how much aliases may repeat them."""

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
        """Return how many values and characters a node's content holds, and how deep it nests."""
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
    """Replace an unquoted `<<` key by the entries of the mappings that it names."""
    if mapping["<<"].key.style:
        return
    merged = mapping.pop("<<")
    for source in merged.value if type(merged.value) is list else [merged]:
        if type(source.value) is not dict:
            raise InputError(f"'<<' merges mappings, and this is {source.kind}", source.line)
        for name, node in source.value.items():
            mapping.setdefault(name, node)


def _check_tag(event: Any) -> None:
    if event.tag and event.tag not in _TAGS:
        line = event.start_mark.line + 1
        raise InputError("unsupported YAML tag", line, QUOTE_IT, f" {quoted(event.tag)}")
