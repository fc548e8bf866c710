"""Compute each student's mark for each problem, with notes on marks that a teacher should check."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from math import fsum, inf
from pathlib import PurePosixPath
from statistics import fmean

from judge.journal.records import Journal, ProblemRecord, SolutionRecord
from judge.model.suite import SubmissionRecord
from judge.model.text import count, natural_key, shorten
from judge.model.verdict import FAILURES, Verdict
from judge.report.analysis.standings import Standing, scheme_of, standings
from judge.report.analysis.summary import CLOSE_TO_LIMIT
from judge.roster.matching import Evidence, StudentIndex
from judge.roster.students import Student
from judge.roster.submissions import label_of, possible_authors

_MESSAGE_LIMIT = 200
_MOST_ROWS_NAMED = 5


@dataclass(frozen=True, slots=True)
class Mark:
    """One student's mark for one problem."""

    percentage: float | None
    """The mark from 0 to 100, or None if this run cannot determine it."""
    standing: Standing | None = None
    """The standing of the solution that the mark is based on, if one was judged."""
    remarks: str = ""
    """Remarks on the submission that the student may see, separated by semicolons."""
    notes: tuple[str, ...] = ()
    """Notes for the teacher only, as they may name other students."""
    is_guessed: bool = False
    """Whether the work was matched to the student by a guess, and so may be another's."""
    submission: SubmissionRecord | None = None
    """The record of what was handed in, if there is one."""


@dataclass(frozen=True, slots=True)
class Marks:
    """One student's row of the gradebook. A figure is None if this run cannot determine it."""

    student: Student
    by_problem: tuple[Mark, ...]
    """The student's mark for each problem, in the journal's order."""
    mean: float | None
    points: float | None
    total: float | None
    """The student's points as a percentage of all available points."""
    note: str

    @property
    def has_work(self) -> bool:
        """Whether the run selected any solution of the student's."""
        return any(mark.standing for mark in self.by_problem)


@dataclass(slots=True)
class _Work:
    """The solutions and the submission filed under one name for one problem."""

    standings: list[Standing | None] = field(default_factory=list)
    """The standing of each solution, or None for one that the run did not select."""
    submission: SubmissionRecord | None = None

    @property
    def is_imported(self) -> bool:
        return bool(self.submission and self.submission.uploader)


def gradebook(journal: Journal) -> list[Marks]:
    by_solution = {(row.problem, row.solution): row for row in standings(journal)}
    students = {student.solution: student for student in journal.header.roster}
    roster = StudentIndex(journal.header.roster) if students else None
    most = [scheme_of(problem).max_score for problem in journal.problems]
    work = [
        _work_on(*pair, by_solution, students) for pair in zip(journal.problems, most, strict=True)
    ]
    columns = [
        _marks_of(by_name, roster, {case.id for case in problem.cases if case.hidden})
        for problem, by_name in zip(journal.problems, work, strict=True)
    ]
    if roster:
        names = set(students).union(*columns)
    else:  # Without a roster, a stray file such as `notes.txt` must not get a row.
        named = (pair for by_name in work for pair in by_name.items())
        names = {name for name, filed in named if filed.standings or filed.is_imported}
    absent = Mark(0.0, notes=("nothing handed in",) if roster else ())
    return [
        _row(students.get(name) or Student("", "", name), marks, most, journal)
        for name in sorted(names, key=natural_key)
        for marks in [tuple(column.get(name, absent) for column in columns)]
    ]


def _work_on(
    problem: ProblemRecord,
    max_score: float,
    by_solution: dict[tuple[str, str], Standing],
    students: Container[str],
) -> dict[str, _Work]:
    work: dict[str, _Work] = {}
    imported = {submission.solution for submission in problem.submissions if submission.uploader}
    for solution in problem.solutions:
        name = _name_of(solution)
        is_reference = solution.is_reference or name == "reference"
        # A glob under `expectations` may fit a student's name by chance.
        is_students = name in imported or name in students
        if not is_reference and (is_students or not _is_meant_to_fail(solution, max_score)):
            filed = work.setdefault(name, _Work())
            filed.standings.append(by_solution.get((problem.id, solution.name)))
    for submission in problem.submissions:
        filed = work.setdefault(submission.solution, _Work())
        filed.submission = filed.submission or submission
    return work


