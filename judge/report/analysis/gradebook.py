"""Marks: a percentage for each student and problem, and a note where one needs a look."""

from collections.abc import Sequence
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
from judge.roster.students import Evidence, Label, Student, StudentIndex

_MESSAGE_LIMIT = 200


@dataclass(frozen=True, slots=True)
class Mark:
    """One student's, for one problem."""

    percentage: float | None
    """None if this run cannot tell."""
    standing: Standing | None = None
    """That of the solution that counts, if the run had one."""
    remarks: str = ""
    """As in `SubmissionRecord`."""
    notes: tuple[str, ...] = ()
    """For the teacher alone, as they may name other students."""


@dataclass(frozen=True, slots=True)
class Marks:
    """A row of the gradebook. None is a figure that this run cannot tell."""

    student: Student
    by_problem: tuple[Mark, ...]
    """In the order of the journal's problems."""
    mean: float | None
    points: float | None
    total: float | None
    """The points, as a percentage of all that there are."""
    note: str


@dataclass(slots=True)
class _Work:
    """What is under one name in one problem."""

    standings: list[Standing | None] = field(default_factory=list)
    """None for a solution that the run was not asked for."""
    submission: SubmissionRecord | None = None

    @property
    def is_imported(self) -> bool:
        return bool(self.submission and self.submission.uploader)


def gradebook(journal: Journal) -> list[Marks]:
    by_solution = {(it.problem, it.solution): it for it in standings(journal)}
    students = {it.solution: it for it in journal.header.roster}
    roster = StudentIndex(journal.header.roster) if students else None
    most = [scheme_of(problem).max_score for problem in journal.problems]
    work = [_work_on(*it, by_solution) for it in zip(journal.problems, most, strict=True)]
    columns = [_marks_of(it, roster) for it in work]
    if roster:
        names = set(students).union(*columns)
    else:  # Nothing tells whether a file that is no solution, such as `notes.txt`, is a student's.
        names = {
            name for each in work for name, it in each.items() if it.standings or it.is_imported
        }
    absent = Mark(0.0, notes=("nothing handed in",) if roster else ())
    return [
        _row(students.get(name) or Student("", "", name), marks, most, journal)
        for name in sorted(names, key=natural_key)
        for marks in [tuple(column.get(name, absent) for column in columns)]
    ]


def _work_on(
    problem: ProblemRecord, max_score: float, by_solution: dict[tuple[str, str], Standing]
) -> dict[str, _Work]:
    work: dict[str, _Work] = {}
    for solution in problem.solutions:
        if _is_graded(solution, max_score):
            own = work.setdefault(_name_of(solution), _Work())
            own.standings.append(by_solution.get((problem.id, solution.name)))
    for submission in problem.submissions:
        own = work.setdefault(submission.solution, _Work())
        own.submission = own.submission or submission
    return work


def _marks_of(work: dict[str, _Work], roster: StudentIndex | None) -> dict[str, Mark]:
    """Give one problem's marks by row. Work that is not surely a student's has its own row."""
    if roster is None:
        return {name: _mark(own) for name, own in work.items()}
    marks: dict[str, Mark] = {}
    doubts: dict[str, Mark] = {}
    matches = roster.match([Label.of(name) for name in work])
    for (name, own), match in zip(work.items(), matches, strict=True):
        mark, is_near = _mark(own), match.evidence is Evidence.NEAR_NAME
        # The import had more to go by, so a name that it could not place is not guessed at here.
        if match.student and not (is_near and own.is_imported):
            notes = (f"{name} is taken for this student's",) * is_near
            marks[match.student.solution] = replace(mark, notes=(*notes, *mark.notes))
            continue
        owners = " or ".join(it.solution for it in match.candidates)
        note = f"may belong to {owners}" if owners else "not in the roster"
        marks[name] = replace(mark, notes=(note, *mark.notes))
        doubt = Mark(None, notes=(f"the row {name} may be this student's",))
        doubts |= dict.fromkeys((it.solution for it in match.candidates), doubt)
    return doubts | marks


def _mark(work: _Work) -> Mark:
    """The best of a name's solutions counts, unless one that was not judged could be better."""
    submission = work.submission or SubmissionRecord("")
    best = max(work.standings, key=lambda it: (_percentage(it) or 0, it is not None), default=None)
    percentage = _percentage(best)
    notes = [submission.note, _doubt_about(best) if best else "not judged" * bool(work.standings)]
    if work.standings[1:]:
        notes.append(f"the best of {count(len(work.standings), 'solution')}")
        if percentage != 100 and None in map(_percentage, work.standings):
            percentage, notes[-1] = None, "one of several solutions was not judged"
    return Mark(percentage, best, submission.remarks, tuple(filter(None, notes)))


def _percentage(standing: Standing | None) -> float | None:
    if standing is None or standing.score is None or standing.max_score == inf:
        return None
    return standing.score / standing.max_score * 100


def _doubt_about(standing: Standing) -> str:
    """Tell of a mark that may be due to a slip or to this machine, and not to a wrong method."""
    results = standing.results
    if standing.score is None:
        unjudged = (it.message for it in results if it.verdict in (Verdict.JE, Verdict.SKIP))
        return shorten(f"not fully judged: {next(unjudged, '')}".rstrip(": "), _MESSAGE_LIMIT)
    failed = [it for it in results if it.verdict in FAILURES]
    if failed and not standing.passed:
        return shorten(f"no case passed: {failed[0].message}", _MESSAGE_LIMIT)
    if any(it.other_verdicts for it in results):
        return "the verdict varies between runs"
    if failed and all(it.verdict is Verdict.TLE for it in failed):
        return "failed only by the time limit"
    if not failed and (standing.limit_used or 0) > CLOSE_TO_LIMIT:
        return f"used {standing.limit_used:.0%} of the time limit"
    return ""


def _row(
    student: Student, marks: tuple[Mark, ...], most: Sequence[float], journal: Journal
) -> Marks:
    notes = [
        f"{problem.id}: " * (len(marks) > 1) + "; ".join(mark.notes)
        for problem, mark in zip(journal.problems, marks, strict=True)
        if mark.notes
    ]
    note = " | ".join(notes)
    known = [mark.percentage for mark in marks if mark.percentage is not None]
    # A figure for only some of the problems would pass for the final mark.
    if not known or len(known) < len(marks) or journal.errors:
        return Marks(student, marks, None, None, None, note)
    mean = round(fmean(known), 2)
    if inf in most:
        return Marks(student, marks, mean, None, None, note)
    points = fsum(share * worth / 100 for share, worth in zip(known, most, strict=True))
    return Marks(student, marks, mean, round(points, 2), round(100 * points / fsum(most), 2), note)


def _name_of(solution: SolutionRecord) -> str:
    return solution.name if solution.entry else str(PurePosixPath(solution.name).with_suffix(""))


def _is_graded(solution: SolutionRecord, max_score: float) -> bool:
    is_reference = solution.is_reference or _name_of(solution) == "reference"
    is_partial = solution.expected_score and solution.expected_score.high < max_score
    return not (is_reference or is_partial or solution.expectation.wanted)
