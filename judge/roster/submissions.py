"""Read and write `solutions/<id>/_submissions.csv`, in which an import says what it did."""

from collections.abc import Iterable
from dataclasses import astuple, fields

from judge.model.diagnostic import InputError
from judge.model.suite import SubmissionRecord
from judge.roster.table import read_table, table_bytes

SUBMISSIONS_FILE = "_submissions.csv"
_COLUMNS = tuple(field.name for field in fields(SubmissionRecord))


def read_submissions(path: str) -> list[SubmissionRecord]:
    if not (rows := read_table(path, lambda cells: "solution" in map(str.lower, cells))):
        help = "remove it, and import the submissions again"
        raise InputError("no row has the heading 'solution'", help=help)
    records = (
        dict(zip(map(str.lower, rows[0].cells), row.cells, strict=False)) for row in rows[1:]
    )
    found = (
        SubmissionRecord(*(it.get(name, "").removeprefix("'") for name in _COLUMNS))
        for it in records
    )
    return [it for it in found if it.solution]


def submissions_bytes(submissions: Iterable[SubmissionRecord]) -> bytes:
    """Students choose much of this text, so none may begin as a spreadsheet's formula does."""
    rows = (
        ["'" * it.startswith(tuple("=+-@'")) + it for it in astuple(row)] for row in submissions
    )
    return table_bytes([_COLUMNS, *rows])
