"""Gather a run's problems into a course system's assignments, and grade each worksheet's rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum

from judge.journal.records import Journal
from judge.model.diagnostic import Diagnostic, InputError, Severity
from judge.model.suite import SubmissionRecord
from judge.model.text import count
from judge.report.analysis.gradebook import Marks, gradebook
from judge.report.analysis.standings import scheme_of
from judge.report.formats.cells import csv_lines, inert
from judge.roster.worksheets import Worksheet, WorksheetRow

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class GradedRow:
    row: WorksheetRow
    marks: Marks | None
    """The student's row of the gradebook, or None if it has none for them."""
    grade: float | None
    """The grade on the assignment's scale, unrounded, or None if it stays blank."""
    why_blank: str = ""


class Assignment:
    """One assignment in a course system: its worksheet, and the marks of its problems."""

    def __init__(self, worksheet: Worksheet, journal: Journal) -> None:
        """`journal` has only the assignment's problems."""
        self.worksheet, self.journal = worksheet, journal
        self.name = journal.problems[0].id
        self._max_scores = [scheme_of(problem).max_score for problem in journal.problems]
        self.max_grade = worksheet.max_grade or fsum(self._max_scores)
        self._marks = {marks.student.solution: marks for marks in gradebook(journal)}
        self.rows = list(map(self._graded, worksheet.rows))

    def cells(self, graded: GradedRow, grade: str) -> list[str]:
        """Return a row's cells, with the grade's text in its column."""
        cells = zip(self.worksheet.headings, graded.row.cells, strict=False)
        return [grade if name == self.worksheet.grade_heading else cell for name, cell in cells]

    def warnings(self) -> Iterator[Diagnostic]:
        """Yield a warning for each reason why some marks do not go back."""
        blank: dict[str, list[str]] = {}
        for graded in self.rows:
            if graded.why_blank:
                blank.setdefault(graded.why_blank, []).append(graded.row.solution or graded.row.id)
        yield from (self.warning("no grade for", names, why) for why, names in blank.items())
        listed = {row.solution for row in self.worksheet.rows}
        with_work = (name for name, marks in self._marks.items() if marks.has_work)
        if unlisted := [name for name in with_work if name not in listed]:
            help = "add an alias to roster.csv, or import again with a newer export as --roster"
            yield self.warning("no row for", unlisted, help)

    def warning(self, lack: str, students: Sequence[str], help: str) -> Diagnostic:
        names = ", ".join(students[:_MOST_NAMED])
        if rest := students[_MOST_NAMED:]:
            names += f" and {count(len(rest), 'other')}"
        message = f"{self.worksheet.system.title()} gets {lack} {names} in {self.name}"
        return Diagnostic(message, help=help, severity=Severity.WARNING)

    def _graded(self, row: WorksheetRow) -> GradedRow:
        marks = self._marks.get(row.solution)
        if marks is None:
            return GradedRow(row, None, None, "roster.csv does not tell which students they are")
        if why_blank := self._why_blank(row, marks):
            return GradedRow(row, marks, None, why_blank)
        # `marks.total` is rounded, which a large maximum would magnify.
        by_problem = zip(marks.by_problem, self._max_scores, strict=True)
        points = fsum((mark.percentage or 0) / 100 * most for mark, most in by_problem)
        return GradedRow(row, marks, points / fsum(self._max_scores) * self.max_grade)

    def _why_blank(self, row: WorksheetRow, marks: Marks) -> str:
        """Return why a student's mark must not go back, or "" if it may."""
        uploads = (mark.submission for mark in marks.by_problem if mark.submission)
        if self.worksheet.is_excused(row):
            return "the export shows them as excused"
        if _ids_of(uploads, self.worksheet) - {row.id}:  # It may be a namesake's.
            return "the upload has another id than the student's row; enter the grade by hand"
        if marks.total is None:
            return "their marks are blank; the note in gradebook.csv says why"
        if not marks.has_work and self.worksheet.shows_work(row):
            return "nothing of theirs was imported, but the export shows a submission or a grade"
        return ""


def assignments(journal: Journal, system: str, export: str) -> list[Assignment]:
    """Return the run's assignments in a system. Raise InputError if the run lacks what they need.

    `export` tells the user which of the system's files gives a worksheet.
    """
    worksheets = [sheet for sheet in journal.header.worksheets if sheet.system == system]
    _require_worksheets(journal, worksheets, system, export)
    judged = {problem.id for problem in journal.problems}
    found = []
    while worksheets:
        parts = list(filter(worksheets[0].shares_assignment_with, worksheets)) or worksheets[:1]
        worksheets = [sheet for sheet in worksheets if sheet not in parts]
        ids = {sheet.problem for sheet in parts}
        if ids.isdisjoint(judged):
            continue
        if missing := ids - judged:
            message = f"the run lacks {min(missing)}, which is in one assignment with"
            help = f"--format {system} gives one grade for them, so judge them together"
            raise InputError(f"{message} {min(ids & judged)}", help=help)
        fullest = max(parts, key=lambda sheet: len(sheet.rows))
        found.append(assignment := Assignment(fullest, _only(journal, ids)))
        uploads = (upload for part in assignment.journal.problems for upload in part.submissions)
        if (uploaders := _ids_of(uploads, fullest)) and uploaders.isdisjoint(fullest.ids):
            message = f"the worksheet of {assignment.name} lists none of those who uploaded to it"
            raise InputError(message, help=f"import again, with {export} as --roster")
    return found


def grade_text(grade: float | None) -> str:
    return "" if grade is None else f"{grade:.2f}"


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """Return rows as CSV, with spreadsheet formulas and control characters neutralised."""
    # Moodle reads with PHP's `fgetcsv`, for which a backslash escapes a cell's closing quote.
    return csv_lines([inert(cell).replace("\\", "/") for cell in row] for row in rows)


def _require_worksheets(
    journal: Journal, worksheets: Sequence[Worksheet], system: str, export: str
) -> None:
    """Raise InputError if a problem with uploads has no worksheet, or if no problem has one."""
    covered = {sheet.problem for sheet in worksheets}
    lacking = [problem for problem in journal.problems if problem.id not in covered]
    imported = [
        problem for problem in lacking if any(upload.uploader for upload in problem.submissions)
    ]
    if lacking and (imported or len(lacking) == len(journal.problems)):
        problem_id = (imported or lacking)[0].id
        command = f"judge import submissions ZIP --problem {problem_id} --roster FILE"
        help = f"give that file to `{command}`, and then use `judge run`"
        raise InputError(f"--format {system} needs {export} for {problem_id}", help=help)


def _ids_of(uploads: Iterable[SubmissionRecord], worksheet: Worksheet) -> set[str]:
    """Return the students' ids that the worksheet's system put on uploads. A group's has none."""
    ids = (upload.system_id for upload in uploads if upload.system == worksheet.system)
    return set() if worksheet.has_groups else set(filter(str.isdecimal, ids))


def _only(journal: Journal, problem_ids: set[str]) -> Journal:
    return replace(
        journal,
        problems=tuple(problem for problem in journal.problems if problem.id in problem_ids),
        results=tuple(result for result in journal.results if result.problem in problem_ids),
    )
