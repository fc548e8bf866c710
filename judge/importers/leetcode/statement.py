"""Clean up a pasted LeetCode statement; split it into title, story, examples and constraints."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from judge.importers.leetcode.chinese import with_english_labels
from judge.importers.leetcode.examples import INPUT, RawExample, read_examples
from judge.importers.text.hypertext import Flattener
from judge.importers.text.page import (
    BREAK,
    FENCE,
    Item,
    Line,
    Page,
    plain_spaces,
    prose,
    split_lines,
    uncomment,
)

_INPUT = re.compile(r"\b(?:Input|输入)\b(?:</\w+>|[* ])*(?:[:\N{FULLWIDTH COLON}]|$)")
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
    r"^([# ]*)\[([^][]+)\]\[[^][]*\]": r"\1\2",
    r"^\[[^][]+\]: +https?://\S+$": "",
    r"\\leq?\b": "<=",
    r"^&nbsp;$": "",
}
_TITLE = re.compile(
    r"^[# \t]*(?:\[(?P<bracketed>[0-9]{1,4})\]|(?P<number>[0-9]{1,4})\.) +(?P<title>\S.{0,100})$"
    r"|^# +(?P<heading>\w.{0,100})$",
    re.MULTILINE,
)
_DIFFICULTY = re.compile(
    r"(?: *[(\[\N{FULLWIDTH LEFT PARENTHESIS}]| +[-|\N{EN DASH}] +)"
    r"(?:Easy|Medium|Hard|简单|中等|困难)\W*$",
    re.IGNORECASE,
)
_COMMENT_LINES = re.compile(r"(?:\s*+(?:#|//).*\n)*+\s*")
_SENTENCE_END = re.compile(r"(?:[a-z][.:]|\N{IDEOGRAPHIC FULL STOP})$", re.MULTILINE)
_EXAMPLE = re.compile(r"^[# \t]*Examples?(?: ?[0-9]+)? *(?::|$)", re.MULTILINE)
_CONSTRAINTS = re.compile(r"^[# \t]*Constraints? *:? *$", re.MULTILINE)
_NOTES = re.compile(r"^[# \t]*Notes? *:? *$", re.MULTILINE)
_FOLLOW_UP = re.compile(r"^[# \t]*(Follow[- ]?up\b.*(?:\n.+)*)", re.MULTILINE | re.IGNORECASE)
_END = re.compile(
    rf"^[ \t]*(?:{BREAK}|/\*|(?:public )?class \w+ *[:{{(]|var \w+ = function|# Definition for"
    r"|#include\b|import \w|from \w+ import |// @lc|# @lc"
    r"|#+ (?:Solutions?|Starter|Code|解法|题解)\b|Seen this question|Accepted$)",
    re.MULTILINE,
)
_PAGE_CONTROLS = re.compile(
    r"(?:[#\s]*(?:Solved|Attempted|Easy|Medium|Hard|Topics|Companies|Hint|Description|[0-9.K]+"
    r"|premium lock icon|Add to List|Share|English Version"
    r"|[^\x00-\x7f\N{IDEOGRAPHIC FULL STOP}]+"
    r"|\[image\]|https?://\S+)[ \t]*\n)*"
)
_BULLET = re.compile(r"[ \t]*(?:[-*+\u2022]|[0-9]+\.)[ \t]+")


def to_page(path: str, content: str) -> Page:
    lines = plain_spaces(split_lines(content))
    anchor = next((place for place, line in enumerate(lines) if _INPUT.search(line.text)), 0)
    if _is_commented(lines, anchor):
        lines = _without_file_header(uncomment(lines, anchor))
    if _HTML.search(content):
        flat = Flattener().flatten("\n".join(_as_html(lines)))
        lines = [Line(row.text, lines[min(row.number, len(lines)) - 1].number) for row in flat]
    plain = _without_markdown(plain_spaces(lines))
    return Page(path, [Line(with_english_labels(line.text), line.number) for line in plain])


def _is_commented(lines: Sequence[Line], anchor: int) -> bool:
    """Whether line `anchor` is in a code comment. A Markdown heading or bullet is not one."""
    if re.match(r"\s*(?://|#(?!#* *\*\*))", lines[anchor].text):
        return lines[anchor - 1].text.lstrip().startswith(("//", "#"))
    return any(re.match(r"\s*(?:/\*|\"\"\"|''')", line.text) for line in lines[:anchor])


def _without_file_header(lines: Sequence[Line]) -> list[Line]:
    """Drop the `#` comments above the statement's own comment, which would pass for headings."""
    header = list(takewhile(lambda line: line.text != BREAK, lines))
    if len(header) == len(lines):
        return header
    kept = (line for line in header if not line.text.startswith("#") or _is_numbered(line.text))
    return [*kept, *lines[len(header) :]]


