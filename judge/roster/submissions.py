"""Read and write `solutions/<id>/_submissions.csv`, the record of imported submissions."""

import re
from collections.abc import Iterable
from dataclasses import astuple, fields

from judge.model.diagnostic import InputError
from judge.model.suite import SubmissionRecord
from judge.roster.matching import Label, StudentIndex
from judge.roster.students import Student
from judge.roster.table import read_table, table_bytes
from judge.roster.uploaders import CANVAS, OTHER, Uploader

SUBMISSIONS_FILE = "_submissions.csv"
_FORMULA_START = re.compile(r"^(?=[-=+@'])")
_COLUMNS = tuple(field.name for field in fields(SubmissionRecord))


def read_submissions(path: str) -> list[SubmissionRecord]:
    if not (rows := read_table(path, lambda cells: "solution" in map(str.lower, cells))):
        help = "remove it, and import the submissions again"
        raise InputError("no row has the heading 'solution'", help=help)
    records = []
    for row in rows[1:]:
        cells = dict(zip(map(str.lower, rows[0].cells), row.cells, strict=False))
        values = (cells.get(name, "").removeprefix("'") for name in _COLUMNS)
        records.append(SubmissionRecord(*values))
    return [record for record in records if record.solution]


def label_of(record: SubmissionRecord) -> Label:
    """Return the label by which a recorded solution is matched, which is the import's own."""
    if record.system:
        return Uploader.of(record).label(record.solution)
    return Label.of(record.solution, accepts_near_name=not record.uploader)


def possible_authors(
    record: SubmissionRecord, owner: Student, roster: StudentIndex
) -> Iterable[Student]:
    """Return the students who may have had a part in an upload that was matched to `owner`."""
    if record.system == OTHER:
        return roster.mentioned_in(record.uploader)
    # Canvas names a group's upload by the group and one member's id, so only a name can tell.
    if record.system == CANVAS and not owner.has_name and Uploader.of(record).name:
        return roster.students
    return ()


def submissions_bytes(submissions: Iterable[SubmissionRecord]) -> bytes:
    """Format records as CSV. Students choose much of the text, so `'` escapes formulas."""
    rows = ([_FORMULA_START.sub("'", cell) for cell in astuple(row)] for row in submissions)
    return table_bytes([_COLUMNS, *rows])
