"""Compare a program's output with the expected text, token by token."""

import re
from itertools import zip_longest

from judge.checkers.numbers import Tolerance
from judge.model.problem import Comparison
from judge.model.text import shorten

_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACE = re.compile(rb"\S+|\s+")
_NUMBER = re.compile(rb"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?")
_INTEGER = re.compile(rb"[+-]?\d++")


def compare_tokens(expected: bytes, actual: bytes, compare: Comparison) -> str | None:
    """Return where `actual` first differs from `expected`, or None if it matches."""
    if expected == actual:
        return None
    pattern = _TOKEN_OR_SPACE if compare.exact_spacing else _TOKEN
    tolerance = Tolerance.of(compare)
    for wanted, given in zip_longest(pattern.finditer(expected), pattern.finditer(actual)):
        if not given:
            return f"the output ends at {_place(expected, wanted)}: expected {_show(wanted)}"
        if not wanted:
            return f"{_place(actual, given)}: expected no more output, got {_show(given)}"
        if wanted[0] != given[0] and not _match(wanted[0], given[0], compare, tolerance):
            return f"{_place(actual, given)}: expected {_show(wanted)}, got {_show(given)}"
    return None


def _match(wanted: bytes, given: bytes, compare: Comparison, tolerance: Tolerance) -> bool:
    if _NUMBER.fullmatch(wanted) and (compare.tolerate_integers or not _INTEGER.fullmatch(wanted)):
        return bool(_NUMBER.fullmatch(given)) and tolerance.accepts(float(wanted), float(given))
    return compare.ignore_case and wanted.lower() == given.lower()


def _place(text: bytes, token: re.Match[bytes]) -> str:
    line = text.count(b"\n", 0, token.start()) + 1
    before = _TOKEN.finditer(text, text.rfind(b"\n", 0, token.start()) + 1, token.start())
    return f"line {line}, token {sum(1 for _ in before) + 1}"


def _show(token: re.Match[bytes]) -> str:
    return repr(shorten(token[0][:200].decode(errors="replace"), 50))