def _is_numbered(text: str) -> bool:
    title = _TITLE.match(text)
    return bool(title and title["title"])


def _as_html(lines: Sequence[Line]) -> Iterator[str]:
    """Convert the Markdown in a mix of Markdown and HTML to HTML, keeping the line count."""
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


def _without_markdown(lines: Sequence[Line]) -> Iterator[Line]:
    """Remove Markdown markup, except inside strings: `"a**b"` keeps its four characters."""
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
            text = _MARKS.sub(lambda mark: mark[1] or "", text.removeprefix("> "))
        yield Line(text, line.number)


@dataclass(frozen=True, slots=True)
class Description:
    """The parts of a LeetCode statement. `story` is the prose before the examples."""

    number: str
    title: str
    story: str
    constraints: tuple[Item, ...]
    follow_up: str
    examples: tuple[RawExample, ...] = ()


def has_examples(page: Page) -> bool:
    return bool(INPUT.search(page.text))


def read_statement(page: Page, with_examples: bool = True) -> Description:
    """Parse the page as a single statement, or raise InputError."""
    text = page.text
    first = _EXAMPLE.search(text) or INPUT.search(text) or _CONSTRAINTS.search(text)
    start = first.start() if first else len(text)
    end = stop.start() if (stop := _END.search(text, start)) else len(text)
    last = max((label.end() for label in INPUT.finditer(text, start, end)), default=start)
    heading = _CONSTRAINTS.search(text, start, end) or _NOTES.search(text, last, end)
    other = heading and _CONSTRAINTS.search(text, heading.end())
    if heading and other and INPUT.search(text, heading.end(), other.start()):
        help = "Give each problem a file of its own."
        raise page.error(other.start(), "the file holds a second problem", help)
    follow_up = _FOLLOW_UP.search(text, last, end)
    examples_end = min((match.start() for match in (heading, follow_up) if match), default=end)
    title = _find_title(text, start)
    story = text[title.end() + 1 if title else 0 : start].replace(BREAK, "")
    controls = _PAGE_CONTROLS.match(story)
    return Description(
        number=(title["number"] or title["bracketed"] or "").lstrip("0") if title else "",
        title=_DIFFICULTY.sub("", title["title"] or title["heading"]).strip() if title else "",
        story=prose(story[controls.end() if controls else 0 :]),
        constraints=_items(page, heading.end() + 1, end) if heading else (),
        follow_up=prose(follow_up[1].replace(FENCE, "")) if follow_up else "",
        examples=read_examples(page, start, examples_end) if with_examples else (),
    )


def _find_title(text: str, end: int) -> re.Match[str] | None:
    """Find the title before offset `end`: a numbered line at the top, or else the first found."""
    titles = list(_TITLE.finditer(text, 0, end))
    numbered = next((title for title in titles if title["title"]), None)
    is_at_top = numbered and _COMMENT_LINES.fullmatch(text, 0, numbered.start())
    if numbered and is_at_top and not _SENTENCE_END.search(numbered[0]):
        return numbered
    # A numbered line that follows or ends a sentence is a list item, not the title.
    return titles[0] if titles and not _SENTENCE_END.search(text, 0, titles[0].end()) else None


def _items(page: Page, start: int, end: int) -> tuple[Item, ...]:
    """Parse the list of constraints, with or without bullets, between two offsets."""
    items: list[Item] = []
    has_bullets = is_compact = follows_gap = False
    for line in re.compile(".*\n").finditer(page.text, start, end):
        bullet, words = _BULLET.match(line[0]), " ".join(line[0].split())
        if not words:
            follows_gap = True
            continue
        # A blank line ends a list without bullets, unless one has followed every item.
        is_past = follows_gap and not bullet and (has_bullets or is_compact)
        if is_past or words == FENCE or _FOLLOW_UP.match(words):
            break
        is_compact |= bool(items) and not follows_gap
        has_bullets, follows_gap = has_bullets or bool(bullet), False
        if has_bullets and not bullet:
            items[-1] = Item(f"{items[-1].text} {words}", items[-1].location)
        else:
            text = words.partition(" ")[2] if bullet else words
            items.append(Item(text, page.location(line.start())))
    return tuple(items)
