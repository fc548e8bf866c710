"""Printing lines and tables, whatever their text and the terminal's encoding."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator

import click

from judge.model.text import count, one_line, printable, shorten
from judge.model.verdict import Verdict
from judge.report.overview import Table

_TEXT_LINES = 20
_TEXT_LENGTH = 1000
_COLOURS = {verdict.value: "red" for verdict in Verdict} | {
    "AC": "green",
    "TLE": "yellow",
    "JE": "magenta",
    "SKIP": "cyan",
    "UNEXPECTED": "red",
    "JUDGE": "magenta",
    "REGRESSED": "red",
    "SLOWER": "red",
    "fixed": "green",
    "faster": "green",
}


def show(lines: Iterable[str]) -> None:
    """Print lines whose users' text has been through `printable` or `one_line`."""
    text = "\n".join(lines)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        # The runner obeys `::` at the start of a line, after any spaces, and `##[` anywhere.
        text = "\n".join(
            line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line
            for line in text.replace("##[", "##\\[").split("\n")
        )
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text, color=False if plain else None)


def coloured(text: str) -> str:
    """Colour text that starts with a verdict or an alarm."""
    colour = _COLOURS.get(text.partition(" ")[0])
    return click.style(text, fg=colour, bold=True) if colour else text


def labelled(label: str, text: str) -> Iterator[str]:
    """Set text off behind a margin, so that none of a solution's can pass for the judge's.

    Long text is cut, and blank text gives no lines.
    """
    if not text.strip():
        return
    text = text.rstrip("\n")
    # A traceback's last lines say the most.
    lines = printable(text if label == "traceback" else shorten(text, _TEXT_LENGTH)).split("\n")
    if len(lines) > _TEXT_LINES:
        half = _TEXT_LINES // 2
        lines[half : 1 - half] = [f"... {count(len(lines) - _TEXT_LINES + 1, 'line')} ..."]
    for number, line in enumerate(lines):
        yield margin("" if number else label) + line


def margin(label: str) -> str:
    return click.style(f"  {label:>9} | ", dim=True)


def table_lines(table: Table) -> Iterator[str]:
    rows = [[one_line(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - _width(cell))
            if number and table.headings[column] in ("verdict", ""):
                cell = coloured(cell)
            cells.append(padding + cell if column in table.figures else cell + padding)
        line = "  ".join(cells).rstrip()
        yield line if number else click.style(line, bold=True)
    if table.footnote:
        yield table.footnote


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )
