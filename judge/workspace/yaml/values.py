"""Read a node as a value of its declared type, whatever YAML would have guessed."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeAlias

from judge.model.conformance import MisfitError, Steps, conform
from judge.model.diagnostic import InputError, quoted
from judge.model.text import count
from judge.model.trees import orphan_in, trimmed
from judge.model.types import INT, LIST_NODE, TREE_NODE, Tag, Type, Value, array_of, nullable
from judge.workspace.yaml.json_arrays import ItemRun
from judge.workspace.yaml.literals import LiteralError, parse_literal
from judge.workspace.yaml.nodes import LongListNode, Node, nodes_of
from judge.workspace.yaml.scalars import SCALAR_READERS, MisreadError
from judge.workspace.yaml.syntax import QUOTE_IT

_Read: TypeAlias = Callable[[Node], Value]
_VALUES_OF = {LIST_NODE: INT, TREE_NODE: nullable(INT)}
_BLANK_HELP = 'write "" for empty text, and put text in quotes if it starts with # or &'
_NULL_WORDS = ("none", "null", "nil", "nullptr", "undefined", "#")
_LITERAL_HELP = "write a Python literal inside YAML's quotes, such as \"'text'\" or \"[(1, 'a')]\""
_FORMS_HELP = {
    Tag.ARRAY: "write a list, such as [a, b], or [] for an empty one",
    Tag.SET: "write a list, such as [a, b], or [] for an empty set",
    Tag.MAP: "write a mapping, such as {a: 1, b: 2}, or {} for an empty one",
    Tag.TUPLE: "write its parts as a list, such as [a, b]",
    Tag.LIST_NODE: "write its values as a list, such as [1, 2, 3], or [] for an empty one",
    Tag.TREE_NODE: "write its values level by level, such as [1, null, 2], or [] for an empty one",
}


def read_value(node: Node, type_: Type, what: str) -> Value:
    """Read a node as a value of `type_`. An InputError's message calls the value `what`."""
    try:
        return _reader(type_)(node)
    except MisreadError as misread:
        raise _explained(misread, what) from None
    except LiteralError as error:
        detail = f": {quoted(error.rest)}" if error.rest else ""
        message = f"{what} is not a Python literal: {error.reason}"
        raise InputError(message, node.line, _LITERAL_HELP, detail) from None
    except MisfitError as misfit:
        if type_.contains(Tag.MAP):  # The misfit's path would show a hidden case's keys.
            raise InputError(f"{what} is not a {type_}", node.line, "", f": {misfit}") from None
        raise InputError(f"{what} is {misfit}", node.line) from None


def _explained(misread: MisreadError, what: str) -> InputError:
    part, wanted = misread.part, misread.wanted
    path = "".join(f"[{step}]" for step in misread.path)
    message = f"{what}{path} must be of type {wanted}"
    if misread.reason:
        detail = f": {quoted(part.value)}" if type(part) is Node and type(part.value) is str else ""
        return InputError(f"{message}, and {misread.reason}", part.line, misread.help, detail)
    if wanted.tag in (Tag.STRING, Tag.CHAR):
        help = _BLANK_HELP if part.is_blank else QUOTE_IT
    else:
        help = _FORMS_HELP.get(wanted.tag, "give one value, or change the type in the spec")
    return InputError(f"{message}, and is {part.kind}", part.line, help)


def part_of(node: Node, path: Steps) -> Node:
    """Return the node that `path` leads to, or the last one that it reaches."""
    for step in path:
        if isinstance(node, LongListNode):
            node = node.item(step)
        elif type(node.value) is list:
            node = node.value[step]
        elif type(node.value) is dict and str(step) in node.value:
            node = node.value[str(step)]
        else:
            break
    return node


@lru_cache(maxsize=256)
def _reader(type_: Type) -> _Read:
    def combine(inner: Type, parts: list[_Read]) -> _Read:
        if inner.innermost.tag is Tag.ANY:
            return partial(_literal, inner)
        if inner in SCALAR_READERS:
            return partial(_scalar, inner, SCALAR_READERS[inner])
        read = partial(_CONTAINERS[inner.tag], inner, *parts)
        return partial(_literal_or, inner, read) if inner.contains(Tag.ANY) else read

    return type_.fold(combine)


def _scalar(type_: Type, read_text: Callable[[str], Value], node: Node) -> Value:
    try:
        if type(node) is not Node or type(node.value) is not str or not (node.value or node.style):
            raise MisreadError
        return read_text(node.value)
    except MisreadError as misread:
        raise misread.of(type_, node) from None


def _array(type_: Type, read_item: _Read, node: Node) -> Value:
    parts: Any = node.parts if type(node) is LongListNode else node.value
    if type(parts) is not list:
        raise MisreadError().of(type_, node)
    items: list[Value] = []
    try:
        for part in parts:
            if type(part) is not ItemRun:
                items.append(read_item(part))
                continue
            try:
                items += conform(part.decode(), array_of(_VALUES_OF.get(type_) or type_.item))
            except MisfitError:
                # Read as YAML it may still fit: an unquoted 7 is a valid string.
                for item in nodes_of(part):
                    items.append(read_item(item))
    except MisreadError as misread:
        misread.path.insert(0, len(items))
        raise
    return items


