"""The class as `report.html` lists it: each student, with the solutions that were marked."""

from dataclasses import dataclass
from urllib.parse import quote

from judge.journal.records import Journal
from judge.report.analysis.gradebook import Marks, gradebook
from judge.report.formats import feedback
from judge.report.formats.catalogue import FEEDBACK


@dataclass(frozen=True, slots=True)
class StudentRow:
    name: str
    id: str
    names: str
    """Every name and id by which a search finds the student."""
    total: float | None
    note: str
    lacks_work: bool
    """Whether some problem has no judged solution of theirs."""
    feedback: str
    """The address of the student's feedback page from `report.html`, or "" if there is none."""
    solutions: tuple[tuple[str, str], ...]
    """The problem and the name of each solution that gave a mark."""


def student_rows(journal: Journal, has_feedback: bool) -> list[StudentRow]:
    """List the students: those with least work first, then those with a note.

    There are none without a class. A run of only some solutions lists only their students.
    """
    if not journal.has_class:
        return []
    rows = [_row(marks, has_feedback) for marks in gradebook(journal)]
    if not all(solution.selected for problem in journal.problems for solution in problem.solutions):
        rows = [row for row in rows if row.solutions]
    return sorted(rows, key=lambda row: (len(row.solutions), not row.note))


def _row(marks: Marks, has_feedback: bool) -> StudentRow:
    student = marks.student
    judged = [mark.standing for mark in marks.by_problem if mark.standing]
    page = f"{FEEDBACK}/{feedback.file_name(student)}"
    return StudentRow(
        student.name or student.solution,
        student.id,
        " ".join([student.name, student.solution, *student.ids]),
        marks.total,
        marks.note,
        len(judged) < len(marks.by_problem),
        quote(page, errors="surrogateescape") if has_feedback else "",
        tuple((standing.problem, standing.solution) for standing in judged),
    )
