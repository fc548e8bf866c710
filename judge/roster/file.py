"""Read a roster as any spreadsheet or course system saves it, and write `roster.csv`."""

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
from judge.roster.students import (
    Evidence,
    Label,
    Student,
    StudentIndex,
    is_participant,
    solution_name,
    words_of,
)
from judge.roster.table import Row, read_table, table_bytes

ROSTER_FILE = "roster.csv"


class _Column(Enum):
    """Each value has its headings, best first, in lower case with no spaces or accents."""

    NAME = (
        "name fullname studentname student displayname sortablename vollstandigername nomcomplet"
        " nombrecompleto"
    )
    FIRST = "firstname givenname givennames forename first vorname prenom nombre"
    LAST = (
        "lastname surname familyname last nachname familienname nomdefamille nom apellidos apellido"
    )
    ID = (
        "id studentid idnumber studentidnumber studentnumber studentno sid orgdefinedid userid"
        " matrikelnummer idnummer numerodidentification numerodeid sisuserid sisloginid netid"
        " username login email emailaddress emailadresse adressedecourriel direcciondecorreo"
        " identifier identifiant identificador githubusername"
    )
    SOLUTION = "solution"
    ALIASES = "aliases"


_HEADINGS = {heading: column for column in _Column for heading in column.value.split()}
# A row with no word, a sum, and the two of Canvas's gradebook that are nobody's.
_NOT_STUDENTS = ("", "total", "points_possible", "test_student")
_NUMBER_IN_A_SPREADSHEET = re.compile(r"""="(.*)"|'(\d+)|(\d+)[.,]0+""")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_SOLUTION_NAME = re.compile(r"[^./\\\0][^/\\\0]{0,150}")


def load_roster(root: Path, diagnostics: Diagnostics) -> tuple[Student, ...]:
    if os.path.lexists(root / ROSTER_FILE):
        with diagnostics.reading(ROSTER_FILE):
            return with_solution_names(read_roster(root / ROSTER_FILE))
    return ()


def read_roster(path: Path) -> list[Student]:
    """A student's `solution` is empty unless the file gives it. Raise InputError."""
    if not (rows := read_table(str(path), _rate)):
        help = "head its columns 'name' and 'id'; 'first name' and 'last name' will do too"
        raise InputError("no row has a heading for the students' names or ids", help=help)
    if not (students := list(_students(rows[0], rows[1:]))):
        raise InputError("the roster has headings and no students", rows[0].line)
    return _distinct(students)


def with_solution_names(students: Sequence[Student]) -> tuple[Student, ...]:
    """Name the solutions of those that have none. Students who share a name get their ids too."""
    uses = Counter(solution_name(it.name) for it in students)
    taken, named = {it.solution.casefold() for it in students}, []
    for student in students:
        if not student.solution:
            is_shared = uses[solution_name(student.name)] > 1
            name = solution_name(student.name, student.id.partition("@")[0] * is_shared)
            student = replace(student, solution=unused_name(name, taken))
            taken.add(student.solution)
        named.append(student)
    return tuple(named)


def unused_name(wanted: str, taken: set[str]) -> str:
    """Return a name for a student's solution that means nothing else in `solutions/<id>/`."""
    name, number = wanted or "student", 1
    while name in taken or _is_reserved(name):
        name = f"{wanted or 'student'}_{(number := number + 1)}"
    return name


def roster_bytes(students: Sequence[Student]) -> bytes:
    rows = ((it.name, it.id, it.solution, "; ".join(it.aliases)) for it in students)
    return table_bytes([("name", "id", "solution", "aliases"), *rows])


def _is_reserved(name: str) -> bool:
    return name == "reference" or names_a_verdict(name)


def _heading(cell: str) -> str:
    return "".join(words_of(cell[:100]))


def _rate(cells: Sequence[str]) -> int:
    """A row of one cell that has a comma or the like was split by the wrong delimiter."""
    return sum(_heading(it) in _HEADINGS and not re.search("[,;|]", it) for it in cells)


