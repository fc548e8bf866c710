"""A statement's examples.

An example is whatever reads as a number, a value per parameter, `Returns:` and a value, however
it is laid out. The text between two of them is the first one's explanation, and is searched for
signs of an example that failed to read, so that none is lost.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from judge.importers.topcoder.literals import LiteralError, Scanner
from judge.importers.topcoder.page import Page, prose
from judge.model.diagnostic import InputError
from judge.model.problem import Function
from judge.model.types import Value

_NUMBER = re.compile(
    r"(?<!\S)(?:(?:Example|Test(?: case)?) ?#?(?P<named>[0-9]{1,3})[).:]?(?!\S)"
    r"|(?P<plain>[0-9]{1,3})(?:\)|\.(?!\S)))"
)
_INPUT = re.compile(r"[Ii]nput\b:?")
_RETURNS = re.compile(r"(?:[Oo]utput\b:?\s*)?Returns\b *:?|[Oo]utput\b:?")
_EXPLANATION = re.compile(r"\A\s*(?:```\s*?\n)?\s*(?:(?:Reason|note)[ \t]*\n)?")
_STRAY_RETURNS = re.compile(
    r"""\bReturns\s*:(?:\s*[-+.0-9"'{\[\u201c]|\s*$)|^[ \t]*Output[ \t]*$""", re.MULTILINE
)
_DATA = r"""[-+.]?[0-9]|["'{\[]"""
_HELP = "Mend the example in the file, or save the statement again as HTML."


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


def read_examples(page: Page, start: int, end: int, function: Function) -> list[Example]:
    """Read every example between two offsets, or raise InputError."""
    text = page.text[:end]
    found = list(_scan(text, start, function))
    ends = [start, *(example.end for example in found)]
    starts = [*(example.start for example in found), end]
    for before, gap_start, gap_end in zip([None, *found], ends, starts, strict=True):
        _check_gap(page, gap_start, gap_end, before.number + 1 if before else None, function)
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
            _explanation(text[one.end : until]),
            one.start,
        )
        for one, until in zip(found, starts[1:], strict=True)
    ]


def _scan(text: str, offset: int, function: Function) -> Iterator[_Found]:
    while number := _NUMBER.search(text, offset):
        try:
            example = _read(text, number, function)
        except LiteralError:
            offset = number.end()
        else:
            offset = example.end
            yield example


def _number(found: re.Match[str]) -> int:
    return int(found["named"] or found["plain"])


def _read(text: str, number: re.Match[str], function: Function) -> _Found:
    scanner = Scanner(text, number.end())
    scanner.take(_INPUT)
    args = []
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
    # Where an editor has refilled the lines, anything may follow the answer. Elsewhere words may.
    refilled = "\n" not in text[number.start() : scanner.offset]
    if rest.strip() and not re.match(r"\s+\S" if refilled else r"\s+(?:[A-Za-z(]|[0-9]+\))", rest):
        raise scanner.unexpected("the end of the line")
    return _Found(_number(number), number.start(), scanner.offset, tuple(args), expected)


def _check_gap(page: Page, start: int, end: int, due: int | None, function: Function) -> None:
    """Raise InputError if the text between examples holds what is left of another."""
    text = page.text
    stray = _STRAY_RETURNS.search(text, start, end)
    numbers = list(_NUMBER.finditer(text, start, stray.start() if stray else end))
    suspects = [n for n in numbers if _number(n) in ((0, 1) if due is None else (due,))]
    if stray and not suspects:
        suspects = [number for number in numbers if _is_alone(text, number)]
    for number in reversed(suspects):
        if stray or (_is_alone(text, number) and _is_cut_short(text, number, end)):
            raise _explain(page, number, function)
    if stray:
        raise page.error(stray.start(), "this answer belongs to no numbered example", _HELP)


def _is_alone(text: str, number: re.Match[str]) -> bool:
    line = text[text.rfind("\n", 0, number.start()) + 1 : text.find("\n", number.end())]
    return line.strip() == number[0]


def _is_cut_short(text: str, number: re.Match[str], end: int) -> bool:
    """Whether a number heads data or nothing, where an item of a list would head words."""
    scanner = Scanner(text[:end], number.end())
    return number[0][-1] != "." and bool(scanner.take(rf"{_INPUT.pattern}|{_DATA}|\Z"))


def _explain(page: Page, number: re.Match[str], function: Function) -> InputError:
    offset, reason = number.start(), "it runs into the next statement"
    try:
        _read(page.text, number, function)
    except LiteralError as error:
        offset, reason = error.offset, str(error)
    return page.error(offset, f"example {_number(number)} cannot be read: {reason}", _HELP)


def _explanation(text: str) -> str:
    # In HTML the next example's number comes before its first fence, so fences stay paired.
    return prose(_EXPLANATION.sub("", text))
