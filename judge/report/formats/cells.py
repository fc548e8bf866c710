"""Write CSV cells that no spreadsheet or terminal will act on."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from judge.model.text import printable

_FORMULA = re.compile(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]|\t")
_NEGATIVE_NUMBER = re.compile(r"-([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")


def inert(text: str) -> str:
    """Make a CSV cell safe: escape control characters, and put `'` before a would-be formula."""
    text = text if text.isprintable() else printable(text)
    return "'" + text if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
