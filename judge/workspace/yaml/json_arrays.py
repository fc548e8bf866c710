"""Cut long runs of list items out of a YAML text, so that the faster JSON decoder can read them.

The YAML parser makes several objects for each scalar, which is most of the time and memory of a
long array. A run holds only items that mean the same in JSON and in YAML, and a marker takes its
place. Text that looks like a run may be in a comment or a string, which only the parser can tell.
So each marker must come back from the parser as an item of a list, or the text is parsed again.
"""

import json
import re
from collections import deque
from dataclasses import dataclass, replace
from functools import cache

from judge.model.types import Value

MARKER = "judge-run-"
_MAX_ITEMS = 4096
"""The most list items in one `ItemRun`. An item of the wrong type sends them all back to YAML."""

_SPACE = r" *+(?:\r?\n *+)*+"
# Not -0, which JSON reads as 0, nor a number that a double cannot hold, which it reads as infinite.
_NUMBER = r"(?:-?[1-9][0-9]{0,99}+|0|-0(?=\.))(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{1,2}+)?+"
_SCALAR = rf'(?:{_NUMBER}|"[^"\\\x00-\x1f]*+"|true|false|null)'
ITEM = rf"(?:{_SCALAR}|\[{_SPACE}(?:{_SCALAR}(?:,{_SPACE}{_SCALAR}){{0,63}}+{_SPACE})?+\])"
"""Matches a scalar, or a short list of scalars, that JSON, YAML and `literals.py` read alike."""


class MisplacedRunError(Exception):
    """Text that was cut out as a run may not be list items, so the YAML must be parsed again."""


@dataclass(frozen=True, slots=True)
class ItemRun:
    """Consecutive items of one YAML list, kept as unparsed text."""

    source: str
    start: int
    end: int
    line: int
    dash: str
    """The indent and dash before each item of a block list. Empty for a list in brackets."""

    @property
    def as_yaml(self) -> str:
        text = self.source[self.start : self.end]
        return self.dash + text if self.dash else f"[{text}]"

    @property
    def as_json(self) -> str:
        """The items, with commas between them and no brackets around."""
        text = self.source[self.start : self.end]
        return text.replace(f"\n{self.dash}", ",") if self.dash else text

    def decode(self) -> list[Value]:
        items: list[Value] = json.loads(f"[{self.as_json}]")
        return items


class Runs:
    """Replaces each run of `least` or more list items by a marker, for the parser to `claim`."""

    def __init__(self, source: str, least: int) -> None:
        self._source = source
        self._waiting: deque[tuple[str, ItemRun]] = deque()
        self._line, self._offset = 1, 0
        self.text = source if MARKER in source else _pattern(least).sub(self._cut_out, source)
        """The source with markers in place of the runs. Its lines keep their numbers."""

    def __bool__(self) -> bool:
        return self._offset > 0

    def claim(self, scalar: str, line: int) -> ItemRun:
        """Return the list items that the placeholder `scalar` replaced. Raise if out of order."""
        if not self._waiting or scalar != self._waiting[0][0]:
            raise MisplacedRunError
        run = self._waiting.popleft()[1]
        # The parser also ends a line at a lone CR, which is not counted here.
        return run if run.line == line else replace(run, line=line)

    def are_claimed(self, last_line: float) -> bool:
        """Whether the parser has claimed every run that starts on or above `last_line`."""
        return not self._waiting or self._waiting[0][1].line > last_line

    def _cut_out(self, match: re.Match[str]) -> str:
        source, dash = self._source, match["dash"] or ""
        start, end = match.start() + 1 + len(dash), match.end()
        self._line += source.count("\n", self._offset, start)
        marker = f"{MARKER}{start}"
        self._waiting.append((marker, ItemRun(source, start, end, self._line, dash)))
        self._offset = start
        return source[match.start() : start] + marker + "\n " * source.count("\n", start, end)


@cache
def _pattern(least: int) -> re.Pattern[str]:
    more = f"{{{least - 1},{_MAX_ITEMS - 1}}}+"
    bracketed = rf"{_SPACE}{ITEM}(?=,|{_SPACE}\])"
    # A plain item could go on in the next line, unless another item starts there.
    dashed = rf"{ITEM}\r?(?=\n(?P=dash))"
    return re.compile(
        rf"[\[,\n](?:(?<!\n){bracketed}(?:,{bracketed}){more}"
        rf"|(?<=\n)(?P<dash> ++- ){dashed}(?:\n(?P=dash){dashed}){more})"
    )