def _marks_of(
    work: dict[str, _Work], roster: StudentIndex | None, hidden: Container[str]
) -> dict[str, Mark]:
    """Return one problem's marks by row name. Work not matched to a student gets its own row."""
    if roster is None:
        return {name: _mark(filed, hidden) for name, filed in work.items()}
    marks: dict[str, Mark] = {}
    claims: dict[Student, list[str]] = {}
    shares: dict[Student, list[str]] = {}
    unmatched: list[SubmissionRecord] = []
    records = [filed.submission or SubmissionRecord(name) for name, filed in work.items()]
    for record, match in zip(records, roster.match(list(map(label_of, records))), strict=True):
        name, mark = record.solution, _mark(work[record.solution], hidden)
        if match.student:
            if match.evidence is Evidence.HINT:
                mark = _noted(replace(mark, is_guessed=True), f"{name} is taken for this student's")
            marks[match.student.solution] = mark
            for partner in possible_authors(record, match.student, roster):
                shares.setdefault(partner, []).append(match.student.solution)
            continue
        owners = " or ".join(student.solution for student in match.candidates)
        marks[name] = _noted(mark, f"may belong to {owners}" if owners else "not in the roster")
        for student in match.candidates:
            claims.setdefault(student, []).append(name)
        if record.uploader:
            unmatched.append(record)
    for student in roster.students:
        if rows := claims.get(student):
            mark = marks.get(student.solution, Mark(None))
            marks[student.solution] = _noted(mark, _may_be_theirs(rows))
        elif unmatched and student.solution not in marks:
            # An earlier release gave 0 here, and the marks of its imports must not change.
            percentage = None if any(record.system for record in unmatched) else 0.0
            rows = [record.solution for record in unmatched]
            marks[student.solution] = Mark(
                percentage, notes=("no upload matched", _may_be_theirs(rows))
            )
        elif student in shares and student.solution not in marks:
            note = f"{_may_be_theirs(shares[student])} too, if it is a group's work"
            marks[student.solution] = Mark(None, notes=("no upload matched", note))
    return marks


def _noted(mark: Mark, note: str) -> Mark:
    return replace(mark, notes=(note, *mark.notes))


def _may_be_theirs(rows: Sequence[str]) -> str:
    named = list(rows[:_MOST_ROWS_NAMED])
    if rest := rows[_MOST_ROWS_NAMED:]:
        named.append(count(len(rest), "other"))
    return f"the row {' or '.join(named)} may be this student's"


def _mark(work: _Work, hidden: Container[str]) -> Mark:
    """Mark the best of the solutions. There is no percentage if an unjudged one could be better."""
    submission = work.submission or SubmissionRecord("")
    judged = filter(None, work.standings)
    best = max(judged, key=lambda standing: _percentage(standing) or 0, default=None)
    percentage = _percentage(best)
    doubt = _doubt_about(best, hidden) if best else "not judged" if work.standings else ""
    notes = [submission.note, submission.guess, doubt]
    if submission.guess and percentage != 100:
        percentage = None
    if len(work.standings) > 1:
        notes.append(f"the best of {count(len(work.standings), 'solution')}")
        if percentage != 100 and None in map(_percentage, work.standings):
            percentage, notes[-1] = None, "one of several solutions was not judged"
    is_guessed, filled = bool(submission.guess), tuple(filter(None, notes))
    return Mark(percentage, best, submission.remarks, filled, is_guessed, work.submission)


def _percentage(standing: Standing | None) -> float | None:
    if standing is None or standing.score is None or standing.max_score == inf:
        return None
    return standing.score / standing.max_score * 100


def _doubt_about(standing: Standing, hidden: Container[str]) -> str:
    """Return a note if a mark may be due to a slip or to this machine, and otherwise ""."""
    results = standing.results
    if standing.score is None:
        unjudged = (run.message for run in results if run.verdict in (Verdict.JE, Verdict.SKIP))
        return shorten(f"not fully judged: {next(unjudged, '')}".rstrip(": "), _MESSAGE_LIMIT)
    failed = [result for result in results if result.verdict in FAILURES]
    if failed and not standing.passed:
        failed.sort(key=lambda result: result.case in hidden)  # A hidden case's message is vague.
        # A program that lacks the function to call is CE too, but has no compiler's output.
        is_broken = failed[0].verdict is Verdict.CE and failed[0].traceback
        what = "does not compile" if is_broken else "no case passed"
        return shorten(f"{what}: {failed[0].message}", _MESSAGE_LIMIT)
    if failed and standing.score == standing.max_score:
        return f"full marks, but {count(len(failed), 'case')} failed without costing points"
    if any(result.other_verdicts for result in results):
        return "the verdict varies between runs"
    if failed and all(result.verdict is Verdict.TLE for result in failed):
        return "failed only by the time limit"
    if not failed and (standing.limit_used or 0) > CLOSE_TO_LIMIT:
        return f"used {standing.limit_used:.0%} of the time limit"
    return ""


def _row(
    student: Student, marks: tuple[Mark, ...], most: Sequence[float], journal: Journal
) -> Marks:
    notes = [
        (f"{problem.id}: " if len(marks) > 1 else "") + "; ".join(mark.notes)
        for problem, mark in zip(journal.problems, marks, strict=True)
        if mark.notes
    ]
    note = " | ".join(notes)
    known = [mark.percentage for mark in marks if mark.percentage is not None]
    # A total over only some of the problems would be mistaken for the final mark.
    if not known or len(known) < len(marks) or journal.errors:
        return Marks(student, marks, None, None, None, note)
    mean = round(fmean(known), 2)
    if inf in most:
        return Marks(student, marks, mean, None, None, note)
    points = fsum(share * worth / 100 for share, worth in zip(known, most, strict=True))
    return Marks(student, marks, mean, round(points, 2), round(100 * points / fsum(most), 2), note)


def _name_of(solution: SolutionRecord) -> str:
    return solution.name if solution.entry else str(PurePosixPath(solution.name).with_suffix(""))


def _is_meant_to_fail(solution: SolutionRecord, max_score: float) -> bool:
    is_partial = solution.expected_score and solution.expected_score.high < max_score
    return bool(is_partial or solution.expectation.wanted)
