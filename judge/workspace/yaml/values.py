"""Read a node as a value of its declared type, whatever YAML would have guessed."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Self, TypeAlias

from judge.model.conformance import MisfitError, conform, subscripts
from judge.model.diagnostic import InputError, quoted
from judge.model.text import MAX_DIGITS, parse_integer
from judge.model.types import (
    BIGINT,
    BOOL,
    BOUNDS,
    CHAR,
    DOUBLE,
    INT,
    LONG,
    STRING,
    Tag,
    Type,
    Value,
)
from judge.workspace.yaml.literals import LiteralError, parse_literal
from judge.workspace.yaml.nodes import LongListNode, Node, nodes_of
from judge.workspace.yaml.runs import ItemRun
from judge.workspace.yaml.syntax import QUOTE_IT

_DIGITS = "[0-9]+(?:_[0-9]+)*"
_INTEGER = re.compile(f"[-+]?{_DIGITS}").fullmatch
_DECIMAL = re.compile(
    rf"[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?"
).fullmatch
_SPECIAL = re.compile(r"[-+]?\.?(?:inf|infinity|nan)", re.IGNORECASE | re.ASCII).fullmatch
_BOOLS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_BLANK_HELP = 'write "" for empty text, and put text in quotes if it starts with # or &'
_Read: TypeAlias = Callable[[Node], Value]
_LITERAL_HELP = "write a Python literal inside YAML's quotes, such as \"'text'\" or \"[(1, 'a')]\""


class _Misread(Exception):
    """A part of a value is not of its type. The path to it is filled in on the way out."""

    wanted: Type

    def __init__(self, reason: str = "", help: str = "") -> None:
        self.reason, self.help = reason, help
        self.path: list[int] = []

    def of(self, wanted: Type) -> Self:
        self.wanted = wanted
        return self


def read_value(node: Node, type_: Type, what: str) -> Value:
    """Return the value, or raise an error that calls it `what`."""
    if (read := _reader(type_)) is None:
        return _read_any(node, type_, what)
    try:
        return read(node)
    except _Misread as misread:
        path = tuple(misread.path)
        part = part_of(node, path)
        wanted = misread.wanted
        message = f"{what}{subscripts(path)} must be of type {wanted}"
        if misread.reason:
            detail = f": {quoted(part.value)}"
            raise InputError(
                f"{message}, and {misread.reason}", part.line, misread.help, detail
            ) from None
        if wanted.is_array:
            help = "write a list, such as [a, b], or [] for an empty one"
        elif wanted in (STRING, CHAR):
            help = _BLANK_HELP if part.is_blank else QUOTE_IT
        else:
            help = "give one value, or change the type in the spec"
        raise InputError(f"{message}, and is {part.kind}", part.line, help) from None


def part_of(node: Node, path: tuple[int, ...]) -> Node:
    """Follow indices for as long as they lead into lists."""
    for index in path:
        if isinstance(node, LongListNode):
            node = node.item(index)
        elif type(node.value) is list:
            node = node.value[index]
    return node


@lru_cache(maxsize=256)
def _reader(type_: Type) -> _Read | None:
    """Return None for a type that is read whole, as a Python literal."""

    def combine(node: Type, parts: list[_Read]) -> _Read:
        if node.is_array:
            return partial(_array, node, parts[0])
        return partial(_scalar, node, _SCALARS[node])

    return None if type_.contains(Tag.ANY) else type_.fold(combine)


def _scalar(type_: Type, read_text: Callable[[str], Value], node: Node) -> Value:
    try:
        if type(node) is not Node or type(node.value) is not str or not (node.value or node.style):
            raise _Misread
        return read_text(node.value)
    except _Misread as misread:
        raise misread.of(type_) from None


def _array(type_: Type, read_item: _Read, node: Node) -> Value:
    parts: Any = node.parts if type(node) is LongListNode else node.value
    if type(parts) is not list:
        raise _Misread().of(type_)
    items: list[Value] = []
    try:
        for part in parts:
            if type(part) is not ItemRun:
                items.append(read_item(part))
                continue
            try:
                items += conform(part.decode(), type_)
            except MisfitError:
                # It may yet be right, as an unquoted 7 is for a string.
                for item in nodes_of(part):
                    items.append(read_item(item))
    except _Misread as misread:
        misread.path.insert(0, len(items))
        raise
    return items


def _bigint(text: str) -> int:
    if not _INTEGER(text):
        raise _Misread("is not a whole number", "write it in decimal digits alone, such as -12")
    try:
        return parse_integer(text.replace("_", ""))
    except ValueError:
        raise _Misread(f"has more than {MAX_DIGITS:,} digits") from None


def _bounded(scalar: Type, wider: Type) -> Callable[[str], int]:
    low, high = BOUNDS[scalar]

    def read(text: str) -> int:
        is_short = len(text) < 20 and text.isdigit() and text.isascii()
        if low <= (number := int(text) if is_short else _bigint(text)) <= high:
            return number
        help = f"{scalar} holds {low} to {high}; the type {wider} holds more"
        raise _Misread("is out of its range", help)

    return read


def _double(text: str) -> float:
    if _DECIMAL(text):
        if math.isinf(number := float(text)):
            raise _Misread("is out of its range", "write .inf for infinity")
        return number
    if _SPECIAL(text):
        return float(text.replace(".", ""))
    raise _Misread("is not a number", "write it like 3, 0.5, 1e-9, .inf or nan")


def _bool(text: str) -> bool:
    if (truth := _BOOLS.get(text.lower())) is None:
        raise _Misread("is neither true nor false", "write true or false")
    return truth


def _char(text: str) -> str:
    if len(text) != 1:
        raise _Misread("is not one character", "the type string holds any number of them")
    return text


_SCALARS: dict[Type, Callable[[str], Value]] = {
    INT: _bounded(INT, LONG),
    LONG: _bounded(LONG, BIGINT),
    BIGINT: _bigint,
    DOUBLE: _double,
    BOOL: _bool,
    CHAR: _char,
    STRING: str,
}


def _read_any(node: Node, type_: Type, what: str) -> Value:
    try:
        is_text = type(node) is Node and type(node.value) is str
        text = node.value if is_text else _literal_text(node)
        return conform(parse_literal(text), type_)
    except LiteralError as error:
        detail = f": {quoted(error.rest)}" if error.rest else ""
        message = f"{what} is not a Python literal: {error.reason}"
        raise InputError(message, node.line, _LITERAL_HELP, detail) from None
    except MisfitError as misfit:
        raise InputError(f"{what} is {misfit}", node.line) from None


def _literal_text(node: Node | ItemRun) -> str:
    """Put back together a literal that YAML has taken for a list or a mapping of its own."""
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
        # YAML may have cut this at a comma inside the quotes, so it must stand by itself.
        parse_literal(value)
    return str(value)
