"""A statement as plain text with its source line numbers, and functions that clean it up."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from judge.model.diagnostic import InputError, Location

BREAK = "\f"
"""A marker line that ends a run of prose, put at a comment's edge or a page's footer."""
FENCE = "```"
"""The marker line before and after preformatted text."""
LOST = "\x1a"
"""Marks where characters may have been lost as markup. A value that contains it is rejected."""

# Unicode spaces, and what a non-breaking space becomes when misread as Latin-1 or Shift JIS.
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
    """One entry in a statement's list of notes or constraints."""

    text: str
    location: Location


class Page:
    """A statement's text, which can map an offset in it back to a line of its file."""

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
    """Split text into numbered lines at any style of line end, dropping invisible characters."""
    texts = re.split("\r*\n|\r", _INVISIBLE.sub("", content))
    return [Line(text, number) for number, text in enumerate(texts, 1)]


def plain_spaces(lines: Sequence[Line]) -> list[Line]:
    return [Line(_SPACES.sub(" ", line.text), line.number) for line in lines]


def prose(text: str) -> str:
    """Return the text before the first BREAK, dedented and with blank lines collapsed."""
    lines: list[str] = []
    for line in text.partition(BREAK)[0].replace(LOST, "").split("\n"):
        if line.strip() or (lines and lines[-1]):
            lines.append(line.rstrip())
    return textwrap.dedent("\n".join(lines)).strip()


def section(title: str, items: Sequence[Item]) -> str:
    """Return the items as a Markdown list under a heading, or "" if there are none."""
    return "\n".join([f"## {title}\n", *(f"- {item.text}" for item in items)]) if items else ""


def markdown(*parts: str) -> str:
    text = "\n\n".join(filter(None, parts))
    return text and f"{text}\n"


def uncomment(lines: Sequence[Line], anchor: int) -> list[Line]:
    """Strip comment marks of the style used on line `anchor`; put a BREAK at comment edges.

    Code is kept, so that an example outside the comment is still seen.
    """
    leader = _LEADER.match(lines[anchor].text)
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
    matches = re.finditer(rf'({re.escape(closer)})|"(?:\\.|[^"\\])*"', text)
    return next((match.start() for match in matches if match[1]), None)


def _without_leaders(lines: Iterator[Line], mark: str) -> Iterator[Line]:
    leader = re.compile(rf"[ \t]*{re.escape(mark)}{'' if mark == '*' else '+'} ?")
    inside = False
    for line in lines:
        match = leader.match(line.text)
        # A `*` may be a bullet, so a line without one does not end a comment.
        if mark != "*" and line.text.strip() and inside != bool(match):
            inside = not inside
            yield Line(BREAK, line.number)
        yield Line(line.text[match.end() :], line.number) if match else line
