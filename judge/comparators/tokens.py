"""Compare a program's output with the expected text, token by token.

Both texts are split and compared a chunk at a time, so the memory used does not grow with them,
and only tokens that differ are looped over in Python.
"""

import hashlib
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TypeAlias

from judge.comparators.mismatch import Mismatch, character_at, end_excerpt, text_excerpt
from judge.comparators.scalars import Tolerance, shared_length
from judge.model.problem import Comparison
from judge.model.result import Difference, Excerpt

_CHUNK = 2**15
"""The most bytes that are split into tokens at once. A longer token is hashed, never copied."""
_SHOWN = 50
"""The most bytes of a token that a message quotes."""

_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACING = re.compile(rb"\S+|\s+")
_TOKEN_OR_LINE_END = re.compile(rb"\S+|\n")
_UP_TO_LAST_CHANGE = re.compile(rb"(?s).*(?:\s(?=\S)|\S(?=\s))")
_DECIMAL = re.compile(rb"[-+]?(?=\.?[0-9])[0-9]*+\.?[0-9]*+(?:[eE][-+]?[0-9]++)?")
_LEADING_ZERO = re.compile(rb"[-+]?0[0-9]")
_INTEGER_BYTES = b"0123456789+-"
_NUMBER_BYTES = _INTEGER_BYTES + b".eE"

_Match: TypeAlias = Callable[[bytes, bytes], bool]


def compare_tokens(expected: bytes, actual: bytes, compare: Comparison) -> str | None:
    """Return where `actual` first differs from `expected`, or None if it matches."""
    if compare.lines == "stripped":
        expected, actual = expected.lstrip(), actual.lstrip()
    if compare.lines:
        expected, actual = (_trim_line_ends(text, compare) for text in (expected, actual))
    elif compare.exact_spacing and b"\r\n" in expected:
        # CRLF line ends come from the editor that saved the answer, not from the problem.
        expected, actual = (text.replace(b"\r\n", b"\n") for text in (expected, actual))
    if expected == actual:
        return None
    if compare.contains:
        return _why_not_contained(expected.strip(), actual, compare)
    wanted, given = _Text(expected, compare), _Text(actual, compare)
    index = _first_difference(wanted.runs(), given.runs(), _number_matcher(compare))
    if index is None:
        return _changed_line(expected, actual, compare) if compare.lines == "stripped" else None
    one, other = wanted.find(index), given.find(index)
    reason = _describe(one, other, is_blank=not _TOKEN.search(actual))
    return Mismatch(reason, lambda: _locate(expected, one, actual, other))


def _changed_line(expected: bytes, actual: bytes, compare: Comparison) -> str | None:
    """Given texts whose tokens match, describe a line that differs and is not all numbers."""
    lines = zip(io.BytesIO(expected), io.BytesIO(actual), strict=False)
    for number, pair in enumerate(lines, 1):
        wanted, given = (line.strip() for line in pair)
        is_same = wanted.lower() == given.lower() if compare.ignore_case else wanted == given
        if not is_same and not all(map(_DECIMAL.fullmatch, wanted.split())):
            focus = shared_length(memoryview(wanted), memoryview(given))
            one, other = (_show(_whole(line), focus) for line in (wanted, given))
            return f"line {number}: expected {one}, got {other}"
    return None


def _whole(text: bytes) -> re.Match[bytes]:
    """Return a text as a match, in which form it can be shown as a token is."""
    whole = re.match(rb"(?s).*", text)
    assert whole
    return whole


