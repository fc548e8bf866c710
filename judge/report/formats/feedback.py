"""`feedback/<name>.html`: a page for each student, made only from their row of the gradebook."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from judge.journal.records import Journal, ProblemRecord
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Group
from judge.model.result import Difference, Result
from judge.model.text import CutText, count
from judge.model.verdict import Verdict
from judge.report.analysis.calls import CallRow, call_rows, files_in
from judge.report.analysis.gradebook import Mark, Marks, gradebook
from judge.report.analysis.standings import Standing, scheme_of
from judge.report.analysis.summary import RunSummary, excerpt_text
from judge.report.formats.templates import html_environment
from judge.roster.students import Student

MOST_FAILURES = 20
MEANINGS = {
    Verdict.AC: "passed",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "too slow",
    Verdict.MLE: "too much memory",
    Verdict.OLE: "too much output",
    Verdict.RE: "crashed",
    Verdict.CE: "could not be run",
    Verdict.JE: "not judged",
    Verdict.SKIP: "not run",
}
LABELS = {"actual": "your answer", "exchanges": "conversation", "traceback": "where"}
_VERDICT_ON = re.compile(rf"\b({'|'.join(Verdict)}) on ")


@dataclass(frozen=True, slots=True)
class _GroupRow:
    name: str
    depth: int
    is_hidden: bool
    points: str
    is_full: bool
    cases: str
    reason: str


@dataclass(frozen=True, slots=True)
class _FailedCase:
    heading: str
    message: str
    details: Sequence[tuple[str, str]]
    calls: Sequence[CallRow]


@dataclass(frozen=True, slots=True)
class _Listing:
    """One of the student's source files, with the numbers of the lines at which it failed."""

    name: str
    lines: Sequence[str]
    failing: set[int | None]
    is_cut: bool


@dataclass(frozen=True, slots=True)
class _Section:
    """The part of a student's feedback page that covers one problem."""

    title: str
    score: str
    remarks: Sequence[str]
    limits: str
    groups: Sequence[_GroupRow] = ()
    failures: Sequence[_FailedCase] = ()
    untold: int = 0
    listings: Sequence[_Listing] = ()


class FeedbackPages:
    """Renders the pages of one run's students. The template never sees teachers' notes."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._summary = journal, RunSummary.of(journal)
        self._most = [scheme_of(problem).max_score for problem in journal.problems]
        self._template = html_environment(__package__).get_template("feedback.html.j2")

    def render(self, marks: Marks) -> str:
        student = marks.student
        problems = zip(self._journal.problems, marks.by_problem, self._most, strict=True)
        return self._template.render(
            name=student.name or student.solution,
            id=student.id,
            score=_out_of(marks.points, sum(self._most)),
            total=marks.total,
            date=self._journal.header.started[:10],
            sections=[_section(*marked, self._summary) for marked in problems],
        )


def render(journal: Journal) -> Iterator[tuple[str, str]]:
    """Yield each student's page as (file name, HTML)."""
    pages = FeedbackPages(journal)
    for marks in gradebook(journal):
        yield file_name(marks.student), pages.render(marks)


def file_name(student: Student) -> str:
    """Return the path of a student's page within the feedback folder."""
    parts = ("_" if part in ("", ".", "..") else part for part in student.solution.split("/"))
    return "/".join(parts).replace("\0", "_") + ".html"


def _section(problem: ProblemRecord, mark: Mark, most: float, summary: RunSummary) -> _Section:
    title, standing = problem.title or problem.id, mark.standing
    limits = f"{format_seconds(problem.limits.time)} and {format_bytes(problem.limits.memory)}"
    remarks = list(filter(None, mark.remarks.split("; ")))
    points = None if mark.percentage is None else mark.percentage * most / 100
    if standing is None:
        why = "nothing was judged" if points is None else "nothing was handed in"
        return _Section(title, _out_of(points, most), [why, *remarks], limits)
    hidden = {case.id for case in problem.cases if case.hidden}
    failed = failures_to_tell(standing, hidden)
    return _Section(
        title,
        _out_of(standing.score if most == inf else points, most),
        remarks,
        limits,
        list(_groups(problem, standing, hidden)),
        [_failed_case(result, problem, summary) for result in failed[:MOST_FAILURES]],
        len(failed[MOST_FAILURES:]),
        [] if mark.is_guessed else list(_listings(standing, failed)),
    )


def _listings(standing: Standing, failed: Sequence[Result]) -> Iterator[_Listing]:
    for file in standing.files:
        failing = {fail.line for fail in failed if standing.name_of_file(fail) == file.name}
        lines = file.text.removesuffix("\n").split("\n")
        yield _Listing(file.name, lines, failing, isinstance(file.text, CutText))


