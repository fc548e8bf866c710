"""How each solution did over its problem's cases."""

import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from operator import attrgetter
from statistics import median

from judge.journal.records import FileRecord, Journal, ProblemRecord, SolutionRecord
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.scoring import GroupScore, Scheme, Score
from judge.model.text import one_line
from judge.model.verdict import FAILURES, Expectation, ScoreRange, Verdict

# A set, because every result of a run is tested against it.
NOT_PASSED = FAILURES | {Verdict.JE}


@dataclass(frozen=True, slots=True)
class Standing:
    """How one solution did: a row of `summary.csv`, and its results. None means unknown."""

    problem: str
    solution: str
    language: str
    verdict: Verdict | None
    """The first failing case's verdict, else AC or SKIP; None if unfinished with no failure."""
    expected_verdict: Expectation
    as_expected: bool | None
    passed: int
    total: int
    """The number of cases that the run selected."""
    score: float | None
    first_failure: str
    total_ms: float | None
    median_ms: float | None
    max_ms: float | None
    max_memory_mb: float | None
    limit_used: float | None
    max_score: float
    """The highest possible score, or infinity if only the checker knows it."""
    expected_score: ScoreRange | None
    groups: tuple[GroupScore, ...]
    """Each scoring group's points and their reason. Empty for a problem without points."""
    results: tuple[Result, ...]
    unexpected: tuple[Result, ...]
    """The results to show in detail: judge errors, and failures that were not expected."""
    unmet: str
    """A sentence saying how the solution missed its expected failure or score, or ""."""
    entry: str = ""
    """The main file within the solution's folder, or "" if the solution is a single file."""
    waits_ms: tuple[float, ...] = ()
    """The wall times of cases that were killed while idle, which the other times leave out."""
    files: tuple[FileRecord, ...] = ()
    """The solution's source, as far as the journal holds it."""

    @property
    def path(self) -> str:
        """The solution's file or folder, relative to the workspace."""
        return f"solutions/{self.problem}/{self.solution}"

    def file_of(self, result: Result | None = None) -> str:
        """Return the path of the file that `result.line` refers to, or else of the main file."""
        return f"solutions/{self.problem}/{self.name_of_file(result)}"

    def name_of_file(self, result: Result | None = None) -> str:
        """Return the same path as `file_of`, but from the problem's folder of solutions."""
        if result and result.file:
            return result.file
        return f"{self.solution}/{self.entry}" if self.entry else self.solution

    @property
    def needs_attention(self) -> bool:
        return self.as_expected is False or bool(self.unexpected)


_by_journal: dict[int, tuple[Standing, ...]] = {}
"""A cache of standings by `id(journal)`, since hashing a journal would read all of it."""


def standings(journal: Journal) -> tuple[Standing, ...]:
    """Return a standing for each solution that the run selected, in report order."""
    if id(journal) not in _by_journal:
        _by_journal[id(journal)] = _standings(journal)
        weakref.finalize(journal, _by_journal.pop, id(journal), None)
    return _by_journal[id(journal)]


def _standings(journal: Journal) -> tuple[Standing, ...]:
    grouped = groupby(journal.results, attrgetter("problem", "solution"))
    results = {key: tuple(group) for key, group in grouped}
    table = []
    for problem in journal.problems:
        scheme = scheme_of(problem)
        for solution in problem.solutions:
            if solution.selected:
                judged = results.get((problem.id, solution.name), ())
                table.append(_standing(problem, scheme, solution, judged))
    return tuple(table)


def standing_of(
    problem: ProblemRecord, solution: SolutionRecord, results: tuple[Result, ...]
) -> Standing:
    return _standing(problem, scheme_of(problem), solution, results)


def scheme_of(problem: ProblemRecord) -> Scheme:
    weights = {case.id: case.weight for case in problem.cases if case.weight}
    return Scheme(problem.groups, {case.id: case.group for case in problem.cases}, weights)


def by_problem(table: Iterable[Standing]) -> dict[str, list[Standing]]:
    return {problem: list(group) for problem, group in groupby(table, attrgetter("problem"))}


def ranked(table: Iterable[Standing]) -> list[Standing]:
    """Order one problem's solutions by correctness, and then by runtime."""
    return sorted(table, key=lambda row: (-_correctness(row), -row.passed, row.total_ms or 0))


