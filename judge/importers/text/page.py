"""A statement as plain text that remembers which line of its file each part came from."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from judge.model.diagnostic import InputError, Location

BREAK = "\f"
"""A line that stands where prose cannot go on: the edge of a comment, or a page's footer."""
FENCE = "```"
"""A line on each side of preformatted text."""
LOST = "\x1a"
"""Stands where characters may have been taken for markup. No value may hold it."""

# Non-breaking spaces, as they are and as a reading in Latin-1 or Shift JIS leaves them.
_SPACES = re.compile("\xc2?\xa0|[\u2000-\u200a\u202f\u3000\uf8f0]")
_INVISIBLE = re.compile("[\u200b\ufeff\f]")
_LEADER = re.compile(r"[ \t]*(?://+|#+|--+|\*(?![*/\w]))")
_OPENER = re.compile(r"""[ \t]*(?:/\*+|\{-(?![0-9.]| *[0-9])|[ru]?(?:\"\"\"|''')|=begin|#if 0\b)""")
_CLOSERS = {"/*": "*/", "{-": "-}", '"""': '"""', "'''": "'''", "=begin": "=end", "#if": "#endif"}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    number: int


@dataclass(frozen=True, slots=True)
class Item:
    """One of the notes or of the constraints."""

    text: str
    location: Location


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


def split_lines(content: str) -> list[Line]:
    """Number a file's lines, whatever ends them, and drop the characters that cannot be seen."""
    texts = re.split("\r*\n|\r", _INVISIBLE.sub("", content))
    return [Line(text, number) for number, text in enumerate(texts, 1)]


def plain_spaces(lines: Sequence[Line]) -> list[Line]:
    return [Line(_SPACES.sub(" ", line.text), line.number) for line in lines]


def prose(text: str) -> str:
    """Tidy text that is meant to be read, up to its first break."""
    lines: list[str] = []
    for line in text.partition(BREAK)[0].replace(LOST, "").split("\n"):
        if line.strip() or (lines and lines[-1]):
            lines.append(line.rstrip())
    return textwrap.dedent("\n".join(lines)).strip()


def section(title: str, items: Sequence[Item]) -> str:
    """Write items as Markdown, under a heading."""
    return "\n".join([f"## {title}\n", *(f"- {item.text}" for item in items)]) if items else ""


def uncomment(lines: Sequence[Line], anchor: int) -> list[Line]:
    """Remove the comment marks that line `anchor` has, and put breaks where comments end.

    Code is kept, so that an example outside the comment is still seen.
    """
    leader = _LEADER.match(lines[anchor].text)
    # A star may be a bullet, and then there is no comment for a line without one to end.
    mark = leader[0].strip()[:2] if leader else ""
    return list(_without_leaders(_without_blocks(lines), mark) if mark else _without_blocks(lines))


def _without_blocks(lines: Sequence[Line]) -> Iterator[Line]:
    closer = ""
    for line in lines:
        text = line.text
        if not closer and (opener := _OPENER.match(text)):
            closer = next(end for start, end in _CLOSERS.items() if start in opener[0])
            text = text[opener.end() :]
            yield Line(BREAK, line.number)
        if closer and (end := _find_outside_strings(closer, text)) is not None:
            yield Line(text[:end].rstrip("*") if closer == "*/" else text[:end], line.number)
            yield Line(BREAK, line.number)
            closer = ""
        else:
            yield Line(text, line.number)


def _find_outside_strings(closer: str, text: str) -> int | None:
    for found in re.finditer(rf'({re.escape(closer)})|"(?:\\.|[^"\\])*"', text):
        if found[1]:
            return found.start()
    return None


def _without_leaders(lines: Iterator[Line], mark: str) -> Iterator[Line]:
    leader = re.compile(rf"[ \t]*{re.escape(mark)}{'' if mark == '*' else '+'} ?")
    inside = False
    for line in lines:
        found = leader.match(line.text)
        if mark != "*" and line.text.strip() and inside != bool(found):
            inside = not inside
            yield Line(BREAK, line.number)
        yield Line(line.text[found.end() :], line.number) if found else line
