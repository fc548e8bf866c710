"""Read a roster exported by a spreadsheet or a course system, and merge it into `roster.csv`."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path

from judge.files.writing import write_whole
from judge.model.diagnostic import Diagnostics, InputError, Location, quoted
from judge.model.text import count
from judge.model.verdict import names_a_verdict
from judge.roster.matching import Evidence, Label, StudentIndex
from judge.roster.students import (
    Student,
    is_participant,
    joined_words,
    plain_id,
    solution_name,
    words_of,
)
from judge.roster.table import Row, read_table, table_bytes, unformatted_id

ROSTER_FILE = "roster.csv"


class _Column(Enum):
    """A roster's columns. Each value lists the accepted headings, normalized and best first."""

    NAME = (
        "name fullname studentname student displayname sortablename vollstandigername nomcomplet"
        " nombrecompleto"
    )
    FIRST = "firstname givenname givennames forename first vorname prenom nombre"
    LAST = (
        "lastname surname familyname last nachname familienname nomdefamille nom apellidos apellido"
    )
    ID = (
        "id canvasuserid studentid idnumber studentidnumber studentnumber studentno sid"
        " orgdefinedid userid matrikelnummer idnummer numerodidentification numerodeid sisuserid"
        " sisloginid netid username login loginid email emailaddress emailadresse"
        " adressedecourriel direcciondecorreo identifier identifiant identificador githubusername"
    )
    SOLUTION = "solution"
    ALIASES = "aliases"
    GROUP = "group groupname team gruppe groupe grupo"


_HEADINGS = {heading: column for column in _Column for heading in column.value.split()}
# Rows that are not students: one with no words, a total, and two that Canvas's gradebook adds.
_NOT_STUDENTS = ("", "total", "points_possible", "test_student")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
# A spreadsheet takes a cell for a formula by its first character, unless a `'` comes before that.
_FORMULA = re.compile(r"^(?='*[-=+@])")
_ESCAPED_FORMULA = re.compile(r"^'(?='*[-=+@])")
_SOLUTION_NAME = re.compile(r"[^./\\\0][^/\\\0]{0,150}")


def load_roster(root: Path, diagnostics: Diagnostics) -> tuple[Student, ...]:
    if os.path.lexists(root / ROSTER_FILE):
        with diagnostics.reading(ROSTER_FILE):
            return with_solution_names(read_roster(root / ROSTER_FILE))
    return ()


def read_roster(path: Path) -> list[Student]:
    """Read the students in a roster file, or raise InputError. Their `solution` may be empty."""
    if not (rows := read_table(str(path), _count_headings)):
        help = "head its columns 'name' and 'id'; 'first name' and 'last name' will do too"
        raise InputError("no row has a heading for the students' names or ids", help=help)
    if not (students := list(_parse_rows(rows[0], rows[1:]))):
        raise InputError("the roster has headings and no students", rows[0].line)
    return _deduplicate(students)


def with_solution_names(students: Sequence[Student]) -> tuple[Student, ...]:
    """Give a solution name to each student who lacks one. Namesakes get their ids appended."""
    uses = Counter(solution_name(student.name) for student in students)
    taken, named = {student.solution.casefold() for student in students}, []
    for student in students:
        if not student.solution:
            if uses[name := solution_name(student.name)] > 1:
                name = solution_name(student.name, student.id.partition("@")[0])
            student = replace(student, solution=unused_name(name, taken))
            taken.add(student.solution)
        named.append(student)
    return tuple(named)


def unused_name(wanted: str, taken: set[str]) -> str:
    """Return `wanted` as a solution's name, with a number appended if it is taken or reserved."""
    name, number = wanted or "student", 1
    while name in taken or _is_reserved(name):
        name = f"{wanted or 'student'}_{(number := number + 1)}"
    return name


def roster_bytes(students: Sequence[Student]) -> bytes:
    rows = ((row.name, row.id, row.solution, "; ".join(row.aliases)) for row in students)
    escaped = ([_FORMULA.sub("'", cell) for cell in row] for row in rows)
    return table_bytes([("name", "id", "solution", "aliases"), *escaped])


def _is_reserved(name: str) -> bool:
    return name == "reference" or names_a_verdict(name)


def _normalized(cell: str) -> str:
    return joined_words(cell[:100])


def _count_headings(cells: Sequence[str]) -> int:
    """Count a row's known headings, except cells left unsplit by the wrong delimiter."""
    return sum(_normalized(cell) in _HEADINGS and not re.search("[,;|]", cell) for cell in cells)


def _parse_rows(headings: Row, rows: Sequence[Row]) -> Iterator[tuple[Row, Student]]:
    names = list(map(_normalized, headings.cells))
    places = {
        column: [names.index(name) for name in column.value.split() if name in names]
        for column in _Column
    }
    for row in (row for row in rows if row.cells != headings.cells):
        if any(row.cells[len(names) :]):
            help = 'put a name that has a comma in quotes: "Lovelace, Ada"'
            raise InputError("the row has more cells than there are headings", row.line, help)
        cells = [_ESCAPED_FORMULA.sub("", cell) for cell in row.cells]
        cells += [""] * (len(names) - len(cells))
        filled = {column: [cells[at] for at in places[column] if cells[at]] for column in _Column}
        student = _parse_student(filled, row.line)
        if student.name and (student.solution or solution_name(student.name) not in _NOT_STUDENTS):
            yield row, student


