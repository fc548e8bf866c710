"""A statement that was saved as a comment in a source file."""

import re
from collections.abc import Iterator, Sequence

from judge.importers.text.page import BREAK, Line

_LEADER = re.compile(r"[ \t]*(?://+|#+|--+|\*(?![*/\w]))")
_OPENER = re.compile(r"""[ \t]*(?:/\*+|\{-(?![0-9.]| *[0-9])|[ru]?(?:\"\"\"|''')|=begin|#if 0\b)""")
_CLOSERS = {"/*": "*/", "{-": "-}", '"""': '"""', "'''": "'''", "=begin": "=end", "#if": "#endif"}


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
