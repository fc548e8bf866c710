"""Hash wrong answers, so that two have the same digest only if the problem takes them for equal.

The converse nearly always holds too. An answer is hashed a piece at a time, and never copied whole.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, log10

from judge.comparators.scalars import Tolerance
from judge.comparators.tokens import chunks
from judge.model.long_list import runs_of, type_of
from judge.model.problem import DEFAULT_TOLERANCE, Comparison
from judge.model.types import Value

_PIECE = 2**16
_SIZE = 8
_FEWEST_DIGITS, _ALL_DIGITS = 7, 17
"""The range of significant digits that are hashed. Seventeen tell any two doubles apart."""


def digest(answer: Value, compare: Comparison, uses_any: bool = False) -> str:
    """Hash a wrong answer, which is either a program's output as bytes or a function's value."""
    if isinstance(answer, bytes):
        heeds_spacing = compare.exact_spacing or compare.lines
        return _hash([answer] if heeds_spacing else _single_spaced(answer)).hex()
    tolerance = Tolerance.of(compare, 0.0 if uses_any else DEFAULT_TOLERANCE)
    form = _CanonicalForm(compare.unordered == "all", _digits_within(tolerance))
    if compare.unordered and type_of(answer) is list:
        return form.hash_in_any_order(answer)
    return form.hash(answer).hex()


def _digits_within(tolerance: Tolerance) -> int:
    """Count the significant digits that two numbers must share to be within the tolerance."""
    if not tolerance.relative:
        return _ALL_DIGITS
    return min(max(_FEWEST_DIGITS, 2 + ceil(-log10(min(tolerance.relative, 1)))), _ALL_DIGITS)


def _hash(pieces: Iterable[bytes | memoryview]) -> bytes:
    state = hashlib.blake2b(digest_size=_SIZE)
    for piece in pieces:
        state.update(piece)
    return state.digest()


def _single_spaced(text: bytes) -> Iterator[bytes | memoryview]:
    gap = b""
    for start, end in chunks(text):
        if tokens := text[start : min(end, start + _PIECE)].split():
            yield gap
            yield memoryview(text)[start:end] if end - start > _PIECE else b" ".join(tokens)
            gap = b" "


@dataclass(frozen=True, slots=True)
class _CanonicalForm:
    """Hashes values by a text that leaves out the differences that do not count."""

    ignores_order: bool
    """Whether the order of every list is left out."""
    digits: int
    """The significant digits to which a double is rounded."""

    def hash(self, value: Value) -> bytes:
        return _hash(map(str.encode, self._text(value)))

    def hash_in_any_order(self, items: Iterable[Value]) -> str:
        """Hash items regardless of order, by summing their hashes, which needs no sorted list."""
        return f"{sum(map(int.from_bytes, map(self.hash, items))) % 256**_SIZE:016x}"

    def _text(self, value: Value) -> Iterator[str]:
        kind = type_of(value)
        if kind in (set, frozenset, dict) or (kind is list and self.ignores_order):
            yield f"{{{self.hash_in_any_order(value.items() if kind is dict else value)}}}"
        elif kind in (list, tuple):
            yield "["
            for run in runs_of(value):
                if set(map(type, run)) == {int}:
                    yield ",".join(map(hex, run)) + ","
                    continue
                for item in run:
                    yield from self._text(item)
                    yield ","
            yield "]"
        elif kind in (str, bytes):
            yield from (ascii(value[at : at + _PIECE]) for at in range(0, len(value) + 1, _PIECE))
        elif kind is float:
            yield f"{value + 0.0:.{self.digits}g}"
        else:
            yield hex(value) if kind is int else ascii(value)
