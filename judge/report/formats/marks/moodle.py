"""`moodle/`: each assignment's grading worksheet with its grades, and a zip of its feedback."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from judge.journal.records import Journal
from judge.model.diagnostic import InputError, Tell
from judge.report.analysis.gradebook import Marks
from judge.report.formats.catalogue import Output
from judge.report.formats.feedback import FeedbackPages
from judge.report.formats.marks.assignments import Assignment, assignments, csv_text, grade_text
from judge.roster.students import Student
from judge.roster.uploaders import MOODLE, Uploader


def worksheets(journal: Journal, output: Output) -> Iterator[tuple[str, str]]:
    """Yield each assignment's worksheet. Moodle skips a blank grade, and an unknown column."""
    for assignment in _assignments(journal):
        output.tell(assignment.warnings())
        rows = [[*assignment.worksheet.headings, "batch-judge solution"]]
        for graded in assignment.rows:
            # Moodle reads a decimal point in every language, and a comma only in some.
            grade = grade_text(graded.grade)
            rows.append([*assignment.cells(graded, grade), graded.row.solution])
        yield f"{assignment.name}.csv", csv_text(rows)


def feedback_zips(journal: Journal, output: Output) -> Iterator[tuple[str, bytes]]:
    """Yield each assignment's zip, with a page for each student or group that has a grade."""
    for assignment in _assignments(journal):
        pages, data = FeedbackPages(assignment.journal), BytesIO()
        with ZipFile(data, "w") as archive:
            archive.writestr(ZipInfo(".batch-judge"), "")  # Moodle ignores a hidden file.
            for number, marks in _recipients(assignment, output.tell):
                # Moodle takes the number from between the folder's first two underscores.
                name = re.sub(r"[\W_]+", " ", marks.student.name).strip()[:100]
                entry = ZipInfo(f"{name}_{number}_assignsubmission_file_/feedback.html")
                archive.writestr(entry, pages.render(marks), ZIP_DEFLATED)
        yield f"{assignment.name}-feedback.zip", data.getvalue()


def _assignments(journal: Journal) -> list[Assignment]:
    found = assignments(journal, MOODLE, "the assignment's grading worksheet")
    for assignment in found:
        if assignment.worksheet.max_grade is None:
            help = "have Moodle grade it by points, and import again with its new worksheet"
            raise InputError(f"the worksheet of {assignment.name} has no maximum grade", help=help)
    return found


def _recipients(assignment: Assignment, tell: Tell) -> list[tuple[str, Marks]]:
    """Return each number by which Moodle will find a page's readers, with the marks to show.

    In a group assignment that number is the group's, which only the group's upload tells.
    """
    rows = assignment.rows
    graded = [(row.row.id, row.marks) for row in rows if row.marks and row.grade is not None]
    if not assignment.worksheet.has_groups:
        return graded
    groups: dict[Uploader | None, list[Marks]] = {}
    for _, marks in graded:
        groups.setdefault(_group_of(marks), []).append(marks)
    recipients, left_out = [], list[Marks]()
    for group, members in groups.items():
        if group and len({member.total for member in members}) == 1:
            recipients.append((group.id, replace(members[0], student=Student(group.name, "", ""))))
        else:
            left_out += (member for member in members if member.has_work)
    if left_out:
        names = [marks.student.solution for marks in left_out]
        help = "Moodle takes one page for a group's upload; --format feedback writes their own"
        tell([assignment.warning("no feedback for", names, help)])
    return recipients


def _group_of(marks: Marks) -> Uploader | None:
    """Return the Moodle group that handed in all of a student's work, if its number is known."""
    uploaders = {mark.submission.uploader for mark in marks.by_problem if mark.submission}
    return Uploader.parse_moodle(uploaders.pop()) if len(uploaders) == 1 else None
