"""`canvas/`: a file for each assignment, which Canvas's gradebook imports."""

from collections.abc import Iterator
from math import inf

from judge.journal.records import Journal
from judge.model.diagnostic import Diagnostic, InputError, Severity, quoted
from judge.report.formats.catalogue import Output
from judge.report.formats.marks.assignments import Assignment, assignments, csv_text, grade_text
from judge.roster.uploaders import CANVAS


def render(journal: Journal, output: Output) -> Iterator[tuple[str, str]]:
    """Yield each assignment's file. A blank mark gets no row, as a blank cell erases a grade."""
    for assignment in assignments(journal, CANVAS, "Canvas's export of the gradebook"):
        _check_points(assignment, output)
        output.tell(assignment.warnings())
        # In this row, Canvas reads only the first cell and the assignment's.
        points = ["Points Possible", "", "batch-judge", grade_text(assignment.max_grade)]
        rows = (
            assignment.cells(graded, _grade_cell(graded.grade, assignment))
            for graded in assignment.rows
            if graded.grade is not None
        )
        yield f"{assignment.name}.csv", csv_text([assignment.worksheet.headings, points, *rows])


def _grade_cell(grade: float, assignment: Assignment) -> str:
    """Return a grade in points, or as a percentage if the export did not give the points possible.

    An upload never changes the points possible of an assignment that Canvas already has.
    """
    if assignment.worksheet.maximum:
        return grade_text(grade)
    return f"{grade_text(grade / assignment.max_grade * 100)}%"


def _check_points(assignment: Assignment, output: Output) -> None:
    """Raise InputError if the assignment's points are unusable, and warn if they are not known."""
    worksheet, title = assignment.worksheet, quoted(assignment.worksheet.grade_heading)
    if assignment.max_grade == inf or (worksheet.maximum and not worksheet.max_grade):
        help = "give it points in Canvas, and import again with a new export of the gradebook"
        raise InputError(f"the assignment {title} has no points possible", help=help)
    if not worksheet.maximum:
        message = f"Canvas's export gave no points for an assignment {title}"
        help = (
            "so the grades are percentages; if Canvas has no assignment of that name, choose one"
            f" when it asks, or let it make one worth {assignment.max_grade:g}"
        )
        output.tell([Diagnostic(message, help=help, severity=Severity.WARNING)])
