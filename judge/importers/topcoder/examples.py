"""Parse the examples of a TopCoder statement.

An example is a number, a value per parameter, `Returns:` and a value, in any layout. The text
between two examples is the first one's explanation. That text is also searched for an example that
failed to parse, so that none is lost silently.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.importers.text.page import BREAK, FENCE, LOST, Page, prose
from judge.model.conformance import MisfitError, conform
from judge.model.diagnostic import InputError
from judge.model.kinds import Function
from judge.model.text import shorten
from judge.model.types import BOOL, CHAR, DOUBLE, INTEGERS, STRING, Type, Value

_NUMBER = re.compile(
    r"(?<!\S)(?:(?:Example|Test(?: case)?) ?#?(?P<named>[0-9]{1,3})[).:]?(?!\S)"
    r"|(?P<plain>[0-9]{1,3})(?:\)|\.(?!\S)))"
)
_INPUT = re.compile(r"[Ii]nput\b:?")
_RETURNS = re.compile(r"(?:[Oo]utput\b:?\s*)?Returns\b *:?|[Oo]utput\b:?")
_LABEL = re.compile(r"\A[ \n]*+(?:Reason|note) *\n")
_STRAY_RETURNS = re.compile(
    r"""\bReturns\s*:(?:\s*[-+.0-9"'{\[\u201c]|\s*$)|^[ \t]*Output[ \t]*$""", re.MULTILINE
)
_DATA = re.compile(r"""[-+.]?[0-9]|["'{\[]|[Ii]nput\b|\Z""")
# A remark after an answer on the same line, which cannot be a continuation of the answer.
_REMARK = re.compile(r'\s+(?=[A-Za-z(]|[0-9]+\))(?:[^"]|"[^"]*")*+')
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_HELP = "Mend the example in the file, or save the statement again as HTML."

_GAP = re.compile(r"(?:\s|```\w*+)*+")
"""Matches what may separate two values: whitespace and code fences."""
_END = r"(?![\w'\"]|[.+-]\w)"
_INTEGER = re.compile(rf"([-+]?[0-9]{{1,30}})[lL]{{0,2}}{_END}")
_DOUBLE = re.compile(
    rf"[-+]?(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+|Infinity|NaN){_END}"
)
_BOOL = re.compile(rf"(?:true|false){_END}", re.IGNORECASE)
_QUOTED = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\\n])*+)\1""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_ESCAPES = {"\\": "\\", '"': '"', "'": "'", "n": "\n", "t": "\t", "r": "\r"}
_BRACKETS = {"{": "}", "[": "]", "(": ")"}


@dataclass(frozen=True, slots=True)
class Example:
    number: int
    args: tuple[Value, ...]
    expected: Value
    offset: int
    end: int
    """The offset in the page just after the example's answer."""
    explanation: str = ""


@dataclass(frozen=True, slots=True)
class _Gap:
    """The text before, between or after the examples that were read."""

    start: int
    end: int
    due: int
    """The number that the next example should have."""
    next: int | None
    """The number that the next parsed example has, or None after the last one."""


def read_examples(page: Page, start: int, end: int, function: Function) -> list[Example]:
    """Read every example between two offsets, or raise InputError."""
    text = page.text[:end]
    examples = list(_scan(text, start, function))
    ends = [start, *(example.end for example in examples)]
    starts = [*(example.offset for example in examples), end]
    numbers = [example.number for example in examples]
    dues = [0, *(number + 1 for number in numbers)]
    for gap in zip(ends, starts, dues, [*numbers, None], strict=True):
        _check_gap(page, _Gap(*gap), function)
    for before, after in pairwise(examples):
        if after.number <= before.number:
            message = f"example {after.number} comes after example {before.number}"
            raise page.error(after.offset, message, _HELP)
    # The gettc downloader numbers examples from 1; TopCoder and its statements start at 0.
    base = int(bool(examples) and text.startswith("Example 1\n", examples[0].offset))
    return [
        replace(example, number=example.number - base, explanation=_explanation(text, example, to))
        for example, to in zip(examples, starts[1:], strict=True)
    ]


def _scan(text: str, offset: int, function: Function) -> Iterator[Example]:
    while number := _NUMBER.search(text, offset):
        try:
            example = _read(text, number, function)
        except _ValueSyntaxError:
            offset = number.end()
        else:
            offset = example.end
            yield example


def _number(match: re.Match[str]) -> int:
    return int(match["named"] or match["plain"])


def _read(text: str, number: re.Match[str], function: Function) -> Example:
    scanner = Scanner(text, number.end())
    scanner.take(_INPUT)
    args: list[Value] = []
    for param in function.params:
        if args:
            # A comma with a digit close on each side could be part of one number.
            scanner.take(r"(?<![0-9]),|,(?![0-9]{3})")
        scanner.take(rf"{param.name}\b *[=:]?")
        args.append(scanner.value(param.type))
    if not scanner.take(_RETURNS):
        raise scanner.unexpected("`Returns:`")
    expected = scanner.value(function.returns)
    rest = text[scanner.offset : text.find("\n", scanner.offset)]
    # Where an editor has refilled the lines, anything may follow the answer.
    is_refilled = "\n" not in text[number.start() : scanner.offset]
    if rest.strip() and not (rest[0].isspace() if is_refilled else _REMARK.fullmatch(rest)):
        raise scanner.unexpected("the end of the line")
    return Example(_number(number), tuple(args), expected, number.start(), scanner.offset)


