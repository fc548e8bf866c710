"""Parse an input that was pasted from a problem statement, or typed as YAML, into case nodes."""

import re
from collections.abc import Iterator, Sequence

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import Param
from judge.model.text import count
from judge.model.types import Tag
from judge.workspace.yaml.nodes import Node, parse

_TEXT = r""""(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\]|\\.)*'"""
_PUNCTUATION = re.compile(rf"{_TEXT}|[\[\](){{}},;\n]", re.DOTALL)
_TEXT_OR_SPACE = re.compile(rf"({_TEXT})|[^\S\n]", re.DOTALL)
_LABEL = re.compile(r"\s*Input\b *:?(?! *=)")
_NAME = re.compile(r"([^\W\d]\w*) *=\s*")
_CALL = re.compile(r"(?:new +|\w+\.)?(\w+) *\((.*)\)", re.DOTALL)
_YAML_BLOCK = re.compile(r"(?:#.*\n\s*)*(?:-|(?!Input:)\w+:)\s")
_CALLS_HELP = "write calls such as 'put(1, 2), get(1)', or a list of names and a list of arguments"


def arguments_node(text: str, params: Sequence[Param]) -> Node:
    """Parse a case's `args` from YAML, from `nums = [2,7], target = 9`, or from `[2,7], 9`.

    Newlines may stand for the commas. An InputError has a line number within `text`.
    """
    pieces = list(_pieces(text))
    if not pieces or _YAML_BLOCK.match(text.lstrip()):
        return _parsed(text, 1)
    if _NAME.match(pieces[0][0]):
        node = _assignments(pieces)
    else:
        values = [_parsed(*piece) for piece in pieces]
        is_args = len(values) == 1 and not values[0].is_text
        node = values[0] if is_args else Node(values, pieces[0][1])
    return with_nulls(node, params)


def calls_node(text: str, constructor: str | None) -> Node:
    """Parse a case from YAML, from `Stack(), push(1)`, or from `["Stack","push"] [[],[1]]`.

    An InputError has a line number within `text`.
    """
    pieces = list(_pieces(text))
    if not pieces:
        raise InputError("there are no calls", 1, _CALLS_HELP)
    if _YAML_BLOCK.match(text.lstrip()) or re.match(r"\{|\[\s*\{", pieces[0][0]):
        node = _parsed(text, 1)
        return _mapping(1, calls=node) if node.kind == "a list" else node
    is_lists = pieces[0][0].startswith("[")
    calls = _from_lists(pieces) if is_lists else [_from_call(*piece) for piece in pieces]
    first = {"args": calls.pop(0)[1]} if calls and calls[0][0].value == constructor else {}
    listed = [_mapping(name.line, call=name, args=args) for name, args in calls]
    return _mapping(pieces[0][1], **first, calls=Node(listed, pieces[0][1]))


def with_nulls(args: Node, params: Sequence[Param]) -> Node:
    """Change each unquoted `None` in `args` to null, except in parameters of string or any type."""
    if type(args.value) is str:
        return args
    is_named = type(args.value) is dict
    nodes = [args.value.get(param.name) for param in params] if is_named else args.value
    pending = [
        node
        for node, param in zip(nodes, params, strict=False)
        if node and not param.type.contains(Tag.ANY) and param.type.innermost.tag is not Tag.STRING
    ]
    while pending:
        node = pending.pop()
        if not node.is_text:
            pending += node.value.values() if type(node.value) is dict else node.value
        elif node.value == "None" and not node.style:
            node.value = "null"
    return args


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """Split text into its top-level values or calls, and yield each with its line number."""
    # Text from a web page often has no-break spaces.
    text = _TEXT_OR_SPACE.sub(lambda match: match[1] or " ", text) + "\n"
    start = label.end() if (label := _LABEL.match(text)) else 0
    depth, line = 0, 1 + text.count("\n", 0, start)
    for match in _PUNCTUATION.finditer(text, start):
        mark, is_last = match[0], match.end() == len(text)
        depth += (mark in "[({") - (mark in "])}")
        if not is_last and (depth > 0 or mark not in "]),;\n}"):
            continue
        whole = text[start : match.end() if mark in "])}" else match.start()]
        piece = whole.strip()
        if not is_last and mark == "\n" and _NAME.fullmatch(piece):
            continue
        if piece:
            yield piece, line + whole.count("\n", 0, whole.index(piece))
        line += text.count("\n", start, match.end())
        start = match.end()


def _assignments(pieces: Sequence[tuple[str, int]]) -> Node:
    entries: dict[str, Node] = {}
    for piece, line in pieces:
        if not (name := _NAME.match(piece)):
            help = "write 'name = value' for each, and put text in double quotes"
            raise InputError("an argument has no name", line, help, f": {quoted(piece)}")
        if name[1] in entries:
            raise InputError(f"{name[1]} is given twice", line, "keep one")
        entries[name[1]] = _parsed(piece[name.end() :], line + name[0].count("\n"))
    return _mapping(pieces[0][1], **entries)


def _from_lists(pieces: Sequence[tuple[str, int]]) -> list[tuple[Node, Node]]:
    lists = [_parsed(*piece) for piece in pieces]
    if [node.kind for node in lists] != ["a list"] * 2:
        raise InputError("the calls are not two lists", pieces[-1][1], _CALLS_HELP)
    names, args = (node.value for node in lists)
    if len(names) != len(args):
        message = f"there are {count(len(names), 'name')} and {count(len(args), 'list')}"
        raise InputError(f"{message} of arguments", lists[1].line, "give one of each for a call")
    return list(zip(names, args, strict=True))


def _from_call(piece: str, line: int) -> tuple[Node, Node]:
    if not (call := _CALL.fullmatch(piece)):
        raise InputError("this is not a call", line, _CALLS_HELP, f": {quoted(piece)}")
    inner = [(text, line + below - 1) for text, below in _pieces(call[2])]
    is_named = inner and _NAME.match(inner[0][0])
    args = _assignments(inner) if is_named else Node([_parsed(*arg) for arg in inner], line)
    return Node(call[1], line), args


def _parsed(text: str, line: int) -> Node:
    diagnostics = Diagnostics()
    try:
        node = parse(text, diagnostics)
        if diagnostics.errors:
            raise diagnostics.errors[0]
    except InputError as error:
        below = (error.location and error.location.line) or 1
        message = error.message.removesuffix(error.detail).replace("the file", "the input")
        raise InputError(message, line + below - 1, error.help, error.detail) from None
    # Shift the nodes' line numbers, as `text` starts on `line` of the whole input.
    pending, seen = [node] if line > 1 else [], set[int]()
    while pending:
        (moved := pending.pop()).line += line - 1
        # An alias shares its anchor's items.
        if not moved.is_text and id(moved.value) not in seen:
            seen.add(id(moved.value))
            pending += moved.value.values() if type(moved.value) is dict else moved.value
    return node


def _mapping(first_line: int, /, **entries: Node) -> Node:
    for name, node in entries.items():
        node.key = Node(name, node.line)
    return Node(entries, first_line)
