"""Every way of pasting a problem, reduced to one: plain text."""

import html
import re
from collections.abc import Iterator, Sequence

from judge.importers.text.comments import uncomment
from judge.importers.text.hypertext import Flattener
from judge.importers.text.page import FENCE, Line, Page, plain_spaces, split_lines

_INPUT = re.compile(r"\bInput\b(?:</\w+>|[* ])*(?::|$)")
_HTML = re.compile(r"</(?:p|pre|li|div)>|<br ?/?>", re.IGNORECASE)
_FENCE = re.compile(r"[ \t>]*(?:```+|~~~+)[ \t]*[\w+#-]*[ \t]*")
_HEADING = re.compile(r"#{1,6} .*")
_STRING = r'"(?:\\.|[^"\\])*+"?'
_MARKS = re.compile(
    rf"({_STRING}|'.'|(?<=[0-9])\*\*(?=[0-9]))|\*\*|[`$]|\\(?=[][*_<>.-])|</?(?:b|u|strong|em|code)>"
)
_REWRITINGS = {
    r"^(?:> ?)+": "",
    r"<sup>([^<]*)</sup>": r"^\1",
    r"<sub>([^<]*)</sub>": r"_\1",
    r"!\[[^][]*\]\([^()]*\)|<img [^<>]*>": "[image]",
    r"\[([^][]+)\]\((?:https?:)?/[^()]*\)": r"\1",
    r"\\leq?\b": "<=",
    r"^&nbsp;$": "",
}


def to_page(path: str, content: str) -> Page:
    lines = plain_spaces(split_lines(content))
    anchor = next((place for place, it in enumerate(lines) if _INPUT.search(it.text)), 0)
    if _is_commented(lines, anchor):
        lines = uncomment(lines, anchor)
    if _HTML.search(content):
        flat = Flattener().flatten("\n".join(_as_html(lines)))
        lines = [Line(it.text, lines[min(it.number, len(lines)) - 1].number) for it in flat]
    return Page(path, list(_unmarked(plain_spaces(lines))))


def _is_commented(lines: Sequence[Line], anchor: int) -> bool:
    """Markdown's headings and bullets look like a comment's marks, so they do not count."""
    if re.match(r"\s*(?://|#(?!#* *\*\*))", lines[anchor].text):
        return lines[anchor - 1].text.lstrip().startswith(("//", "#"))
    return any(re.match(r"\s*(?:/\*|\"\"\"|''')", it.text) for it in lines[:anchor])


def _as_html(lines: Sequence[Line]) -> Iterator[str]:
    """Turn the Markdown around some HTML into HTML, line for line."""
    is_fenced = False
    for line in lines:
        if _FENCE.fullmatch(line.text):
            is_fenced = not is_fenced
            yield "<pre>" if is_fenced else "</pre>"
        elif is_fenced:
            yield html.escape(line.text)
        elif _HEADING.fullmatch(line.text):
            yield f"<h2>{line.text}</h2>"
        elif re.match(r"(?:[-*] +|\*\*|(?:class|var) |/\*\*)", line.text):
            yield f"<br>{line.text}"
        else:
            yield line.text


def _unmarked(lines: Sequence[Line]) -> Iterator[Line]:
    """Remove Markdown, but not from strings: `"a**b"` is four characters."""
    # A converter that escapes brackets has escaped what is in the strings too.
    is_escaped = any(re.search(r"= \\\[", line.text) for line in lines)
    is_fenced = False
    for line in lines:
        text = line.text.rstrip()
        if _FENCE.fullmatch(text):
            is_fenced, text = not is_fenced, FENCE
        elif not text.lstrip().startswith("/**"):
            if is_escaped and not is_fenced:
                text = re.sub(r"\\([][*_\\])", r"\1", text)
            for pattern, replacement in _REWRITINGS.items():
                text = re.sub(pattern, replacement, text) if '"' not in text else text
            text = _MARKS.sub(lambda found: found[1] or "", text.removeprefix("> "))
        yield Line(text, line.number)
