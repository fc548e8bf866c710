"""A comparator's reason for rejecting an answer, and the excerpts that show it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from judge.model.problem import Comparison
from judge.model.result import Difference, Excerpt
from judge.model.types import Value

# With these, the line of the difference fits a terminal. They count bytes of a text.
_BEFORE, _MARKED, _AFTER = 40, 40, 20
_LINES, _LINES_LENGTH = 2, 120
"""The most whole lines on each side of that one, and their length together."""
_ITEMS_BEFORE, _ITEMS_AFTER = 8, 4
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_MOST_UNORDERED = 1000
"""Other comparisons stop at the first difference, but this one reads the whole answer."""


class Mismatch(str):
    """The reason in words. Most are only tested for truth, so the excerpts are made on demand."""

    locate: Callable[[], Difference | None]

    def __new__(cls, reason: str, locate: Callable[[], Difference | None]) -> "Mismatch":
        self = super().__new__(cls, reason)
        self.locate = locate
        return self


def difference_of(reason: str) -> Difference | None:
    """Return the place of a reason that has one."""
    return reason.locate() if isinstance(reason, Mismatch) else None


def in_part(part: str, reason: str) -> Mismatch:
    """Say which part of an answer a reason is about."""

    def locate() -> Difference | None:
        found = difference_of(reason)
        return found and replace(found, place=f"{part}: {found.place}")

    return Mismatch(f"{part}: {reason}", locate)


def text_excerpt(text: bytes, start: int, end: int, focus: int = 0) -> Excerpt:
    """Mark `text[start:end]`. If that is long, begin just before `focus` bytes into it."""
    if end - start > _MARKED:
        # The byte at `focus` may be the last of a character's four.
        start = character_at(text, start + max(0, focus - 3))
        end = min(end, character_at(text, start + _MARKED))
    low, high = _start_of_context(text, start), _end_of_context(text, end)
    before, marked, after = (
        text[one:other].decode(errors="backslashreplace")
        for one, other in ((low, start), (start, end), (end, high))
    )
    is_cut_after = text[high : high + 2] not in (b"", b"\n")
    return Excerpt(before, marked, after, text.count(b"\n", 0, low) + 1, low > 0, is_cut_after)


def _start_of_context(text: bytes, start: int) -> int:
    low = line = text.rfind(b"\n", 0, start) + 1
    if start - line > _BEFORE:
        return character_at(text, start - _BEFORE)
    for _ in range(_LINES):
        if low and line - (earlier := text.rfind(b"\n", 0, low - 1) + 1) <= _LINES_LENGTH:
            low = earlier
    return low


def _end_of_context(text: bytes, end: int) -> int:
    def end_of_line(offset: int) -> int:
        return len(text) if (found := text.find(b"\n", offset)) < 0 else found

    high = line = end_of_line(end)
    if line - end > _AFTER:
        return character_at(text, end + _AFTER)
    for _ in range(_LINES):
        if high + 1 < len(text) and (later := end_of_line(high + 1)) - line <= _LINES_LENGTH:
            high = later
    return high


def character_at(data: bytes | memoryview, offset: int) -> int:
    """Move an offset that is within a UTF-8 character on to the next one."""
    ahead = bytes(data[offset : offset + 3]) if offset else b""
    return offset + len(ahead) - len(ahead.lstrip(_CONTINUATION_BYTES))


def string_excerpt(text: str, index: int) -> Excerpt:
    """Mark one character of a value."""
    low, high = max(0, index - _BEFORE), index + 1 + _AFTER
    parts = text[low:index], text[index : index + 1], text[index + 1 : high]
    return Excerpt(*parts, None, low > 0, high < len(text))


def items_excerpt(items: Iterable[Value], index: int, show: Callable[[Value], str]) -> Excerpt:
    """Mark one item of a list, or its end."""
    low = max(0, index - _ITEMS_BEFORE)
    near, at = list(islice(items, low, index + _ITEMS_AFTER + 2)), index - low
    marked, later = "".join(map(show, near[at : at + 1])), near[at + 1 :]
    before = _fitting(map(show, reversed(near[:at])), _BEFORE)[::-1]
    after = _fitting(map(show, later[:_ITEMS_AFTER]), _AFTER)
    is_cut_before, is_cut_after = len(before) < index, len(after) < len(later)
    return Excerpt(
        "[" * (not is_cut_before) + ", ".join(before + [""] * bool(marked)),
        marked,
        ", ".join(["", *after]) + "]" * (not is_cut_after),
        None,
        is_cut_before,
        is_cut_after,
    )


def _fitting(texts: Iterable[str], room: int) -> list[str]:
    """Keep the first texts that fit, and always one. Ask for no more: some are slow to write."""
    kept: list[str] = []
    for text in texts:
        kept.append(text)
        if len(", ".join(kept)) > room:
            return kept[:-1] or kept
    return kept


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
