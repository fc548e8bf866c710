"""`results.json`: one student's results, as Gradescope takes them from an autograder."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import fsum, isfinite

from judge.journal.records import CaseRecord, Journal, ProblemRecord
from judge.model.diagnostic import Diagnostic, InputError, Severity
from judge.model.problem import Group
from judge.model.result import Result
from judge.model.scoring import GroupScore
from judge.model.text import count, printable
from judge.model.verdict import Verdict
from judge.report.analysis.gradebook import Mark, gradebook
from judge.report.analysis.standings import Standing, scheme_of
from judge.report.analysis.summary import RunSummary
from judge.report.formats import feedback
from judge.report.formats.catalogue import Output


def render(journal: Journal, output: Output) -> str | None:
    """Return the file, or None for a blank mark, since Gradescope's format needs a score."""
    marked = list(zip(journal.problems, _only_marks(journal), strict=True))
    if journal.errors or any(mark.percentage is None for _, mark in marked):
        notes = "; ".join(note for _, mark in marked for note in mark.notes)
        message = "results.json is not written, because the mark is blank"
        output.tell([Diagnostic(message, help=notes, severity=Severity.WARNING)])
        return None
    summary, points = RunSummary.of(journal), []
    remarks: list[str] = []
    tests: list[dict[str, object]] = []
    for problem, mark in marked:
        prefix = f"{problem.title or problem.id}: " if len(marked) > 1 else ""
        points.append((mark.percentage or 0) / 100 * scheme_of(problem).max_score)
        if remark := mark.remarks if mark.standing else "nothing was handed in":
            remarks.append(prefix + remark)
        if mark.standing:
            tests += _Tests(problem, mark.standing, summary).entries(prefix)
    results = {
        "extra_data": {"batch-judge": journal.header.judge},
        "score": round(fsum(points), 2),
        "output": printable("\n".join(remarks)),
        # A solution's own output must never be rendered as HTML.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def _only_marks(journal: Journal) -> list[Mark]:
    """Return the mark of each problem's one solution. Raise InputError if it has several.

    As in the gradebook, the reference has no mark, so it cannot stand in for a missing file.
    """
    book, marks = gradebook(journal), []
    for place, problem in enumerate(journal.problems):
        column = [row.by_problem[place] for row in book]
        judged = [mark for mark in column if mark.standing]
        if len(judged) > 1:
            message = f"--format gradescope is for one solution, and {problem.id} has"
            help = f"name one, as in `judge run solutions/{problem.id}/FILE`"
            raise InputError(f"{message} {count(len(judged), 'solution')}", help=help)
        is_blank = problem.submissions or any(mark.percentage is None for mark in column)
        marks.append(judged[0] if judged else Mark(None if is_blank else 0.0))
    if not any(mark.standing for mark in marks) and not journal.errors:
        message = "--format gradescope needs a student's solution, and the run has none"
        raise InputError(message, help="the reference, and solutions meant to fail, do not count")
    return marks


class _Shares:
    """Shares out the points that a solution won, and could win, among a problem's cases."""

    def __init__(self, problem: ProblemRecord, results: Mapping[str, Result]) -> None:
        self._scheme, self._results = scheme_of(problem), results
        score = self._scheme.score(results)
        whole = GroupScore("", score.points, self._scheme.max_score, "", depth=-1)
        names = {case.group for case in problem.cases}
        self._group_of = {name: _scoring_group(name, score.groups) or whole for name in names}
        self._sizes = Counter(self._group_of[case.group] for case in problem.cases)
        self._own = {group: _own_points(group, score.groups) for group in self._sizes}
        self._claims = dict.fromkeys(self._sizes, 0.0)
        for case in problem.cases:
            self._claims[self._group_of[case.group]] += self._claim(case)

    def max_score(self, case: CaseRecord) -> float:
        """Return a case's share of the points that its group can win: by weight, or else equal."""
        if (weighted := self._scheme.weighted_points(case.id)) is not None:
            return weighted
        group = self._group_of[case.group]
        _, most = self._own[group]
        return most / self._sizes[group]

    def score(self, case: CaseRecord) -> float:
        """Return a case's part of the points that its group won, which go to its passed cases."""
        group = self._group_of[case.group]
        won, _ = self._own[group]
        if (score := self._claim(case)) and group.name:
            score *= won / self._claims[group]
        return round(min(score, self.max_score(case)), 4)

    def why_lost(self, case: CaseRecord) -> str:
        """Return why a case that passed lost points because of other cases, or ""."""
        has_lost = self.score(case) < round(min(self._claim(case), self.max_score(case)), 4)
        return self._group_of[case.group].reason if has_lost else ""

    def _claim(self, case: CaseRecord) -> float:
        """Return what a case would score if its group's other cases did not matter."""
        result = self._results.get(case.id)
        if result is None or result.verdict is not Verdict.AC:
            return 0.0
        if result.score is not None and self._group_of[case.group].name:
            return result.score
        share = 1.0 if result.score_multiplier is None else result.score_multiplier
        return share * self.max_score(case)


class _Tests:
    """Makes Gradescope's tests from one solution's results: one for each case."""

    def __init__(self, problem: ProblemRecord, standing: Standing, summary: RunSummary) -> None:
        self._cases, self._summary = problem.cases, summary
        self._results = {result.case: result for result in standing.results}
        self._shares = _Shares(problem, self._results)
        self._hidden = {case.id for case in problem.cases if case.hidden}
        self._unscored = _scored_by_hidden_cases(problem)
        told = feedback.failures_to_tell(standing, self._hidden)[: feedback.MOST_FAILURES]
        self._detailed = {result.case for result in told}

    def entries(self, prefix: str) -> Iterator[dict[str, object]]:
        hidden_so_far = Counter[str]()
        for case in self._cases:
            name = case.id
            if case.hidden:  # Its name may tell its values.
                hidden_so_far[case.group] += 1
                name = f"{case.group}: hidden case {hidden_so_far[case.group]}"
            most = round(self._shares.max_score(case), 4)
            points = {"score": self._shares.score(case), "max_score": most}
            yield {
                "name": printable(prefix + name),
                "status": "passed" if self._verdict(case) is Verdict.AC else "failed",
                **({} if case.id in self._unscored else points),
                "visibility": _visibility(case),
                "output": printable(self._output(case)),
            }

    def _verdict(self, case: CaseRecord) -> Verdict:
        return self._results[case.id].verdict if case.id in self._results else Verdict.SKIP

    def _output(self, case: CaseRecord) -> str:
        lines = [feedback.MEANINGS[self._verdict(case)]]
        if case.id in self._detailed:
            result = self._results[case.id]
            details = self._summary.details(result)
            lines.append(result.message)
            lines += (f"\n{feedback.LABELS.get(label, label)}:\n{text}" for label, text in details)
        elif case.id in self._unscored:
            lines.append("Its points also depend on hidden cases.")
        elif reason := self._shares.why_lost(case):
            lines.append(f"Points lost: {feedback.in_plain_words(reason, self._hidden)}")
        return "\n".join(lines)


def _scored_by_hidden_cases(problem: ProblemRecord) -> set[str]:
    """Return the visible cases whose scores would tell a student whether hidden cases passed."""

    def shares_if_hidden_get(verdict: Verdict) -> _Shares:
        results = (
            Result(problem.id, "", case.id, verdict if case.hidden else Verdict.AC)
            for case in problem.cases
        )
        return _Shares(problem, {result.case: result for result in results})

    passed, failed = map(shares_if_hidden_get, (Verdict.AC, Verdict.WA))
    visible = (case for case in problem.cases if not case.hidden)
    return {case.id for case in visible if passed.score(case) != failed.score(case)}


def _visibility(case: CaseRecord) -> str:
    """Return when students see a test. Resubmitting must not let them probe a hidden case."""
    if not case.hidden:
        return "visible"
    return "after_published" if case.visibility in ("", "visible") else case.visibility


def _scoring_group(case_group: str, groups: Sequence[GroupScore]) -> GroupScore | None:
    """Return the innermost scoring group around a case's group, if there is one."""
    holders = (group for group in groups if Group(group.name).holds(case_group))
    return max(holders, key=lambda group: group.depth, default=None)


def _own_points(group: GroupScore, groups: Sequence[GroupScore]) -> tuple[float, float]:
    """Return the points that a group won and could win, without those of the groups inside it."""
    below = (other for other in groups if other.depth == group.depth + 1)
    inner = [other for other in below if not group.name or Group(group.name).holds(other.name)]
    won = (group.points or 0) - fsum(other.points or 0 for other in inner)
    most = group.max_points - fsum(other.max_points for other in inner)
    return max(0.0, won), max(0.0, most) if isfinite(most) else 0.0
