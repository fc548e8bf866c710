"""A statement's examples.

An example is whatever reads as a number, a value per parameter, `Returns:` and a value, however
it is laid out. The text between two of them is the first one's explanation, and is searched for
signs of an example that failed to read, so that none is lost.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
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
# What may follow an answer on its line, with no sign of being more of that answer.
_REMARK = re.compile(r'\s+(?=[A-Za-z(]|[0-9]+\))(?:[^"]|"[^"]*")*+')
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_HELP = "Mend the example in the file, or save the statement again as HTML."

_GAP = re.compile(r"(?:\s|```\w*+)*+")
"""What may stand between values."""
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
    explanation: str
    offset: int


@dataclass(frozen=True, slots=True)
class _Found:
    number: int
    start: int
    end: int
    args: tuple[Value, ...]
    expected: Value


@dataclass(frozen=True, slots=True)
class _Gap:
    """The text before, between or after the examples that were read."""

    start: int
    end: int
    due: int
    """The number that should come next."""
    next: int | None
    """The number that does."""


def read_examples(page: Page, start: int, end: int, function: Function) -> list[Example]:
    """Read every example between two offsets, or raise InputError."""
    text = page.text[:end]
    found = list(_scan(text, start, function))
    ends = [start, *(example.end for example in found)]
    starts = [*(example.start for example in found), end]
    numbers = [example.number for example in found]
    dues = [0, *(number + 1 for number in numbers)]
    for gap in zip(ends, starts, dues, [*numbers, None], strict=True):
        _check_gap(page, _Gap(*gap), function)
    for before, after in pairwise(found):
        if after.number <= before.number:
            message = f"example {after.number} comes after example {before.number}"
            raise page.error(after.start, message, _HELP)
    # gettc counts from 1, where the site and the statement's own words count from 0.
    base = int(bool(found) and text.startswith("Example 1\n", found[0].start))
    return [
        Example(
            one.number - base,
            one.args,
            one.expected,
            _explanation(text, one, until),
            one.start,
        )
        for one, until in zip(found, starts[1:], strict=True)
    ]


def _scan(text: str, offset: int, function: Function) -> Iterator[_Found]:
    while number := _NUMBER.search(text, offset):
        try:
            example = _read(text, number, function)
        except _ValueSyntaxError:
            offset = number.end()
        else:
            offset = example.end
            yield example


def _number(found: re.Match[str]) -> int:
    return int(found["named"] or found["plain"])


def _read(text: str, number: re.Match[str], function: Function) -> _Found:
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
    return _Found(_number(number), number.start(), scanner.offset, tuple(args), expected)


def _check_gap(page: Page, gap: _Gap, function: Function) -> None:
    """Raise InputError if a gap holds what is left of an example."""
    text = page.text[: gap.end]
    answers = list(_STRAY_RETURNS.finditer(text, gap.start))
    # An explanation may count things too, but it cannot have taken a number that comes after it.
    if gap.next != gap.due:
        for number in _NUMBER.finditer(text, gap.start):
            if _is_suspect(text, number, gap, bool(answers) and answers[-1].start() > number.end()):
                raise _explain(page, number, function)
    for answer in answers:
        in_code = BREAK in text[gap.start : answer.start()]
        if not in_code and ((gap.next is None and not gap.due) or _starts_line(text, answer)):
            raise page.error(answer.start(), "this answer belongs to no numbered example", _HELP)


def _is_suspect(text: str, number: re.Match[str], gap: _Gap, is_answered: bool) -> bool:
    """Whether a number heads an example, and not an item of a list."""
    is_alone = _starts_line(text, number) and bool(_LINE_END.match(text, number.end()))
    heads_data = bool(Scanner(text, number.end()).take(_DATA))
    is_due = _number(number) == gap.due or (_number(number), gap.due) == (1, 0)
    if is_answered:
        return (is_due and (is_alone or heads_data)) or (is_alone and heads_data)
    return is_due and is_alone and heads_data and not number[0].endswith(".")


def _starts_line(text: str, found: re.Match[str]) -> bool:
    return not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()


def _explain(page: Page, number: re.Match[str], function: Function) -> InputError:
    offset, reason = number.start(), "it runs into the next statement"
    try:
        _read(page.text, number, function)
    except _ValueSyntaxError as error:
        offset, reason = error.offset, str(error)
    return page.error(offset, f"example {_number(number)} cannot be read: {reason}", _HELP)


def _explanation(text: str, example: _Found, end: int) -> str:
    rest = text[example.end : end]
    if text.count(FENCE, example.start, example.end) % 2:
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
    """Reads values from `text`, starting at `offset` and moving it on."""

    def __init__(self, text: str, offset: int) -> None:
        self.text, self.offset = text, offset

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """Pass over a gap and `pattern`, if that is what comes next."""
        found = re.compile(pattern).match(self.text, self._after_gap())
        if found:
            self.offset = found.end()
        return found

    def value(self, type_: Type) -> Value:
        start = self._after_gap()
        data = self._array(type_) if type_.is_array else self._scalar(type_)
        try:
            return conform(data, type_)
        except MisfitError as misfit:
            raise _ValueSyntaxError(start, f"found {misfit}") from None

    def unexpected(self, wanted: str) -> _ValueSyntaxError:
        start = self._after_gap()
        found = self.text[start : start + 80].partition("\n")[0].strip()
        shown = f"`{shorten(found, 40)}`" if found else "the end of the text"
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
        if type_.innermost in INTEGERS and (found := self.take(_INTEGER)):
            return int(found[1])
        if type_.innermost == DOUBLE and (found := self.take(_DOUBLE)):
            return float(found[0])
        if type_.innermost == BOOL and (found := self.take(_BOOL)):
            return found[0].lower() == "true"
        if type_.innermost in (STRING, CHAR):
            if found := self.take(_QUOTED):
                return _unescape(found[2], found.start())
            if found := self.take("[\"']"):
                raise _ValueSyntaxError(
                    found.start(), "a string does not end on the line where it starts"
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