def _students(headings: Row, rows: Sequence[Row]) -> Iterator[tuple[Row, Student]]:
    names = list(map(_heading, headings.cells))
    places = {
        column: [names.index(it) for it in column.value.split() if it in names]
        for column in _Column
    }
    for row in (it for it in rows if it.cells != headings.cells):
        if any(row.cells[len(names) :]):
            help = 'put a name that has a comma in quotes: "Lovelace, Ada"'
            raise InputError("the row has more cells than there are headings", row.line, help)
        cells = row.cells + [""] * (len(names) - len(row.cells))
        own = {column: [cells[at] for at in places[column] if cells[at]] for column in _Column}
        student = _student(own, row.line)
        if student.name and (student.solution or solution_name(student.name) not in _NOT_STUDENTS):
            yield row, student


def _student(cells: dict[_Column, list[str]], line: int) -> Student:
    whole, first, last, solution, aliases = (
        next(iter(cells[column]), "") for column in _Column if column is not _Column.ID
    )
    # Beside a column of first names, one that is headed `Name` may have only the last.
    is_whole = whole and set(words_of(f"{first} {last}")) <= set(words_of(whole))
    parts = (first, last) if first and last else (first, whole, last)
    name = whole if is_whole else " ".join(filter(None, parts))
    ids = sorted((_id(it, line) for it in cells[_Column.ID]), key=is_participant)
    id_ = ids[0] if ids and not (name and is_participant(ids[0])) else ""
    others = (it.strip() for it in (*ids, *aliases.split(";")))
    if solution and (_is_reserved(solution) or not _SOLUTION_NAME.fullmatch(solution)):
        message = f"{quoted(solution)}, under solution, cannot name a student's file"
        raise InputError(message, line, "write it like ada_lovelace, or leave it empty")
    return Student(
        name or id_, id_, solution, tuple(dict.fromkeys(it for it in others if it and it != id_))
    )


def _id(cell: str, line: int) -> str:
    if _ROUNDED_NUMBER.fullmatch(cell):
        help = "format that column as text, and save the roster again"
        raise InputError(f"a spreadsheet has rounded the id {quoted(cell)}", line, help)
    found = _NUMBER_IN_A_SPREADSHEET.fullmatch(cell)
    return "".join(filter(None, found.groups())) if found else cell


def _distinct(students: Sequence[tuple[Row, Student]]) -> list[Student]:
    """One who is in two sections has two rows. Without an id, those could be two students."""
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
    """Return the workspace's students with those of a file. Nobody's solution name changes."""
    own = root / ROSTER_FILE
    students = list(with_solution_names(_read(own))) if os.path.lexists(own) else []
    others = _read(given) if given else []
    labels = [Label(it.name, it.ids) for it in others]
    for other, match in zip(others, StudentIndex(students).match(labels), strict=True):
        if (known := match.student) and _is_same(known, other, match.evidence):
            aliases = (it for it in (*known.aliases, *other.ids) if it != known.id)
            students[students.index(known)] = replace(known, aliases=tuple(dict.fromkeys(aliases)))
        elif other.id or not match.candidates:  # With no id, a namesake may be one who is there.
            students.append(other)
    return with_solution_names(students)


def save_roster(root: Path, students: Sequence[Student], force: bool) -> bool:
    """Return whether the file changed. One with columns of the user's own needs `force`."""
    path = root / ROSTER_FILE
    if os.path.lexists(path):
        known = with_solution_names(_read(path))
        is_plain = not path.is_symlink() and path.read_bytes() == roster_bytes(known)
        if known == tuple(students) or (len(known) == len(students) and not is_plain):
            return False
        if not (is_plain or force):
            missing = count(len(students) - len(known), "student")
            message = f"it lacks {missing} of the roster that was given, and has been edited"
            help = "Add them to it, or pass --force to have it written anew."
            raise InputError(message, Location(ROSTER_FILE), help)
    write_whole({path: roster_bytes(students)})
    return True


def _read(path: Path) -> list[Student]:
    try:
        return read_roster(path)
    except InputError as error:
        raise error.at(str(path)) from None


def _is_same(known: Student, other: Student, evidence: Evidence) -> bool:
    """Two systems give one student different ids, but a namesake's id is of the same form."""
    if evidence in (Evidence.NAME, Evidence.NEAR_NAME):
        forms = [
            len(it.id) if it.id.isdigit() else str("@" in it.id) for it in (known, other) if it.id
        ]
        return evidence is Evidence.NAME and (len(forms) < 2 or forms[0] != forms[1])
    return True
