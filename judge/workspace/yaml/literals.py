"""Parse the text of a Python literal without executing it.

`ast.literal_eval` caps the digits of an integer, and refuses `inf` and `nan`, which `repr` writes.
"""

import ast
import json
import re
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from judge.files.python_syntax import parse_expression
from judge.model.text import parse_integer
from judge.model.types import MAX_DEPTH, Value
from judge.workspace.yaml.json_arrays import ITEM

_REAL = r"(?:(?:[0-9][0-9_]*+\.?[0-9_]*+|\.[0-9][0-9_]*+)(?:[eE][-+]?[0-9]++)?|inf|nan)"
_QUOTED = "|".join(
    rf"{quote * 3}(?:[^\\{quote}]++|\\.|{quote}(?!{quote * 2}))*+{quote * 3}"
    rf"|{quote}(?:[^\\{quote}\n]++|\\.)*+{quote}"
    for quote in "'\""
)
_TOKEN = rf"""(?xs) \s*+ (?:
      (?P<mark> [][(){{}},:] )
    | (?P<string> (?i:br|rb|[bru])? (?:{_QUOTED}) )
    | (?P<based> [-+]? 0[xXoObB][0-9a-fA-F_]{{1,80000}} )
    | (?P<complex> (?:[-+]?{_REAL}\s*+(?=[-+]))? [-+]?\s*+ {_REAL} [jJ] )
    | (?P<integer> [-+]? [0-9]++(?:_[0-9]++)*+ (?![.eE]) )
    | (?P<float> [-+]? {_REAL} )
    | (?P<name> None | True | False | null | true | false | set\(\) | frozenset\(\) )
    | (?P<end> \Z )
)"""
_RUN = rf"(?: *+{ITEM},){{8,4096}}+"
_Match: TypeAlias = Callable[[str, int], re.Match[str] | None]
_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
_UNLIKE_JSON = re.compile(r'["\\{]')
_JSON = json.JSONDecoder(parse_constant=int)  # `int` refuses NaN and Infinity, as Python does.


class LiteralError(ValueError):
    """An invalid literal. `reason` never quotes the text; `rest` is the text from the error on."""

    def __init__(self, reason: str, rest: str = "") -> None:
        super().__init__(reason)
        self.reason, self.rest = reason, rest


def parse_literal(text: str) -> Value:
    # Most literals are JSON but for their quotes, and `json` decodes several times as fast.
    if not _UNLIKE_JSON.search(text) and text.count("[") <= MAX_DEPTH:
        try:
            return _JSON.decode(text.replace("'", '"'))
        except ValueError:
            pass
    reader = _LiteralReader(text)
    if reader.kind == "end":
        raise LiteralError("it is empty")
    items, has_comma = reader.items("", 0)
    return tuple(items) if has_comma else items[0]


@cache
def _patterns() -> tuple[_Match, _Match]:
    """Compile the token and run patterns on first use, as most workspaces have no literals."""
    return re.compile(_TOKEN).match, re.compile(_RUN).match


class _LiteralReader:
    """A recursive-descent parser for one literal."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._match, self._run = _patterns()
        self._start = self._end = 0
        self.kind = self._token = ""
        self._advance()

    def items(self, closer: str, depth: int) -> tuple[list[Value], bool]:
        """Read values up to `closer`. Return them, and whether a comma followed any of them."""
        items, has_comma = [], False
        while not self._take(closer):
            # The JSON decoder reads a long run of plain items twenty times as fast.
            if has_comma and depth < MAX_DEPTH and (run := self._run(self._text, self._start)):
                items += json.loads(f"[{run[0][:-1]}]")
                self._end = run.end()
                self._advance()
                continue
            items.append(self._value(depth))
            if self._take(","):
                has_comma = True
            elif self._token != closer:
                raise self._error("a comma or a bracket is missing")
        return items, has_comma

    def _value(self, depth: int) -> Value:
        if self.kind not in ("mark", "end"):
            try:
                value = _atom(self.kind, self._token)
            except (ValueError, SyntaxError):
                raise self._error("a number or a string is malformed or too long") from None
            self._advance()
            return value
        if depth >= MAX_DEPTH:
            raise LiteralError(f"it nests more than {MAX_DEPTH} deep")
        if self._take("["):
            return self.items("]", depth + 1)[0]
        if self._take("("):
            items, has_comma = self.items(")", depth + 1)
            return tuple(items) if has_comma or not items else items[0]
        if self._take("{"):
            return self._braces(depth + 1)
        raise self._error("a value is missing")

    def _braces(self, depth: int) -> Value:
        entries: dict[Value, Value] = {}
        is_dict = True
        while not self._take("}"):
            key = _hashable(self._value(depth))
            if not entries:
                is_dict = self._token == ":"
            if is_dict and not self._take(":"):
                raise self._error("a colon is missing")
            if is_dict and key in entries:
                raise self._error("a key is given twice")
            entries[key] = self._value(depth) if is_dict else None
            if not self._take(",") and self._token != "}":
                raise self._error("a comma or a bracket is missing")
        return entries if is_dict else set(entries)

    def _take(self, token: str) -> bool:
        if is_next := self._token == token:
            self._advance()
        return is_next

    def _advance(self) -> None:
        self._start = self._end
        if (match := self._match(self._text, self._start)) is None:
            raise self._error("only plain data is allowed, with its strings in quotes")
        self.kind = match.lastgroup or ""
        self._token, self._end = match[self.kind], match.end()

    def _error(self, reason: str) -> LiteralError:
        return LiteralError(reason, self._text[self._start :].strip())


def _atom(kind: str, token: str) -> Value:
    if kind == "integer":
        return parse_integer(token.replace("_", ""))
    if kind == "float":
        return float(token)
    if kind == "based":
        return int(token, 0)
    if kind == "complex":
        return complex("".join(token.split()))
    if kind == "name":
        return set() if token.endswith("()") else _CONSTANTS[token.lower()]
    if token[0] in "'\"" and token[1] != token[0] and "\\" not in token:
        return token[1:-1]
    return ast.literal_eval(parse_expression(token))


def _hashable(value: Value) -> Value:
    """Make a value usable as a dict key or a set member, by turning its sets into frozensets."""
    if type(value) is set:
        return frozenset(value)
    if type(value) is tuple:
        return tuple(map(_hashable, value))
    if type(value) in (list, dict):
        raise LiteralError("a list or a dict cannot be a key, or be in a set")
    return value
