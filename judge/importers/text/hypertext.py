"""Flatten HTML into the plain text that copying it from a browser would give."""

import re
from html.parser import HTMLParser

from judge.importers.text.page import FENCE, Line

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PARAGRAPHS = _HEADINGS | {"p", "ul", "ol", "dl", "table", "hr", "blockquote"}
_ROWS = {"tr", "div", "li", "dt", "dd", "section"}
_CELLS = {"td", "th"}
_INVISIBLE = {"script", "style", "title", "noscript", "select"}


class Flattener(HTMLParser):
    """Converts HTML to lines of text. It builds no tree, since real pages nest tags badly."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._text = ""
        self._number = 1
        self._hidden_until = ""
        self._verbatim_until = ""
        self._superscripts: list[int] = []

    def flatten(self, markup: str) -> list[Line]:
        """Return a page's text as lines. Runs of spaces are kept: a value may contain them."""
        # HTMLParser raises an error at an unknown `<![` section, which browsers skip.
        self.feed(markup.replace("<![", "<!-["))
        self.close()
        self.end_line()
        return self.lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open(tag, (dict(attrs).get("class") or "").split())

    def _open(self, tag: str, classes: list[str]) -> None:
        if tag in _INVISIBLE:
            self._hidden_until = tag
        elif tag == "sup":
            self._superscripts.append(len(self._text))
        elif tag == "sub":
            self._write("_")
        elif tag == "img":
            self._write("[image]")
        elif tag == "br":
            self.end_line()
        elif tag == "pre" and self._verbatim_until != "pre":
            self._whole_line(FENCE)
            self._verbatim_until = tag
        else:
            self._separate(tag)
            if tag == "li" and not classes:
                self._write("- ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_until:
            self._hidden_until = ""
        elif tag == "sup" and self._superscripts:
            start = self._superscripts.pop()
            if power := self._text[start:].strip():
                power = power if re.fullmatch(r"\w+", power) else f"({power})"
                caret = "" if power in ("st", "nd", "rd", "th") else "^"
                self._text = self._text[:start] + caret + power
        elif self._verbatim_until and tag in (self._verbatim_until, "td"):
            if self._verbatim_until == "pre":
                self._whole_line(FENCE)
            self._verbatim_until = ""
        else:
            self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self._hidden_until:
            return
        for index, part in enumerate(data.split("\n")):
            if self._verbatim_until:
                if index and (self._text or part):
                    self.end_line()
            elif index or not self._text:
                part = part.lstrip(" \t")
                part = f" {part}" if self._text[-1:].strip() else part
            self._write(part, index)

    def end_line(self) -> None:
        self.lines.append(Line(self._text.replace("\xa0", " "), self._number))
        self._text = ""
        self._superscripts.clear()

    def _write(self, text: str, lines_down: int = 0) -> None:
        if not self._text or self._text.isspace():
            self._number = self.getpos()[0] + lines_down
        self._text += text

    def _whole_line(self, text: str) -> None:
        self._separate("div")
        self._write(text)
        self.end_line()

    def _separate(self, tag: str) -> None:
        """Add the line break or space that the start or end of a `tag` element implies."""
        if tag in _CELLS:
            self._text = self._text.rstrip() + " " if self._text.strip() else ""
        elif (tag in _ROWS or tag in _PARAGRAPHS) and self._text.strip() != "-":
            if self._text.strip():
                self.end_line()
            self._text = ""
            if tag in _PARAGRAPHS:
                self.end_line()
