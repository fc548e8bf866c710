"""A page of text, divided into its title, story, examples and constraints."""

import re
from dataclasses import dataclass

from judge.importers.leetcode.examples import INPUT, RawExample, read_examples
from judge.importers.text.page import BREAK, FENCE, Item, Page, prose

_TITLE = re.compile(
    r"^[# \t]*(?:\[(?P<bracketed>[0-9]{1,4})\]|(?P<number>[0-9]{1,4})\.) +(?P<title>\S.{0,100})$"
    r"|^# +(?P<heading>\w.{0,100})$",
    re.MULTILINE,
)
_EXAMPLE = re.compile(r"^[# \t]*Examples?(?: ?[0-9]+)? *(?::|$)", re.MULTILINE)
_CONSTRAINTS = re.compile(r"^[# \t]*Constraints? *:? *$", re.MULTILINE)
_NOTES = re.compile(r"^[# \t]*Notes? *:? *$", re.MULTILINE)
_FOLLOW_UP = re.compile(r"^[# \t]*(Follow[- ]?up\b.*(?:\n.+)*)", re.MULTILINE | re.IGNORECASE)
_END = re.compile(
    rf"^[ \t]*(?:{BREAK}|/\*|(?:public )?class \w+ *[:{{(]|var \w+ = function|# Definition for"
    r"|#include\b|import \w|from \w+ import |// @lc|# @lc"
    r"|#+ (?:Solutions?|Starter|Code)\b|Seen this question|Accepted$)",
    re.MULTILINE,
)
_PAGE_CONTROLS = re.compile(
    r"(?:[#\s]*(?:Solved|Attempted|Easy|Medium|Hard|Topics|Companies|Hint|Description|[0-9.K]+"
    r"|premium lock icon|Add to List|Share|[^\x00-\x7f]+|\[image\]|https?://\S+)[ \t]*\n)*"
)
_BULLET = re.compile(r"[ \t]*(?:[-*+\u2022]|[0-9]+\.)[ \t]+")


@dataclass(frozen=True, slots=True)
class Description:
    number: str
    title: str
    story: str
    constraints: tuple[Item, ...]
    follow_up: str
    examples: tuple[RawExample, ...] = ()


def has_examples(page: Page) -> bool:
    return bool(INPUT.search(page.text))


def read_statement(page: Page, with_examples: bool = True) -> Description:
    """Read the one statement of a page, or raise InputError."""
    text = page.text
    first = _EXAMPLE.search(text) or INPUT.search(text) or _CONSTRAINTS.search(text)
    start = first.start() if first else len(text)
    end = found.start() if (found := _END.search(text, start)) else len(text)
    last = max((it.end() for it in INPUT.finditer(text, start, end)), default=start)
    heading = _CONSTRAINTS.search(text, start, end) or _NOTES.search(text, last, end)
    other = heading and _CONSTRAINTS.search(text, heading.end())
    if heading and other and INPUT.search(text, heading.end(), other.start()):
        help = "Give each problem a file of its own."
        raise page.error(other.start(), "the file holds a second problem", help)
    follow_up = _FOLLOW_UP.search(text, last, end)
    examples_end = min((it.start() for it in (heading, follow_up) if it), default=end)
    title = _TITLE.search(text, 0, start)
    # A numbered list in the story is no title.
    if title and re.search(r"[a-z][.:]$", text[: title.end()], re.MULTILINE):
        title = None
    story = text[title.end() + 1 if title else 0 : start].replace(BREAK, "")
    controls = _PAGE_CONTROLS.match(story)
    return Description(
        number=(title["number"] or title["bracketed"] or "").lstrip("0") if title else "",
        title=(title["title"] or title["heading"]).strip() if title else "",
        story=prose(story[controls.end() if controls else 0 :]),
        constraints=_items(page, heading.end() + 1, end) if heading else (),
        follow_up=prose(follow_up[1].replace(FENCE, "")) if follow_up else "",
        examples=read_examples(page, start, examples_end) if with_examples else (),
    )


def _items(page: Page, start: int, end: int) -> tuple[Item, ...]:
    """Read a list. With no bullets, a blank line ends it, unless one follows every item."""
    items: list[Item] = []
    has_bullets = is_compact = follows_gap = False
    for line in re.compile(".*\n").finditer(page.text, start, end):
        bullet, words = _BULLET.match(line[0]), " ".join(line[0].split())
        if not words:
            follows_gap = True
            continue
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