def _correctness(standing: Standing) -> float:
    """Return the share of the score that was won, or of cases passed if there is no score."""
    if standing.score is None:
        return standing.passed / max(standing.total, 1)
    return standing.score / (standing.max_score if standing.max_score < inf else 1)


def runtime_ms(result: Result) -> float | None:
    """Return the time that the solution's driver measured, or else the process's CPU time."""
    return result.cpu_ms if result.time_ms is None else result.time_ms


def spread_ms(result: Result) -> float | None:
    """Return the slowest minus the quickest time of a case's `--repeat` runs, if repeated."""
    times = result.repeats_ms
    return round(max(times) - min(times), 3) if len(times) > 1 else None


def _standing(
    problem: ProblemRecord, scheme: Scheme, solution: SolutionRecord, results: tuple[Result, ...]
) -> Standing:
    verdicts = [result.verdict for result in results]
    total = sum(case.selected for case in problem.cases)
    failed = [result for result in results if result.verdict in NOT_PASSED]
    verdict = failed[0].verdict if failed else _verdict_without_failures(verdicts, total)
    score = scheme.score({result.case: result for result in results})
    as_expected = solution.expectation.is_met(set(verdicts), len(results) == len(problem.cases))
    shows_failures = as_expected is False
    unmet = _unmet_verdict(solution.expectation, verdict) if as_expected is False else ""
    if (wanted := solution.expected_score) and as_expected is not False:
        is_met = wanted.is_met(score.least, score.most)
        # A program that does not build is no example of any score.
        if is_met is False or Verdict.CE in verdicts:
            as_expected, unmet = False, _unmet_score(wanted, score, verdict)
            shows_failures = score.most < wanted.low or Verdict.CE in verdicts
        else:
            as_expected = as_expected and is_met
    judge_errors = (result for result in failed if result.verdict is Verdict.JE)
    times = [time for time in map(runtime_ms, results) if time is not None]
    memory = [result.memory_mb for result in results if result.memory_mb is not None]
    return Standing(
        problem=problem.id,
        solution=solution.name,
        language=solution.language,
        verdict=verdict,
        expected_verdict=solution.expectation,
        as_expected=as_expected,
        passed=verdicts.count(Verdict.AC),
        total=total,
        score=score.points,
        first_failure=failed[0].case if failed else "",
        total_ms=round(sum(times), 3) if times else None,
        median_ms=round(median(times), 3) if times else None,
        max_ms=max(times, default=None),
        max_memory_mb=max(memory, default=None),
        limit_used=_limit_used(results, failed, problem.limits),
        max_score=scheme.max_score,
        expected_score=solution.expected_score,
        groups=score.groups,
        results=results,
        unexpected=tuple(failed if shows_failures else judge_errors),
        unmet=unmet,
        entry=solution.entry,
        files=solution.files,
        waits_ms=tuple(filter(None, (result.waited_ms for result in failed))),
    )


def _unmet_verdict(expectation: Expectation, verdict: Verdict | None) -> str:
    if not expectation.wanted:
        return ""
    wanted = "to fail a case" if expectation is Expectation.REJECTED else f"to get {expectation}"
    got = "passed every case" if verdict is Verdict.AC else f"got {verdict}"
    return f"expected {wanted}, but it {got}"


def _unmet_score(wanted: ScoreRange, score: Score, verdict: Verdict | None) -> str:
    if verdict is Verdict.CE:
        return f"expected to score {wanted}, but it got CE"
    got = f"scored {ScoreRange(score.least, score.most)}"
    parts = "; ".join(
        f"{group.name} {group.points:g}"
        + (f" ({group.reason})" if group.points < group.max_points < inf else "")
        for group in score.groups
        if group.points is not None and group.max_points
    )
    return one_line(f"expected to score {wanted}, but it {got}: {parts}".removesuffix(": "))


def _verdict_without_failures(verdicts: Sequence[Verdict], total: int) -> Verdict | None:
    if Verdict.SKIP in verdicts or total == 0:
        return Verdict.SKIP
    return Verdict.AC if len(verdicts) >= total else None


def _limit_used(
    results: Iterable[Result], failed: Iterable[Result], limits: Limits
) -> float | None:
    shares = [result.cpu_ms / limits.time for result in results if result.cpu_ms is not None]
    # A solution that was stopped while it waited used up the wall limit instead.
    shares += [result.waited_ms / limits.wall for result in failed if result.waited_ms]
    return round(max(shares) / 1000, 6) if shares else None
