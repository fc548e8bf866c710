"""Hash wrong answers, so that two that differ only in rounding or spacing nearly always agree.

An answer is hashed a piece at a time, and never copied whole.
"""

import hashlib
from collections.abc import Iterable, Iterator

from judge.comparators.tokens import chunks
from judge.model.long_list import runs_of, type_of
from judge.model.problem import Comparison
from judge.model.types import Value

_PIECE = 2**16
_SIZE = 8


def digest(answer: Value, compare: Comparison) -> str:
    """Hash a wrong answer, which is either a program's output as bytes or a function's value."""
    if isinstance(answer, bytes):
        return _hash(_single_spaced(answer)).hex()
    is_unordered = compare.unordered == "all"
    if compare.unordered and type_of(answer) is list:
        return _hash_in_any_order(answer, is_unordered)
    return _hash(map(str.encode, _canonical(answer, is_unordered))).hex()


def _hash(pieces: Iterable[bytes | memoryview]) -> bytes:
    state = hashlib.blake2b(digest_size=_SIZE)
    for piece in pieces:
        state.update(piece)
    return state.digest()


def _hash_in_any_order(items: Iterable[Value], is_unordered: bool) -> str:
    """Hash items regardless of order, by summing their hashes, which needs no sorted list."""
    hashes = (_hash(map(str.encode, _canonical(item, is_unordered))) for item in items)
    return f"{sum(map(int.from_bytes, hashes)) % 256**_SIZE:016x}"


def _single_spaced(text: bytes) -> Iterator[bytes | memoryview]:
    gap = b""
    for start, end in chunks(text):
        if tokens := text[start : min(end, start + _PIECE)].split():
            yield gap
            yield memoryview(text)[start:end] if end - start > _PIECE else b" ".join(tokens)
            gap = b" "


def _canonical(value: Value, is_unordered: bool) -> Iterator[str]:
    """Yield a value's normalized text, for hashing. `is_unordered` ignores the order of lists."""
    kind = type_of(value)
    if kind in (set, frozenset, dict) or (kind is list and is_unordered):
        items = value.items() if kind is dict else value
        yield f"{{{_hash_in_any_order(items, is_unordered)}}}"
    elif kind in (list, tuple):
        yield "["
        for run in runs_of(value):
            if set(map(type, run)) == {int}:
                yield ",".join(map(hex, run)) + ","
                continue
            for item in run:
                yield from _canonical(item, is_unordered)
                yield ","
        yield "]"
    elif kind in (str, bytes):
        yield from (ascii(value[at : at + _PIECE]) for at in range(0, len(value) + 1, _PIECE))
    elif kind is float:
        yield f"{value + 0.0:.7g}"
    else:
        yield hex(value) if kind is int else ascii(value)
