"""Every way of saving a statement, reduced to one: plain text."""

import re
from collections.abc import Iterator, Sequence

from judge.importers.topcoder.text.hypertext import flatten
from judge.importers.topcoder.text.page import BREAK, Line, Page

SIGNATURE = re.compile(
    r"Parameters.{0,2000}?Returns.{0,2000}?Method\W+(signature)", re.IGNORECASE | re.DOTALL
)
"""The part of a definition that every layout has. How it is dressed tells which layout it is."""
_DOCUMENT = re.compile(r"\s*<(?:!doctype|html|head|body|\?xml)\b", re.IGNORECASE)
_TAG = re.compile(r"</?(?:t[dhr]|li|span|em|br|b|div|dt|strong)\b[^<>]*>|</p>", re.IGNORECASE)
_LABEL = r"(?:Class|Method|Parameters|Returns|Method signature|\w+ limit \(\w+\))"
_MARKED_LABEL = re.compile(rf"[-*+| \t]*([*_]*)({_LABEL})(?::\1|\1:|\1(?= *\|))")
_FOOTER = re.compile(
    r"This\s+problem\s+statement\s+is\s+the|^\W*(?:(?:BEGIN|END) CUT HERE|Problem url:"
    r"|This problem was used for:)"
)
# Non-breaking spaces, as they are and as a reading in Latin-1 or Shift JIS leaves them.
_SPACES = re.compile("\xc2?\xa0|[\u2000-\u200a\u202f\u3000\uf8f0]")
_INVISIBLE = re.compile("[\u200b\ufeff\f]")
# What an encoding leaves of a line of non-breaking spaces, and Javadoc of an empty one.
_BLANK = re.compile("^[ \t]*+(?:[?\ufffd]++|</?p ?/?>)[ \t]*+$")

_LEADER = re.compile(r"[ \t]*(?://+|#+|--+|\*(?![*/\w]))")
_OPENER = re.compile(r"""[ \t]*(?:/\*+|\{-(?![0-9.]| *[0-9])|[ru]?(?:\"\"\"|''')|=begin|#if 0\b)""")
_CLOSERS = {"/*": "*/", "{-": "-}", '"""': '"""', "'''": "'''", "=begin": "=end", "#if": "#endif"}


def to_page(path: str, content: str) -> Page:
    content = re.sub("\r*\n|\r", "\n", _INVISIBLE.sub("", content))
    lines = [Line(text, number) for number, text in enumerate(content.split("\n"), 1)]
    signature = SIGNATURE.search(content)
    anchor = content.count("\n", 0, signature.start(1)) if signature else 0
    if _DOCUMENT.match(content):
        lines = flatten("\n".join(line.text.replace("\xc2\xa0", "\xa0") for line in lines))
    else:
        lines = uncomment([Line(_SPACES.sub(" ", old.text), old.number) for old in lines], anchor)
        if signature and _TAG.search(signature[0]):
            flat = flatten("\n".join(line.text for line in _with_footers(lines)))
            lines = [Line(line.text, min(line.number, lines[-1].number)) for line in flat]
        elif any(re.match(r"#+ +\**(?:Definition|Example)", line.text) for line in lines):
            lines = [Line(_unmark(line.text.rstrip()), line.number) for line in lines]
    return Page(path, list(_with_footers(lines)))


def _unmark(text: str) -> str:
    """Remove the Markdown that gives a statement its structure.

    The rest is not parsed as Markdown: gettc escapes nothing, so `"*.*"` is three characters.
    """
    if heading := re.fullmatch(r"#+ +\**(.*?)[*# ]*", text):
        return heading[1]
    if label := _MARKED_LABEL.match(text):
        value = text[label.end() :]
        return f"{label[2]}: {value.strip(' `|') if '`' in value or '|' in value else value}"
    if text.startswith("<c>") or text.endswith("</c>"):
        return re.sub("^<c>|</c>$", "", text).replace("<br />", "\v")
    return text


def _with_footers(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        if footer := _FOOTER.search(line.text):
            yield Line(line.text[: footer.start()], line.number)
            yield Line(BREAK, line.number)
        else:
            for text in _BLANK.sub("", line.text).split("\v"):
                yield Line(text, line.number)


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