def _why_not_contained(expected: bytes, actual: bytes, compare: Comparison) -> str | None:
    """Return None if the expected tokens stand together somewhere in `actual`, or else a reason."""
    wanted = list(chain.from_iterable(_Text(expected, compare).runs()))
    if not wanted:
        return None
    close, phrase = _number_matcher(compare), b" ".join([b"", *wanted, b""])
    has_tolerance = any(close(token, token) for token in wanted)
    window: list[bytes] = []
    for run in _Text(actual, compare).runs():
        window = window[max(0, len(window) - len(wanted) + 1) :] + run
        if phrase in b" ".join([b"", *window, b""]):
            return None
        for start in range(len(window) - len(wanted) + 1) if has_tolerance else ():
            pairs = ((token, window[place]) for place, token in enumerate(wanted, start))
            if all(one == other or close(one, other) for one, other in pairs):
                return None
    whole = _whole(expected)
    if not _TOKEN.search(actual):
        return f"expected {_show(whole)}, but there is no output"
    return f"the output does not contain {_show(whole)}"


def _trim_line_ends(text: bytes, compare: Comparison) -> bytes:
    """Drop final blank lines and, under `exact_spacing`, the spaces at the end of each line."""
    if not compare.exact_spacing:
        return text.rstrip()
    kept = io.BytesIO()
    kept.writelines(line.rstrip() + b"\n" for line in io.BytesIO(text))
    return kept.getvalue().rstrip()


class _LongToken(bytes):
    """Stands in for a token longer than a chunk: its hash, prefixed to match no real token."""

    text: memoryview


class _Text:
    """A text as a sequence of tokens. Spacing and line ends are tokens too if they must match."""

    def __init__(self, data: bytes, compare: Comparison) -> None:
        self._data = data
        self._fold: Callable[[bytes], bytes] = bytes.lower if compare.ignore_case else bytes
        by_lines = _TOKEN_OR_LINE_END if compare.lines else _TOKEN
        self._pattern = _TOKEN_OR_SPACING if compare.exact_spacing else by_lines
        self._split = bytes.split if self._pattern is _TOKEN else self._pattern.findall

    def runs(self) -> Iterator[list[bytes]]:
        """Yield the tokens in lists, one chunk of the text at a time."""
        return filter(None, (self._tokens(*chunk) for chunk in self._chunks()))

    def find(self, index: int) -> re.Match[bytes] | None:
        """Return the regex match of the token at `index`, or None if there are too few tokens."""
        for start, end in self._chunks():
            if index < (size := len(self._tokens(start, end))):
                return next(islice(self._pattern.finditer(self._data, start), index, None))
            index -= size
        return None

    def _chunks(self) -> Iterator[tuple[int, int]]:
        for start, end in chunks(data := self._data):
            is_token = self._pattern is _TOKEN_OR_SPACING or _TOKEN.match(data, start, start + 1)
            step = end - start if is_token else _CHUNK
            yield from ((at, min(at + step, end)) for at in range(start, end, step))

    def _tokens(self, start: int, end: int) -> list[bytes]:
        data = self._data
        if end - start <= _CHUNK:
            return self._split(self._fold(data[start:end]))
        digest = hashlib.blake2b()
        for offset in range(start, end, _CHUNK):
            digest.update(self._fold(data[offset : min(offset + _CHUNK, end)]))
        token = _LongToken(b" #" + digest.digest())
        token.text = memoryview(data)[start:end]
        return [token]


