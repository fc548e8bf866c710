"""Read a table from a workbook or from delimited text, and write one as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from judge.files.reading import MAX_SOURCE_BYTES, read_file
from judge.files.text import decode_leniently
from judge.model.diagnostic import InputError

_DELIMITERS = ",;\t|"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_ABOVE_HEADINGS = 20
_MOST_CELLS = 5_000_000
_NUMBER_IN_A_SPREADSHEET = re.compile(r"""="(.*)"|'(\d+)|(\d+)[.,]0+""")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(path: str, rate: Callable[[Sequence[str]], int]) -> list[Row]:
    """Return a table's heading row and the non-empty rows below it, or [] if none is found.

    `rate` counts the known headings in a row. The best-rated row, over all delimiters or sheets, is
    taken as the heading row.
    """
    data = read_file(path, MAX_SOURCE_BYTES)
    readings = _sheets(data) if data.startswith(_WORKBOOK_MARKS) else _delimited(data)
    best, table = 0, []
    for reading in readings:
        rows = [Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in reading]
        rows = [row for row in rows if any(row.cells)]
        for at, row in enumerate(islice(rows, _ROWS_ABOVE_HEADINGS)):
            if (rating := rate(row.cells)) > best:
                best, table = rating, rows[at:]
    return table


def table_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="replace")


def unformatted_id(cell: str) -> str:
    """Return an id without what a spreadsheet added: `="71"`, `'71` and `71.00` all give `71`."""
    match = _NUMBER_IN_A_SPREADSHEET.fullmatch(cell)
    return "".join(filter(None, match.groups())) if match else cell


def _delimited(data: bytes) -> Iterator[list[Row]]:
    text = decode_leniently(data).replace("\ufeff", "").rstrip("\x1a\0")
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
        try:
            yield [Row(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(f"the file is not CSV: {error}", reader.line_num) from None


def _sheets(data: bytes) -> Iterator[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in map(workbook.get_sheet_by_name, workbook.sheet_names):
            if sheet.height * sheet.width <= _MOST_CELLS:
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                yield [Row(line, list(map(_cell_text, cells))) for line, cells in rows]
    except CalamineError as error:
        raise InputError(f"the workbook cannot be read: {error}", help="save it as CSV") from None


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
