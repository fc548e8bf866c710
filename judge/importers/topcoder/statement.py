"""Split a page of text into TopCoder statements, and each statement into its sections."""

import re
from dataclasses import dataclass

from judge.importers.text.page import BREAK, FENCE, Item, Page, prose
from judge.importers.topcoder.definition import Definition, find_definitions, read_limits
from judge.importers.topcoder.examples import Example, read_examples
from judge.model.kinds import Function
from judge.model.limits import Limits

_TITLE = re.compile(
    r"^[^\w\n]*+(?:(?:Problem )?Statement(?: for \w+)?[^\w\n]*+$|Problem Statement\b:?)",
    re.IGNORECASE | re.MULTILINE,
)
_CONTEST = re.compile(
    r"\b(?:SRM|Single Round Match|TCHS(?: SRM)?) ?[0-9]+(?:\.5)?|\bTC(?:O|CC) ?[0-9]{2}\b"
)
_BULLET = re.compile(r"^[ \t]*[-*\u2022\u2013](?![0-9*]|\w+\*)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Statement:
    """A parsed TopCoder statement. `story` is the prose before its Definition."""

    function: Function
    limits: Limits
    contest: str
    story: str
    notes: tuple[Item, ...]
    constraints: tuple[Item, ...]
    examples: tuple[Example, ...]
    is_from_gettc: bool


def read_statements(page: Page) -> list[Statement]:
    """Parse every statement on the page, or raise InputError."""
    first, *others = find_definitions(page)
    definitions, starts = [first], [0]
    for definition in others:
        before = definitions[-1]
        title = _TITLE.search(page.text, before.end, definition.start)
        is_same = definition.function.class_name == before.function.class_name
        if is_same and not title and "Returns:" not in page.text[before.end : definition.start]:
            # The oldest statements define the method in their story too.
            definitions[-1] = definition
        else:
            definitions.append(definition)
            starts.append(title.start() if title else definition.start)
    ends = [*starts[1:], len(page.text)]
    return [_read(page, *parts) for parts in zip(definitions, starts, ends, strict=True)]


def _read(page: Page, definition: Definition, start: int, end: int) -> Statement:
    heading = _heading(page, "Examples?|Test cases", definition.end, end)
    examples = read_examples(page, definition.end, end, definition.function)
    rules_end = min(heading.start() if heading else end, examples[0].offset if examples else end)
    if heading and not examples and prose(page.text[heading.end() : end]):
        raise page.error(heading.start(), "no example can be read under this heading")
    constraints = _heading(page, "Constraints", definition.end, rules_end)
    notes_end = constraints.start() if constraints else rules_end
    notes = _heading(page, "Notes", definition.end, notes_end)
    header, story = _split_story(page.text[start : definition.start])
    footer = page.text[examples[-1].offset if examples else rules_end : end].partition(BREAK)[2]
    contest = _CONTEST.search(header) or _CONTEST.search(footer)
    return Statement(
        function=definition.function,
        limits=read_limits(page, definition.end, rules_end),
        contest=contest[0] if contest else "",
        story=prose(story),
        notes=_items(page, notes.end(), notes_end) if notes else (),
        constraints=_items(page, constraints.end(), rules_end) if constraints else (),
        examples=tuple(examples),
        is_from_gettc=bool(examples) and page.text.startswith("Example 1", examples[0].offset),
    )


def _heading(page: Page, words: str, start: int, end: int) -> re.Match[str] | None:
    """Find a heading matching `words`: alone on a line, or else followed by its first item."""
    alone = re.compile(rf"^[ \t]*(?:{words})[ \t:]*$", re.IGNORECASE | re.MULTILINE)
    run_on = re.compile(rf"\b(?:{words}|{words.upper()}):?(?=\s*(?:-|0\)))")
    return alone.search(page.text, start, end) or run_on.search(page.text, start, end)


def _split_story(text: str) -> tuple[str, str]:
    """Split the text before a Definition into the page header and the problem's prose."""
    text = re.sub(r"\bDefinitions?:?\Z", "", text.rstrip("- \t\n\f"), flags=re.IGNORECASE)
    if titles := list(_TITLE.finditer(text)):
        return text[: titles[-1].start()], text[titles[-1].end() :].replace(BREAK, "")
    header, _, story = text.rstrip().rpartition(BREAK)
    return header, story


def _items(page: Page, start: int, end: int) -> tuple[Item, ...]:
    """Split the section between two offsets into items: at bullets, or else at line ends."""
    while page.text[start:end].startswith(("\n", BREAK)):
        start += 1
    text = page.text[start:end].partition(BREAK)[0]
    if re.match(r"[ \t]*-", text) and page.text[start - 1] != "\n":
        bullet = re.compile(r"(?:^|(?<=\.))\s*-\s", re.MULTILINE)
    else:
        bullet = _BULLET if _BULLET.match(text.lstrip()) else re.compile("^", re.MULTILINE)
    marks = list(bullet.finditer(text))
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return tuple(
        Item(words, page.location(start + mark.end()))
        for mark, until in zip(marks, ends, strict=False)
        if (words := " ".join(prose(text[mark.end() : until]).replace(FENCE, "").split()))
    )