def chunks(data: bytes, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield a text's spans of up to `_CHUNK` bytes. A longer token or gap is one whole span."""
    end = len(data) if end is None else end
    while end - start > _CHUNK:
        first = _TOKEN_OR_SPACING.match(data, start, end)
        assert first
        stop = (_UP_TO_LAST_CHANGE.match(data, first.end(), start + _CHUNK + 1) or first).end()
        yield start, stop
        start = stop
    if start < end:
        yield start, end


def _first_difference(
    wanted: Iterator[list[bytes]], given: Iterator[list[bytes]], close: _Match
) -> int | None:
    done, ones, others = 0, next(wanted, []), next(given, [])
    while size := min(len(ones), len(others)):
        if ones[:size] != others[:size]:
            for index, (one, other) in enumerate(zip(ones, others, strict=False), done):
                if one != other and not close(one, other):
                    return index
        done += size
        ones, others = ones[size:] or next(wanted, []), others[size:] or next(given, [])
    return done if ones or others else None


def _number_matcher(compare: Comparison) -> _Match:
    """Return a test of whether two unequal tokens are numbers within the tolerance."""
    if compare.absolute_tolerance == compare.relative_tolerance == 0:
        return lambda wanted, given: False
    accepts, tolerates_integers = Tolerance.of(compare).accepts_decimal, compare.tolerate_integers

    def close(wanted: bytes, given: bytes) -> bool:
        # Limited to `_NUMBER_BYTES`, `float` accepts only decimals: no `nan`, `inf` or `1_000`.
        if wanted.strip(_NUMBER_BYTES) or given.strip(_NUMBER_BYTES):
            is_long = _LongToken in (type(wanted), type(given))
            return is_long and close(_as_number(wanted), _as_number(given))
        if not (tolerates_integers or wanted.strip(_INTEGER_BYTES)):
            return False
        if compare.strict_zeros and (_LEADING_ZERO.match(wanted) or _LEADING_ZERO.match(given)):
            return False
        try:
            return accepts(wanted, given)
        except ValueError:
            return False

    return close


def _as_number(token: bytes) -> bytes:
    """Return a `_LongToken`'s text, or nothing if that is not a number. Others are unchanged."""
    if not isinstance(token, _LongToken):
        return token
    return bytes(token.text) if _DECIMAL.fullmatch(token.text) else b""


def _describe(wanted: re.Match[bytes] | None, given: re.Match[bytes] | None, is_blank: bool) -> str:
    if wanted and given:
        shared = shared_length(_view(wanted), _view(given))
        return f"{_place(given)}: expected {_show(wanted, shared)}, got {_show(given, shared)}"
    if given:
        return f"{_place(given)}: expected no more output, got {_show(given)}"
    assert wanted
    got = "but there is no output" if is_blank else "but the output has ended"
    return f"{_place(wanted)}: expected {_show(wanted)}, {got}"


def _locate(
    expected: bytes, wanted: re.Match[bytes] | None, actual: bytes, given: re.Match[bytes] | None
) -> Difference:
    shared = shared_length(_view(wanted), _view(given)) if wanted and given else 0
    token = given or wanted
    assert token
    line = token.string.count(b"\n", 0, token.start()) + 1

    def excerpt(text: bytes, token: re.Match[bytes] | None) -> Excerpt:
        return text_excerpt(text, *token.span(), shared) if token else end_excerpt(text, line)

    return Difference(f"line {line}", excerpt(expected, wanted), excerpt(actual, given))


def _place(token: re.Match[bytes]) -> str:
    text, start = token.string, token.start()
    line = text.count(b"\n", 0, start) + 1
    before = chunks(text, text.rfind(b"\n", 0, start) + 1, start)
    number = sum(len(text[low : min(high, low + _CHUNK)].split()) for low, high in before)
    if number and text[start : start + 1].isspace():
        return f"line {line}, after token {number}"
    return f"line {line}, token {number + 1}"


def _view(token: re.Match[bytes]) -> memoryview:
    return memoryview(token.string)[token.start() : token.end()]


def _show(token: re.Match[bytes], focus: int = 0) -> str:
    """Quote a token for a message. If it is long, quote only the part around the byte `focus`."""
    data = _view(token)
    if token.re is _TOKEN_OR_LINE_END and data[0] == ord("\n"):
        return "the end of the line"
    start = 0 if focus < _SHOWN else focus - _SHOWN // 2
    end = start + _SHOWN
    head, tail = b"..." if start > 0 else b"", b"..." if end < len(data) else b""
    part = head + data[character_at(data, start) : character_at(data, end)] + tail
    try:
        return repr(part.decode())
    except UnicodeDecodeError:
        return repr(part).removeprefix("b")
