"""Parse a LeetCode statement's examples into plain values, before any types are known."""

import re
from dataclasses import dataclass

from judge.importers.text.page import FENCE, Page, prose
from judge.model.diagnostic import InputError, Location, quoted
from judge.model.types import Value
from judge.workspace.yaml.literals import LiteralError, parse_literal
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.pasted import arguments_node

INPUT = re.compile(r"^[-*# \t]*(?:Example ?[0-9]* *: *)?Input *(?::|$|(?=\[))", re.MULTILINE)

_STRING = r'"(?:\\.|[^"\\\n])*"'
_OUTPUT = re.compile(rf"{_STRING}|((?:^[-*# \t]*|\b)Output\b *:?)", re.MULTILINE)
_VALUE_END = re.compile(rf"{_STRING}|[][\n]|\bExplanation\b| \(| //")
_HEADING = re.compile(r"^[# \t]*Example ?[0-9]* *:? *$", re.MULTILINE)
_WORDS = re.compile(r"[^\W\d_]{2,} +[^\s=]|[\u4e00-\u9fff]")
_UNNAMED = "_"
_WORDS_HELP = "Replace the words with the value that they describe, or write the cases by hand."
_HELP = "An example reads `Input: nums = [2,7], target = 9` and then `Output: [0,1]`."


class _ProseError(InputError):
    """An example describes its output in words."""


@dataclass(frozen=True, slots=True)
class RawExample:
    number: int
    location: Location
    names: tuple[str, ...]
    """The argument names that the example gives. Empty unless every argument is named."""
    args: tuple[Value, ...]
    output: Value
    explanation: str = ""
    also_shown: tuple[str, ...] = ()
    """The names of arguments that the output shows after the answer: `2, nums = [1,2,_]`."""


def read_examples(page: Page, start: int, end: int) -> tuple[RawExample, ...]:
    """Parse every example between two offsets of the page, or raise InputError."""
    inputs = list(INPUT.finditer(page.text, start, end))
    if not inputs:
        raise InputError("no example with `Input:` and `Output:` is in the file", help=_HELP)
    headings = [match.start() for match in _HEADING.finditer(page.text, start, end)]
    for heading, until in zip(headings, [*headings[1:], end], strict=False):
        if not any(heading <= match.start() < until for match in inputs):
            raise page.error(heading, "this example has no `Input:`", _HELP)
    edges = [*headings, *(match.start() for match in inputs), end]
    return tuple(
        _read(page, number, label.end(), min(edge for edge in edges if edge > label.start()))
        for number, label in enumerate(inputs, 1)
    )


def _read(page: Page, number: int, start: int, end: int) -> RawExample:
    text = page.text[start:end].replace(FENCE, "   ")
    try:
        if not (label := next((match for match in _OUTPUT.finditer(text) if match[1]), None)):
            raise InputError("it has no `Output:`")
        given = _entries(text[: label.start()])
        rest = text[label.end() :].lstrip()
        output = rest[: _value_end(rest)]
        args = tuple(map(_plain, given.values()))
        expected, also_shown = _read_output(output)
    except InputError as error:
        message = f"example {number} cannot be read: {error.message}"
        raise page.error(
            start, message, _WORDS_HELP if isinstance(error, _ProseError) else _HELP
        ) from None
    names = () if _UNNAMED in given else tuple(given)
    explanation = prose(re.sub(r"^\s*Explanation *:? *", "", rest[len(output) :]))
    return RawExample(number, page.location(start), names, args, expected, explanation, also_shown)


def _read_output(text: str) -> tuple[Value, tuple[str, ...]]:
    """Return an output's value, and the names of the arguments that it shows after that."""
    try:
        answer, *others = _entries(f"{_UNNAMED} = {text.rstrip('. ')}").items()
        return _plain(answer[1]), tuple(name for name, _ in others)
    except InputError as error:
        if _WORDS.search(re.sub(_STRING, "", text)):
            raise _ProseError(f"its output is in words, and not a value: {quoted(text)}") from None
        raise InputError(f"in its output, {error.message}") from None


def _value_end(text: str) -> int:
    """Return the offset where an output value ends: the first newline or remark outside `[]`."""
    depth = 0
    for token in _VALUE_END.finditer(text):
        depth += (token[0] == "[") - (token[0] == "]")
        if depth <= 0 and token[0][0] not in '"]':
            return token.start()
    return len(text)


def _entries(text: str) -> dict[str, Node]:
    """Parse `a = 1, b = 2` into nodes by name. Unnamed values get the keys `_`, `__`, etc."""
    text = text.strip()
    if not re.match(r"\w+ *=", text):
        # The extra `null` stops a lone list from being parsed as the list of all arguments.
        *values, _ = _items(arguments_node(f"{text}\nnull", ()))
        return {_UNNAMED * place: value for place, value in enumerate(values, 1)}
    entries: dict[str, Node] = arguments_node(text, ()).value
    return entries


def _items(node: Node) -> list[Node]:
    if type(node.value) is not list:
        raise InputError("its input is not a list of values")
    return node.value


def _plain(node: Node) -> Value:
    if not node.is_text:
        return [_plain(item) for item in _items(node)]
    if node.style:
        return node.value
    try:
        # Old statements write binary numbers with leading zeros.
        if not re.match("-?0[0-9]", node.value):
            return parse_literal(node.value)
    except LiteralError:
        pass
    raise InputError(f"{quoted(node.value)} is not a number, a bool, null or a string in quotes")
