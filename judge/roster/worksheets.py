"""Read a course system's export as a worksheet: the table in which an assignment's marks return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.roster.students import Student, is_participant, joined_words, plain_id, words_of
from judge.roster.table import read_table, unformatted_id
from judge.roster.uploaders import CANVAS, MOODLE

# Headings, normalized. Moodle's are in English, German, French and Spanish, as a roster's are.
_IDENTIFIER = ("identifier", "identifiant", "identificador", "id")
_GRADE = ("grade", "bewertung", "note", "calificacion")
_MAXIMUM = ("maximumgrade", "bestwertung", "notemaximale", "calificacionmaxima")
_MODIFIED = (
    "lastmodifiedgrade",
    "zuletztgeandertbewertung",
    "dernieremodificationnote",
    "ultimamodificacioncalificacion",
)
_SUBMITTED = (
    "lastmodifiedsubmission",
    "zuletztgeandertabgabe",
    "dernieremodificationtravailremis",
    "ultimamodificacionentrega",
    "ultimamodificacionenvio",
)
_CANVAS_NAME = ("student", "lastname")
_CANVAS_GROUP_SET_ID = ("canvasuserid",)
_KNOWN = {*_IDENTIFIER, *_GRADE, *_MAXIMUM, *_MODIFIED, *_CANVAS_NAME, *_CANVAS_GROUP_SET_ID}
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)")
_NUMBER = re.compile(r"(?P<whole>[0-9][0-9., ]{0,20}?)(?:[.,](?P<fraction>[0-9]{1,5}))?")


@dataclass(frozen=True, slots=True)
class WorksheetRow:
    solution: str
    """The student's solution name in the roster, or "" if the roster does not tell."""
    id: str
    """The student's Moodle participant number, or their Canvas user id."""
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Worksheet:
    """The table that a course system takes for one problem's assignment, as it exported it."""

    problem: str
    system: str
    headings: tuple[str, ...]
    grade_heading: str
    """The heading of the column to fill in. In Canvas, that names the assignment."""
    maximum: str
    """The highest grade as the system wrote it, or "" if the export does not tell."""
    rows: tuple[WorksheetRow, ...]
    has_groups: bool = False

    @property
    def max_grade(self) -> float | None:
        """The highest grade, or None if it is not a number above 0."""
        if not (number := _NUMBER.fullmatch(self.maximum)):
            return None
        whole = re.sub("[^0-9]", "", number["whole"])
        return float(f"{whole}.{number['fraction'] or 0}") or None

    @property
    def ids(self) -> set[str]:
        return {row.id for row in self.rows}

    def is_excused(self, row: WorksheetRow) -> bool:
        return self._cells(row).get(self.grade_heading, "").upper() == "EX"

    def shows_work(self, row: WorksheetRow) -> bool:
        """Whether a row has a grade other than 0, or the date of a submission."""
        return any(
            cell.strip("0.,%-")
            for heading, cell in self._cells(row).items()
            if heading == self.grade_heading or joined_words(heading) in _SUBMITTED
        )

    def _cells(self, row: WorksheetRow) -> dict[str, str]:
        return dict(zip(self.headings, row.cells, strict=False))

    def shares_assignment_with(self, other: "Worksheet") -> bool:
        if self.system == other.system == MOODLE:
            # Moodle never uses a participant number in two assignments.
            return not self.ids.isdisjoint(other.ids)
        return (self.system, self.grade_heading) == (other.system, other.grade_heading)


def read_worksheet(
    path: Path, problem_id: str, title: str, roster: Sequence[Student]
) -> Worksheet | None:
    """Read the file that `roster` was merged from. Return None unless Moodle or Canvas wrote it."""
    rows = read_table(str(path), lambda cells: len(_KNOWN.intersection(map(joined_words, cells))))
    if not rows:
        return None
    export = _Export(rows[0].cells, [row.cells for row in rows[1:]], roster)
    return _from_moodle(export, problem_id) or _from_canvas(export, problem_id, title)


