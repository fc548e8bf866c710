"""Find the one setting of `compare` that stands between a wrong answer and a right one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from judge.model.problem import Comparison
from judge.model.types import Value

_MOST_UNORDERED = 1000
"""Other comparisons stop at the first difference, but this one reads the whole answer."""


def near_miss(compare: Comparison, answer: Value, accepts: Callable[[Comparison], bool]) -> str:
    """Name a setting under which a rejected answer matches, or return nothing."""
    looser = {
        words: (key, value)
        for words, key, value in _looser(compare, answer)
        if getattr(compare, key) != value
    }
    # Most wrong answers are not near, and one comparison shows that.
    if looser and accepts(replace(compare, **dict(looser.values()))):
        for words, (key, value) in looser.items():
            if accepts(replace(compare, **{key: value})):
                return f"`{words}` would accept it"
    return ""


def _looser(compare: Comparison, answer: Value) -> Iterator[tuple[str, str, Any]]:
    yield "ignore_case: true", "ignore_case", True
    yield "exact_spacing: false", "exact_spacing", False
    yield "lines: false", "lines", False
    is_text = isinstance(answer, bytes)
    # A `LongList` may have few items, but it is never small.
    if isinstance(answer, list | tuple) and len(answer) <= _MOST_UNORDERED:
        if not compare.unordered:
            yield "unordered: true", "unordered", True
        yield "unordered: all", "unordered", "all"
    tolerances = (compare.tolerance, compare.absolute_tolerance, compare.relative_tolerance)
    has_default = tolerances == (None, None, None)
    if has_default:
        yield "tolerance: 1e-6", "tolerance", 1e-6
    # Where no tolerance was asked for, a large integer that is off by one is simply wrong.
    if not has_default or (is_text and b"." in answer):
        yield "tolerate_integers: true", "tolerate_integers", True