def _parse_student(cells: dict[_Column, list[str]], line: int) -> Student:
    whole, first, last, solution, aliases, group = (
        next(iter(cells[column]), "") for column in _Column if column is not _Column.ID
    )
    # If there is a column of first names, the one headed `Name` may hold only the last name.
    is_whole = whole and set(words_of(f"{first} {last}")) <= set(words_of(whole))
    parts = (first, last) if first and last else (first, whole, last)
    name = whole if is_whole else " ".join(filter(None, parts))
    ids = sorted((_parse_id(cell, line) for cell in cells[_Column.ID]), key=is_participant)
    id_ = ids[0] if ids and not (name and is_participant(ids[0])) else ""
    others = dict.fromkeys(alias.strip() for alias in (*ids, *aliases.split(";")))
    if solution and (_is_reserved(solution) or not _SOLUTION_NAME.fullmatch(solution)):
        message = f"{quoted(solution)}, under solution, cannot name a student's file"
        raise InputError(message, line, "write it like ada_lovelace, or leave it empty")
    other_ids = tuple(key for key in others if key and key != id_)
    participant = next((re.sub(r"\D", "", key) for key in ids if is_participant(key)), "")
    return Student(name or id_, id_, solution, other_ids, group, participant)


def _parse_id(cell: str, line: int) -> str:
    if _ROUNDED_NUMBER.fullmatch(cell):
        help = "format that column as text, and save the roster again"
        raise InputError(f"a spreadsheet has rounded the id {quoted(cell)}", line, help)
    return unformatted_id(cell)


def _deduplicate(students: Sequence[tuple[Row, Student]]) -> list[Student]:
    """Drop repeated rows, as for a student in two sections. Raise InputError if rows conflict.

    Two rows with one name and no id also conflict, since they could be different students.
    """
    firsts: dict[tuple[str, str], tuple[Row, Student]] = {}
    for row, student in students:
        keys = {"id": student.id, "solution": student.solution}
        keys = keys if student.ids or student.solution else {"name": student.name}
        for what, key in keys.items():
            first, other = firsts.setdefault((what, key.casefold()), (row, student))
            if key and first is not row and (other != student or what == "name"):
                message = f"line {first.line} has the {what} {quoted(key)} too"
                raise InputError(message, row.line, "give each student an id of their own")
    return list(dict.fromkeys(student for _, student in students))


def merged_roster(root: Path, given: Path | None) -> tuple[Student, ...]:
    """Merge the roster file `given` into the workspace's, keeping existing solution names."""
    path = root / ROSTER_FILE
    students = list(with_solution_names(_read_with_path(path))) if os.path.lexists(path) else []
    others = _read_with_path(given) if given else []
    labels = [_label_of(other) for other in others]
    for other, match in zip(others, StudentIndex(students).match(labels), strict=True):
        if (known := match.student) and _is_same_student(known, other, match.evidence):
            aliases = (alias for alias in (*known.aliases, *other.ids) if alias != known.id)
            students[students.index(known)] = replace(
                known,
                aliases=tuple(dict.fromkeys(aliases)),
                group=other.group or known.group,
                participant=other.participant,
            )
        elif other.id or not match.candidates:  # With no id, a namesake may be listed already.
            students.append(other)
    return with_solution_names(students)


def save_roster(root: Path, students: Sequence[Student], force: bool) -> bool:
    """Write `roster.csv`, and return whether it changed. Replacing an edited one needs `force`."""
    path = root / ROSTER_FILE
    if os.path.lexists(path):
        known = with_solution_names(_read_with_path(path))
        # An earlier release did not put `'` before a formula.
        saved, plain = (
            data.replace(b"'", b"") for data in (path.read_bytes(), roster_bytes(known))
        )
        is_plain = not path.is_symlink() and saved == plain
        if known == tuple(students) or (len(known) == len(students) and not is_plain):
            return False
        if not (is_plain or force):
            missing = count(len(students) - len(known), "student")
            message = f"it lacks {missing} of the roster that was given, and has been edited"
            help = "Add them to it, or pass --force to have it written anew."
            raise InputError(message, Location(ROSTER_FILE), help)
    write_whole({path: roster_bytes(students)})
    return True


def _read_with_path(path: Path) -> list[Student]:
    try:
        return read_roster(path)
    except InputError as error:
        raise error.at(str(path)) from None


def _label_of(student: Student) -> Label:
    name = student.name if student.has_name else ""
    return Label("", name, student.ids, accepts_near_name=True)


def _is_same_student(known: Student, other: Student, evidence: Evidence) -> bool:
    """Whether two matched roster entries are one student.

    A match by name alone fails if both ids have the same form: two systems give one student ids of
    different forms, but one system gives namesakes ids of the same form.
    """
    if evidence is Evidence.HINT:  # A student may change their name.
        return not set(map(plain_id, known.ids)).isdisjoint(map(plain_id, other.ids))
    if evidence is not Evidence.NAME:
        return True
    forms = [len(id_) if id_.isdigit() else str("@" in id_) for id_ in (known.id, other.id) if id_]
    return len(forms) < 2 or forms[0] != forms[1]