class _Export:
    """A table from a course system. Finds its columns, and the student of each row."""

    def __init__(self, headings: list[str], rows: list[list[str]], roster: Sequence[Student]):
        self.headings = headings
        self.rows = [cells + [""] * (len(headings) - len(cells)) for cells in rows]
        self._by_id: dict[str, set[Student]] = {}
        for student in roster:
            for id_ in student.ids:
                self._by_id.setdefault(plain_id(id_), set()).add(student)

    def column(self, names: Sequence[str]) -> int | None:
        """Return the place of the first of these headings that the table has."""
        normalized = list(map(joined_words, self.headings))
        return next((normalized.index(name) for name in names if name in normalized), None)

    def student(self, id_: str, cells: Sequence[str]) -> Student | None:
        owners = self._by_id.get(plain_id(id_), set())
        if len(owners) > 1:  # One student's number in a system may be another's in the school.
            words = set(words_of(" ".join(cells)))
            owners = {owner for owner in owners if words.issuperset(words_of(owner.name))}
        return next(iter(owners)) if len(owners) == 1 else None


def _from_moodle(export: _Export, problem_id: str) -> Worksheet | None:
    identifier, grade, maximum, submitted, modified = map(
        export.column, (_IDENTIFIER, _GRADE, _MAXIMUM, _SUBMITTED, _MODIFIED)
    )
    if identifier is None or grade is None or modified is None:
        return None
    if not (participants := [cells for cells in export.rows if is_participant(cells[identifier])]):
        return None
    # Later columns hold online texts, and comments that Moodle would write over newer ones.
    kept = sorted({*range(max(identifier, grade, maximum or 0) + 1), submitted or 0, modified})
    students = [(cells, export.student(cells[identifier], cells)) for cells in participants]
    rows = (
        WorksheetRow(
            student.solution if student else "",
            re.sub(r"\D", "", cells[identifier]),
            tuple(cells[place] for place in kept),
        )
        for cells, student in students
    )
    return Worksheet(
        problem_id,
        MOODLE,
        tuple(export.headings[place] for place in kept),
        export.headings[grade],
        "" if maximum is None else participants[0][maximum],
        tuple(rows),
        # A group that only the teacher's own roster gives is not one of Moodle's.
        has_groups=any(
            student and student.group and student.group in cells for cells, student in students
        ),
    )


def _from_canvas(export: _Export, problem_id: str, title: str) -> Worksheet | None:
    """Read Canvas's export of the gradebook or of a group set. Only the first has assignments."""
    points = next((cells for cells in export.rows if "Points Possible" in cells), None)
    is_gradebook = export.column(_CANVAS_NAME) is not None and (
        points or export.column(["section"]) is not None
    )
    if (user := export.column(["id"] if is_gradebook else _CANVAS_GROUP_SET_ID)) is None:
        return None
    place = _assignment_column(export.headings, (title, problem_id))
    heading = (title or problem_id) if place is None else export.headings[place]
    rows = []
    for cells in export.rows:
        id_, grade = unformatted_id(cells[user]), "" if place is None else cells[place]
        if id_.isdecimal() and (student := export.student(id_, cells)):
            rows.append(WorksheetRow(student.solution, id_, (student.name, id_, "", grade)))
    maximum = points[place] if points and place is not None else ""
    headings = ("Student", "ID", "Section", heading)
    return Worksheet(problem_id, CANVAS, headings, heading, maximum, tuple(rows))


def _assignment_column(headings: Sequence[str], names: Sequence[str]) -> int | None:
    """Return the place of the only Canvas assignment that has one of these names, best first."""
    matches = map(_CANVAS_ASSIGNMENT.fullmatch, headings)
    titles = [_plain_title(match["title"]) if match else "" for match in matches]
    wanted = filter(None, map(_plain_title, names))
    return next((titles.index(name) for name in wanted if titles.count(name) == 1), None)


def _plain_title(title: str) -> str:
    """Join a title's words, except numbers: `HW 1` is `hw1`, but `Lab 1.1` is not `Lab 11`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words_of(title)))