def _check_gap(page: Page, gap: _Gap, function: Function) -> None:
    """Raise InputError if the text between examples holds an example that failed to parse."""
    text = page.text[: gap.end]
    answers = list(_STRAY_RETURNS.finditer(text, gap.start))
    # If the next example has the due number, any number in this gap is part of an explanation.
    if gap.next != gap.due:
        for number in _NUMBER.finditer(text, gap.start):
            is_answered = bool(answers) and answers[-1].start() > number.end()
            if _heads_example(text, number, gap, is_answered):
                raise _parse_error(page, number, function)
    for answer in answers:
        in_code = BREAK in text[gap.start : answer.start()]
        if not in_code and ((gap.next is None and not gap.due) or _starts_line(text, answer)):
            raise page.error(answer.start(), "this answer belongs to no numbered example", _HELP)


def _heads_example(text: str, number: re.Match[str], gap: _Gap, is_answered: bool) -> bool:
    """Whether a number in a gap seems to start an example, rather than a list item."""
    is_alone = _starts_line(text, number) and bool(_LINE_END.match(text, number.end()))
    heads_data = bool(Scanner(text, number.end()).take(_DATA))
    is_due = _number(number) == gap.due or (_number(number), gap.due) == (1, 0)
    if is_answered:
        return (is_due and (is_alone or heads_data)) or (is_alone and heads_data)
    return is_due and is_alone and heads_data and not number[0].endswith(".")


def _starts_line(text: str, match: re.Match[str]) -> bool:
    return not text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip()


def _parse_error(page: Page, number: re.Match[str], function: Function) -> InputError:
    offset, reason = number.start(), "it runs into the next statement"
    try:
        _read(page.text, number, function)
    except _ValueSyntaxError as error:
        offset, reason = error.offset, str(error)
    return page.error(offset, f"example {_number(number)} cannot be read: {reason}", _HELP)


def _explanation(text: str, example: Example, end: int) -> str:
    rest = text[example.end : end]
    if text.count(FENCE, example.offset, example.end) % 2:
        rest = rest.replace(FENCE, "", 1)
    # A page may be preformatted as a whole, and close after its last example.
    if rest.count(FENCE) % 2:
        rest = rest.rstrip().removesuffix(FENCE)
    return prose(_LABEL.sub("", rest))


class _ValueSyntaxError(ValueError):
    def __init__(self, offset: int, reason: str) -> None:
        super().__init__(reason)
        self.offset = offset


class Scanner:
    """Parses typed values from `text`, advancing `offset` past each one."""

    def __init__(self, text: str, offset: int) -> None:
        self.text, self.offset = text, offset

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """Consume `pattern` if it comes next after whitespace or fences, and return the match."""
        match = re.compile(pattern).match(self.text, self._after_gap())
        if match:
            self.offset = match.end()
        return match

    def value(self, type_: Type) -> Value:
        start = self._after_gap()
        data = self._array(type_) if type_.is_array else self._scalar(type_)
        try:
            return conform(data, type_)
        except MisfitError as misfit:
            raise _ValueSyntaxError(start, f"found {misfit}") from None

    def unexpected(self, wanted: str) -> _ValueSyntaxError:
        start = self._after_gap()
        ahead = self.text[start : start + 80].partition("\n")[0].strip()
        shown = f"`{shorten(ahead, 40)}`" if ahead else "the end of the text"
        return _ValueSyntaxError(start, f"found {shown}, where {wanted} is expected")

    def _after_gap(self) -> int:
        gap = _GAP.match(self.text, self.offset)
        return gap.end() if gap else self.offset

    def _array(self, type_: Type) -> list[Value]:
        if not (opener := self.take(r"[{\[(]")):
            raise self.unexpected(str(type_))
        closer = _BRACKETS[opener[0]]
        items = []
        while not self.take(re.escape(closer)):
            items.append(self.value(type_.item))
            if not self.take(",") and not self.text.startswith(closer, self._after_gap()):
                raise self.unexpected(f"a comma or `{closer}`")
        return items

    def _scalar(self, type_: Type) -> Value:
        if type_.innermost in INTEGERS and (token := self.take(_INTEGER)):
            return int(token[1])
        if type_.innermost == DOUBLE and (token := self.take(_DOUBLE)):
            return float(token[0])
        if type_.innermost == BOOL and (token := self.take(_BOOL)):
            return token[0].lower() == "true"
        if type_.innermost in (STRING, CHAR):
            if token := self.take(_QUOTED):
                return _unescape(token[2], token.start())
            if token := self.take("[\"']"):
                raise _ValueSyntaxError(
                    token.start(), "a string does not end on the line where it starts"
                )
        raise self.unexpected(str(type_))


def _unescape(body: str, offset: int) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1:
            return chr(int(escape[1][1:], 16))
        if escape[1] not in _ESCAPES:
            raise _ValueSyntaxError(offset, f"a string has the unknown escape `{escape[0]}`")
        return _ESCAPES[escape[1]]

    if LOST in body or "\ufffd" in body:
        raise _ValueSyntaxError(offset, "a string may have lost characters when the file was saved")
    return _ESCAPE.sub(meaning, body)
