"""Compare a program's output with the expected text, token by token.

Both texts are split a chunk at a time and compared a run of tokens at a time, so the memory used
does not grow with them, and only tokens that differ cost a step of Python.
"""

import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest
from typing import TypeAlias

from judge.comparators.numbers import Tolerance
from judge.model.problem import Comparison

_CHUNK = 2**16
"""Bytes, not counting the token and the spacing that the cut would fall in."""
_RUN = 2**12
"""Tokens."""
_SHOWN = 50
"""Bytes of a token in a message."""

_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACING = re.compile(rb"\S+|\s+")
_UP_TO_NEXT_TOKEN = re.compile(rb"\S*+\s*+")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_INTEGER_BYTES = b"0123456789+-"
_NUMBER_BYTES = _INTEGER_BYTES + b".eE"

_Match: TypeAlias = Callable[[bytes, bytes], bool]


def compare_tokens(expected: bytes, actual: bytes, compare: Comparison) -> str | None:
    """Return where `actual` first differs from `expected`, or None if it matches."""
    if compare.exact_spacing and b"\r\n" in expected:
        # These tell of the editor that saved the answer, not of what the problem asks.
        expected, actual = (text.replace(b"\r\n", b"\n") for text in (expected, actual))
    if expected == actual:
        return None
    wanted, given = _Text(expected, compare), _Text(actual, compare)
    index = _first_difference(wanted.tokens(), given.tokens(), _number_rule(compare))
    if index is None:
        return None
    return _describe(wanted.find(index), given.find(index), is_blank=not _TOKEN.search(actual))


class _Text:
    """A text as a series of tokens. Under `exact_spacing`, each gap is a token too."""

    def __init__(self, data: bytes, compare: Comparison) -> None:
        self._data = data
        self._ignores_case = compare.ignore_case
        self._pattern = _TOKEN_OR_SPACING if compare.exact_spacing else _TOKEN
        self._split = self._pattern.findall if compare.exact_spacing else bytes.split

    def tokens(self) -> Iterator[bytes]:
        chunks = (chunk for _, chunk in _chunks(self._data))
        folded = map(bytes.lower, chunks) if self._ignores_case else chunks
        return chain.from_iterable(map(self._split, folded))

    def find(self, index: int) -> re.Match[bytes] | None:
        """Return a token with its position, or None if the text has ended by then."""
        for start, chunk in _chunks(self._data):
            if index < (size := len(self._split(chunk))):
                return next(islice(self._pattern.finditer(self._data, start), index, None))
            index -= size
        return None


def _chunks(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Cut only where a token begins, and give each chunk with its offset."""
    start = 0
    while start < len(data):
        rest = _UP_TO_NEXT_TOKEN.match(data, min(start + _CHUNK, len(data)))
        assert rest
        yield start, data[start : rest.end()]
        start = rest.end()


def _first_difference(wanted: Iterator[bytes], given: Iterator[bytes], close: _Match) -> int | None:
    done = 0
    while any(runs := (list(islice(wanted, _RUN)), list(islice(given, _RUN)))):
        if runs[0] != runs[1]:
            for index, (one, other) in enumerate(zip_longest(*runs, fillvalue=b""), done):
                if one != other and not close(one, other):
                    return index
        done += _RUN
    return None


def _number_rule(compare: Comparison) -> _Match:
    """Return what decides between an expected token and one that is spelled otherwise."""
    if compare.absolute_tolerance == compare.relative_tolerance == 0:
        return lambda wanted, given: False
    accepts, tolerates_integers = Tolerance.of(compare).accepts, compare.tolerate_integers

    def close(wanted: bytes, given: bytes) -> bool:
        # Of these bytes, `float` reads only decimal numbers: no `nan`, `inf` or `1_000`.
        if wanted.strip(_NUMBER_BYTES) or given.strip(_NUMBER_BYTES):
            return False
        if not (tolerates_integers or wanted.strip(_INTEGER_BYTES)):
            return False
        try:
            number, other = float(wanted), float(given)
        except ValueError:
            return False
        # Every number beyond the largest double reads as the same infinity.
        return math.isfinite(number) and accepts(number, other)

    return close


def _describe(wanted: re.Match[bytes] | None, given: re.Match[bytes] | None, is_blank: bool) -> str:
    if wanted and given:
        shared = _shared_length(wanted[0], given[0])
        return f"{_place(given)}: expected {_show(wanted, shared)}, got {_show(given, shared)}"
    if given:
        return f"{_place(given)}: expected no more output, got {_show(given)}"
    assert wanted
    got = "but there is no output" if is_blank else "but the output has ended"
    return f"{_place(wanted)}: expected {_show(wanted)}, {got}"


def _place(token: re.Match[bytes]) -> str:
    text, start = token.string, token.start()
    line = text.count(b"\n", 0, start) + 1
    before = text[text.rfind(b"\n", 0, start) + 1 : start]
    number = sum(len(chunk.split()) for _, chunk in _chunks(before))
    if number and text[start : start + 1].isspace():
        return f"line {line}, after token {number}"
    return f"line {line}, token {number + 1}"


def _shared_length(one: bytes, other: bytes) -> int:
    """Return the length of the start that two tokens have in common."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _show(token: re.Match[bytes], focus: int = 0) -> str:
    """Quote a token. Of a long one, quote the part around the byte at `focus`."""
    data = token[0]
    start = 0 if focus < _SHOWN else focus - _SHOWN // 2
    end = start + _SHOWN
    part = (
        b"..." * (start > 0)
        + data[_character_at(data, start) : _character_at(data, end)]
        + b"..." * (end < len(data))
    )
    try:
        return repr(part.decode())
    except UnicodeDecodeError:
        return repr(part).removeprefix("b")


def _character_at(data: bytes, offset: int) -> int:
    """Move an offset that is within a UTF-8 character on to the next one."""
    ahead = data[offset : offset + 3] if offset else b""
    return offset + len(ahead) - len(ahead.lstrip(_CONTINUATION_BYTES))
