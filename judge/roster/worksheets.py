"""Read a course system's export as a worksheet: the table in which an assignment's marks return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.roster.students import Student, is_participant, joined_words, plain_id, words_of
from judge.roster.table import read_table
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
    """The table that a course system takes for one problem's assignment, without its grades."""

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
    identifier, grade, maximum, modified = map(
        export.column, (_IDENTIFIER, _GRADE, _MAXIMUM, _MODIFIED)
    )
    if identifier is None or grade is None or modified is None:
        return None
    if not (participants := [cells for cells in export.rows if is_participant(cells[identifier])]):
        return None
    # Later columns hold online texts, and comments that Moodle would write over newer ones.
    kept = sorted({*range(max(identifier, grade, maximum or 0) + 1), modified})
    students = [export.student(cells[identifier], cells) for cells in participants]
    rows = (
        WorksheetRow(
            student.solution if student else "",
            re.sub(r"\D", "", cells[identifier]),
            tuple("" if place == grade else cells[place] for place in kept),
        )
        for cells, student in zip(participants, students, strict=True)
    )
    return Worksheet(
        problem_id,
        MOODLE,
        tuple(export.headings[place] for place in kept),
        export.headings[grade],
        "" if maximum is None else participants[0][maximum],
        tuple(rows),
        has_groups=any(student and student.group for student in students),
    )


def _from_canvas(export: _Export, problem_id: str, title: str) -> Worksheet | None:
    """Read Canvas's export of the gradebook or of a group set. Only the first has assignments."""
    points = next((cells for cells in export.rows if cells[0] == "Points Possible"), None)
    is_gradebook = export.column(_CANVAS_NAME) == 0 and (points or export.column(["section"]))
    if (user := export.column(["id"] if is_gradebook else _CANVAS_GROUP_SET_ID)) is None:
        return None
    place = _assignment_column(export.headings, (title, problem_id))
    heading = (title or problem_id) if place is None else export.headings[place]
    rows = (
        WorksheetRow(student.solution, cells[user], (student.name, cells[user], "", ""))
        for cells in export.rows
        if place is None or cells[place].upper() != "EX"  # An excused student must stay so.
        if cells[user].isdecimal() and (student := export.student(cells[user], cells))
    )
    maximum = points[place] if points and place is not None else ""
    headings = ("Student", "ID", "Section", heading)
    return Worksheet(problem_id, CANVAS, headings, heading, maximum, tuple(rows))


def _assignment_column(headings: Sequence[str], names: Sequence[str]) -> int | None:
    """Return the place of the only Canvas assignment that has one of these names, best first."""
    matches = map(_CANVAS_ASSIGNMENT.fullmatch, headings)
    titles = [joined_words(match["title"]) if match else "" for match in matches]
    wanted = filter(None, map(joined_words, names))
    return next((titles.index(name) for name in wanted if titles.count(name) == 1), None)