def _out_of(points: float | None, most: float) -> str:
    if points is None:
        return "not marked yet"
    return f"{round(points, 2):.12g}" + (f" of {most:.12g}" if most < inf else "") + " points"


def _groups(problem: ProblemRecord, standing: Standing, hidden: set[str]) -> Iterator[_GroupRow]:
    """Yield a table row for each scoring group, and for each other group outside those."""
    verdicts = {result.case: result.verdict for result in standing.results}
    scored = {group.name: group for group in standing.groups}
    with_points = (group for group in problem.groups if group.points)
    needs_all = {group.name for group in with_points if group.aggregate.needs_every_case}
    cases: dict[str, list[str]] = {}
    for case in problem.cases:
        holders = [name for name in scored if Group(name).holds(case.group)]
        for name in holders or [case.group]:
            cases.setdefault(name, []).append(case.id)
    for name, ids in cases.items():
        tally = Counter(verdicts.get(case_id, Verdict.SKIP) for case_id in ids)
        passed = tally.pop(Verdict.AC, 0)
        others = (f"{number:,} {MEANINGS[verdict]}" for verdict, number in tally.items())
        told = ", ".join([f"{passed:,} of {count(len(ids), 'case')} passed", *others])
        is_hidden = hidden.issuperset(ids)
        if not (group := scored.get(name)):
            yield _GroupRow(name, 0, is_hidden, "", not tally, told, "")
            continue
        is_full = group.points == group.max_points or (group.max_points == inf and not tally)
        points = _out_of(group.points, group.max_points).removesuffix(" points")
        reason = "" if is_full or group.points is None else in_plain_words(group.reason, hidden)
        if reason and passed and tally and name in needs_all:
            reason += ", and every case must pass"
        yield _GroupRow(name, group.depth, is_hidden, points, is_full, told, reason)


def in_plain_words(reason: str, hidden: set[str]) -> str:
    """Reword why a group lost points for a student, leaving out the names of hidden cases."""
    for case in sorted((id_ for id_ in hidden if id_ in reason), key=len, reverse=True):
        reason = reason.replace(case, "a hidden case")
    reason = re.sub(r"^\d+ of \d+ cases passed; ", "", reason)
    return _VERDICT_ON.sub(lambda match: f"{MEANINGS[Verdict(match[1])]} on ", reason)


def failures_to_tell(standing: Standing, hidden: set[str]) -> list[Result]:
    """Return the failures to show: a compile error once, then visible cases.

    The first failure of each group comes before any group's second.
    """
    failed = [result for result in standing.results if result.verdict.is_failure]
    unbuilt = [fail for fail in failed if fail.verdict is Verdict.CE]
    # A hidden case's message may have been replaced by a vaguer one.
    unbuilt.sort(key=lambda fail: fail.case in hidden)
    shown = [fail for fail in failed if fail.verdict is not Verdict.CE and fail.case not in hidden]
    firsts = {fail.case.rpartition("/")[0]: fail.case for fail in reversed(shown)}
    shown.sort(key=lambda fail: firsts[fail.case.rpartition("/")[0]] != fail.case)
    return [*unbuilt[:1], *shown]


def _failed_case(result: Result, problem: ProblemRecord, summary: RunSummary) -> _FailedCase:
    subject = "Your program" if result.verdict is Verdict.CE else f"{result.case}:"
    heading = f"{subject} {MEANINGS[result.verdict]}"
    details = dict(summary.details(result))
    calls: list[CallRow] = []
    if (first := problem.notation.first_call) is not None and "input" in details:
        calls = call_rows(summary.cases[result.problem, result.case], result, first)
        details = _without_lists_of_answers(details, result.difference, first, bool(calls))
    labelled = [(LABELS.get(label, label), text) for label, text in details.items()]
    return _FailedCase(heading, result.message, labelled, calls)


def _without_lists_of_answers(
    details: dict[str, str], difference: Difference | None, first_call: int, has_rows: bool
) -> dict[str, str]:
    """Return a sequence of calls' details, with only what its rows, if it has any, do not show."""
    texts = {
        label: files_in(text) if label in ("input", "expected", "actual") else text
        for label, text in details.items()
    }
    if not has_rows:
        numbered = enumerate(details["input"].split("\n"), first_call)
        texts["input"] = "\n".join(f"{number}: {call}" for number, call in numbered)
    # An excerpt without lines lies within one long answer.
    if difference and (not has_rows or difference.expected.line is None):
        texts["expected"] = excerpt_text(difference.expected, difference.place)
        texts["actual"] = excerpt_text(difference.actual, difference.place)
    return {label: text for label, text in texts.items() if text}
