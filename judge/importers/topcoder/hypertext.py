"""What the HTML of TopCoder's site, Greed and gettc means beyond its layout."""

import re

from judge.importers.text.hypertext import Flattener
from judge.importers.text.page import LOST, Line

_OPEN_STRING = re.compile(r"""(?:'\\?"'|"(?:\\.|[^"\\])*+"|[^"])*+\"""")


def flatten(markup: str) -> list[Line]:
    return _StatementFlattener().flatten(markup)


class _StatementFlattener(Flattener):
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
        """A tag within a string is likely some of its characters, such as `<b>` or two stars."""
        if self._verbatim_until and tag != "wbr" and _OPEN_STRING.match(self._text):
            self._write(LOST)