def _nullable(type_: Type, read: _Read, node: Node) -> Value:
    try:
        return None if node.is_null else read(node)
    except MisreadError as misread:
        if type(node) is Node and type(node.value) is str and node.value.lower() in _NULL_WORDS:
            misread.help = "write null, without quotes, for no value"
        raise


def _map(type_: Type, read_key: _Read, read: _Read, node: Node) -> Value:
    if type(node) is not Node or type(node.value) is not dict:
        raise MisreadError().of(type_, node)
    entries = {}
    for child in node.value.values():
        try:
            key = read_key(child.key)
        except MisreadError as misread:
            reason = f"has a key that {misread.reason or 'is empty'}"
            raise MisreadError(reason, misread.help).of(type_, child.key) from None
        if key in entries or key != key:
            reason = "has a key twice" if key in entries else "has a key that is NaN"
            raise MisreadError(reason, "remove it").of(type_, child.key)
        try:
            entries[key] = read(child)
        except MisreadError as misread:
            misread.path.insert(0, "...")
            raise
    return entries


def _set(type_: Type, read_member: _Read, node: Node) -> Value:
    if node.kind == "a mapping" and all(child.is_blank for child in node.value.values()):
        node = Node([child.key for child in node.value.values()], node.line)  # As in {1, 2}.
    members = set()
    for index, member in enumerate(_array(type_, read_member, node)):
        if member in members or member != member:
            reason = "has a member twice" if member in members else "has a member that is NaN"
            raise MisreadError(reason, "remove it").of(type_, part_of(node, (index,)))
        members.add(member)
    return members


def _tuple(type_: Type, *readers_and_node: Any) -> Value:
    *readers, node = readers_and_node
    if type(node.value) is not list:
        raise MisreadError().of(type_, node)
    if len(node.value) != len(readers):
        help = f"write a list of {count(len(readers), 'value')}"
        raise MisreadError(f"has {count(len(node.value), 'part')}", help).of(type_, node)
    parts: list[Value] = []
    try:
        for read, child in zip(readers, node.value, strict=True):
            parts.append(read(child))
    except MisreadError as misread:
        misread.path.insert(0, len(parts))
        raise
    return tuple(parts)


def _linked(type_: Type, node: Node) -> Value:
    if node.is_null and not node.is_blank:
        return []
    return _array(type_, _reader(_VALUES_OF[type_]), node)


def _tree(type_: Type, node: Node) -> Value:
    values = _linked(type_, node)
    if (index := orphan_in(values)) is not None:
        help = "go level by level, and give children, or nulls, only for nodes that are there"
        reason = f"its node at [{index}] has no parent"
        raise MisreadError(reason, help).of(type_, part_of(node, (index,)))
    return trimmed(values)


_CONTAINERS: dict[Tag, Callable[..., Value]] = {
    Tag.ARRAY: _array,
    Tag.NULLABLE: _nullable,
    Tag.MAP: _map,
    Tag.SET: _set,
    Tag.TUPLE: _tuple,
    Tag.LIST_NODE: _linked,
    Tag.TREE_NODE: _tree,
}


def _literal(type_: Type, node: Node) -> Value:
    if hasattr(node, "data"):  # The value came from Python, so a string needs no parsing.
        return conform(node.data, type_)
    is_text = type(node) is Node and type(node.value) is str
    return conform(parse_literal(node.value if is_text else _literal_text(node)), type_)


def _literal_or(type_: Type, read: _Read, node: Node) -> Value:
    """Read a type that contains `any`: a scalar as one Python literal, and the rest with `read`."""
    is_text = type(node) is Node and type(node.value) is str and not node.is_null
    return _literal(type_, node) if is_text else read(node)


def _literal_text(node: Node | ItemRun) -> str:
    """Rebuild the text of a Python literal that YAML has parsed as a list or a mapping."""
    if isinstance(node, ItemRun):
        return node.as_json
    value: Any = node.parts if isinstance(node, LongListNode) else node.value
    if type(value) is list:
        return f"[{', '.join(map(_literal_text, value))}]"
    if type(value) is dict:
        entries = (
            _literal_text(item.key) + ("" if item.is_blank else f": {_literal_text(item)}")
            for item in value.values()
        )
        return f"{{{', '.join(entries)}}}"
    if node.style == "'" and "\\" in value:
        raise LiteralError("YAML and Python differ on a backslash in single quotes", value)
    if node.style:
        return repr(value)
    if not value or "'" in value or '"' in value:
        # YAML may have cut this at a comma inside the quotes, so check that it parses alone.
        parse_literal(value)
    return str(value)
