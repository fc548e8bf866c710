"""A comparator's reason for rejecting an answer, and the excerpts that show it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from judge.model.problem import Comparison
from judge.model.result import Difference, Excerpt
from judge.model.types import Value

# Excerpt sizes that let the differing line fit a terminal. For a program's output, in bytes.
_BEFORE, _MARKED, _AFTER = 40, 40, 20
_LINES, _LINES_LENGTH = 2, 120
"""The most whole lines of context on each side of a difference, and their total length."""
_ITEMS_BEFORE, _ITEMS_AFTER = 8, 4
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_MAX_UNORDERED = 1000
"""The longest list on which `near_miss` tries `unordered`, which has to read the whole answer."""
_MAX_CONTAINING = 10_000
"""The most bytes of output on which `near_miss` tries `contains`."""
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2}")


class Mismatch(str):
    """The reason for a mismatch, as a string. `locate` builds its excerpts, only when needed."""

    locate: Callable[[], Difference | None]

    def __new__(cls, reason: str, locate: Callable[[], Difference | None]) -> "Mismatch":
        self = super().__new__(cls, reason)
        self.locate = locate
        return self


def difference_of(reason: str) -> Difference | None:
    """Return the place and excerpts of a mismatch, or None if the reason carries none."""
    return reason.locate() if isinstance(reason, Mismatch) else None


def in_part(part: str, reason: str) -> Mismatch:
    """Prefix a mismatch's reason and place with the part of the answer that they concern."""

    def locate() -> Difference | None:
        difference = difference_of(reason)
        return difference and replace(difference, place=f"{part}: {difference.place}")

    return Mismatch(f"{part}: {reason}", locate)


def text_excerpt(text: bytes, start: int, end: int, focus: int = 0) -> Excerpt:
    """Make an excerpt that marks `text[start:end]`, or if long, its part near offset `focus`."""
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


def end_excerpt(text: bytes, line: int) -> Excerpt:
    """Make an excerpt that marks a text's end, on `line` if the text stops short of that line."""
    end = len(text) - text.endswith(b"\n")
    lines_short = line - (text.count(b"\n", 0, end) + 1)
    if lines_short > _LINES:
        return Excerpt(line=line, is_cut_before=True)
    excerpt = text_excerpt(text, end, end)
    return replace(excerpt, before=excerpt.before + "\n" * lines_short)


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
        return len(text) if (newline := text.find(b"\n", offset)) < 0 else newline

    high = line = end_of_line(end)
    if line - end > _AFTER:
        return character_at(text, end + _AFTER)
    for _ in range(_LINES):
        if high + 1 < len(text) and (later := end_of_line(high + 1)) - line <= _LINES_LENGTH:
            high = later
    return high


def character_at(data: bytes | memoryview, offset: int) -> int:
    """Return the first offset, at or after `offset`, at which a UTF-8 character starts."""
    ahead = bytes(data[offset : offset + 3]) if offset else b""
    return offset + len(ahead) - len(ahead.lstrip(_CONTINUATION_BYTES))


def str_excerpt(text: str, index: int) -> Excerpt:
    """Make an excerpt of a string that marks the character at `index`."""
    low, high = max(0, index - _BEFORE), index + 1 + _AFTER
    parts = text[low:index], text[index : index + 1], text[index + 1 : high]
    return Excerpt(*parts, None, low > 0, high < len(text))


def list_excerpt(items: Iterable[Value], index: int, show: Callable[[Value], str]) -> Excerpt:
    """Make an excerpt of a list that marks the item at `index`, or the list's end."""
    low = max(0, index - _ITEMS_BEFORE)
    near, at = list(islice(items, low, index + _ITEMS_AFTER + 2)), index - low
    marked, later = "".join(map(show, near[at : at + 1])), near[at + 1 :]
    before = _fitting(map(show, reversed(near[:at])), _BEFORE)[::-1]
    after = _fitting(map(show, later[:_ITEMS_AFTER]), _AFTER)
    is_cut_before, is_cut_after = len(before) < index, len(after) < len(later)
    head = ("" if is_cut_before else "[") + ", ".join([*before, ""] if marked else before)
    tail = ", ".join(["", *after]) + ("" if is_cut_after else "]")
    return Excerpt(head, marked, tail, None, is_cut_before, is_cut_after)


def _fitting(texts: Iterable[str], room: int) -> list[str]:
    """Return the leading texts that fit in `room`, at least one. Later ones are never computed."""
    kept: list[str] = []
    for text in texts:
        kept.append(text)
        if len(", ".join(kept)) > room:
            return kept[:-1] or kept
    return kept


def near_miss(compare: Comparison, answer: Value, accepts: Callable[[Comparison], bool]) -> str:
    """Suggest a `compare` setting that would accept a rejected answer, or return "" if none."""
    looser = {
        words: (key, value)
        for words, key, value in _looser_settings(compare, answer)
        if getattr(compare, key) != value
    }
    # Try all the settings together first: that one comparison rules out most wrong answers.
    if looser and accepts(replace(compare, **dict(looser.values()))):
        for words, (key, value) in looser.items():
            if accepts(replace(compare, **{key: value})):
                return f"`{words}` would accept it"
    return ""


def _looser_settings(compare: Comparison, answer: Value) -> Iterator[tuple[str, str, Any]]:
    yield "ignore_case: true", "ignore_case", True
    yield "exact_spacing: false", "exact_spacing", False
    yield "lines: false", "lines", False
    is_text = isinstance(answer, bytes)
    # This excludes a `LongList`, which is always large, even if it has few items.
    if isinstance(answer, list | tuple) and len(answer) <= _MAX_UNORDERED:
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
    # Words around the answer are likely to be prompts or labels. More numbers are simply wrong.
    if is_text and len(answer) <= _MAX_CONTAINING and _WORD.search(answer):
        yield "contains: true", "contains", True
