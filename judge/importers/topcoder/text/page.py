"""A statement as plain text that remembers which line of its file each part came from."""

import textwrap
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from judge.model.diagnostic import InputError, Location

BREAK = "\f"
"""A line that stands where prose cannot go on: the edge of a comment, or a page's footer."""
FENCE = "```"
"""A line on each side of preformatted text."""
LOST = "\x1a"
"""Stands where characters may have been taken for markup. No value may hold it."""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    number: int


class Page:
    def __init__(self, path: str, lines: Sequence[Line]) -> None:
        self.path = path
        self.text = "".join(line.text + "\n" for line in lines)
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def location(self, offset: int) -> Location:
        return Location(self.path, self._lines[bisect_right(self._starts, offset) - 1].number)

    def error(self, offset: int, message: str, help: str = "") -> InputError:
        return InputError(message, self.location(offset), help)


def prose(text: str) -> str:
    """Tidy text that is meant to be read, up to its first break."""
    lines: list[str] = []
    for line in text.partition(BREAK)[0].replace(LOST, "").split("\n"):
        if line.strip() or (lines and lines[-1]):
            lines.append(line.rstrip())
    return textwrap.dedent("\n".join(lines)).strip()
