"""Turn a saved TopCoder statement, in any layout, into a page of plain text."""

import re
from collections.abc import Iterator, Sequence

from judge.importers.text.hypertext import Flattener
from judge.importers.text.page import BREAK, LOST, Line, Page, plain_spaces, split_lines, uncomment

SIGNATURE = re.compile(
    r"Parameters.{0,2000}?Returns.{0,2000}?Method\W+(signature)", re.IGNORECASE | re.DOTALL
)
"""Matches the labels in a statement's Definition; markup among them shows the file's format."""
_DOCUMENT = re.compile(r"\s*<(?:!doctype|html|head|body|\?xml)\b", re.IGNORECASE)
_TAG = re.compile(r"</?(?:t[dhr]|li|span|em|br|b|div|dt|strong)\b[^<>]*>|</p>", re.IGNORECASE)
_LABEL = r"(?:Class|Method|Parameters|Returns|Method signature|\w+ limit \(\w+\))"
_MARKED_LABEL = re.compile(rf"[-*+| \t]*([*_]*)({_LABEL})(?::\1|\1:|\1(?= *\|))")
_FOOTER = re.compile(
    r"This\s+problem\s+statement\s+is\s+the|^\W*(?:(?:BEGIN|END) CUT HERE|Problem url:"
    r"|This problem was used for:)"
)
# A line that is really blank: mis-encoded non-breaking spaces, or a lone Javadoc `<p>`.
_BLANK = re.compile("^[ \t]*+(?:[?\ufffd]++|</?p ?/?>)[ \t]*+$")
_OPEN_STRING = re.compile(r"""(?:'\\?"'|"(?:\\.|[^"\\])*+"|[^"])*+\"""")


def to_page(path: str, content: str) -> Page:
    lines = split_lines(content)
    content = "\n".join(line.text for line in lines)
    signature = SIGNATURE.search(content)
    anchor = content.count("\n", 0, signature.start(1)) if signature else 0
    if _DOCUMENT.match(content):
        lines = _StatementFlattener().flatten(content.replace("\xc2\xa0", "\xa0"))
    else:
        lines = uncomment(plain_spaces(lines), anchor)
        if signature and _TAG.search(signature[0]):
            markup = "\n".join(line.text for line in _with_footers(lines))
            flat = _StatementFlattener().flatten(markup)
            lines = [Line(line.text, min(line.number, lines[-1].number)) for line in flat]
        elif any(re.match(r"#+ +\**(?:Definition|Example)", line.text) for line in lines):
            lines = [Line(_unmark(line.text.rstrip()), line.number) for line in lines]
    return Page(path, list(_with_footers(lines)))


def _unmark(text: str) -> str:
    """Remove the Markdown of headings, labels and `<c>` values from one line.

    Other Markdown stays: the gettc downloader escapes nothing, so `"*.*"` is literal.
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


class _StatementFlattener(Flattener):
    """Flattens HTML, with the special markup that TopCoder tools use for examples and values."""

    def __init__(self) -> None:
        super().__init__()
        self._examples = 0

    def _open(self, tag: str, classes: list[str]) -> None:
        self._mark_if_in_string(tag)
        if tag == "div" and classes == ["tag"]:
            self._hidden_until = tag
        elif tag == "li" and "testcase" in classes:
            self._whole_line(f"{self._examples})")
            self._examples += 1
        elif tag == "c" or (tag == "span" and "value" in classes):
            self._write(" ")
            self._verbatim_until = tag
        else:
            super()._open(tag, classes)

    def handle_endtag(self, tag: str) -> None:
        self._mark_if_in_string(tag)
        if tag == "span" and not self._verbatim_until and not self._text.endswith(" "):
            self._write(" ")
        super().handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if self._verbatim_until == "c":
            # gettc passes its values through Markdown, which halves their backslashes.
            data = re.sub(r"\\+", rf"{LOST}\g<0>", data)
        super().handle_data(data)

    def _mark_if_in_string(self, tag: str) -> None:
        """Write LOST if a tag falls inside a quoted string, where it was probably literal text."""
        if self._verbatim_until and tag != "wbr" and _OPEN_STRING.match(self._text):
            self._write(LOST)
