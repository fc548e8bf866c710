"""How each solution did over its problem's cases."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import fsum
from operator import attrgetter
from statistics import median

from judge.model.limits import Limits
from judge.model.record import Journal, ProblemRecord, SolutionRecord
from judge.model.result import Result
from judge.model.verdict import FAILURES, Expectation, Verdict

# Sets, because these tests are made for every result of a run.
_NOT_PASSED = FAILURES | {Verdict.JE}


@dataclass(frozen=True, slots=True)
class Standing:
    """A row of `summary.csv`, and the results behind it. None is what the run cannot tell."""

    problem: str
    solution: str
    language: str
    verdict: Verdict | None
    """That of the first failing case. None if the run stopped with none failed and some to go."""
    expected_verdict: Expectation
    as_expected: bool | None
    passed: int
    total: int
    """The cases that the run was asked for."""
    score: float | None
    first_failure: str
    total_ms: float | None
    median_ms: float | None
    max_ms: float | None
    max_memory_mb: float | None
    limit_used: float | None
    max_score: float
    results: tuple[Result, ...]
    unexpected: tuple[Result, ...]
    """The results that are shown in detail: judge errors, and failures if not `as_expected`."""

    @property
    def path(self) -> str:
        """The solution's file, below the workspace."""
        return f"solutions/{self.problem}/{self.solution}"

    @property
    def needs_attention(self) -> bool:
        return self.as_expected is False or bool(self.unexpected)

    @property
    def unmet(self) -> str:
        """A sentence for a solution that was to fail in some way and did not, or else nothing."""
        if self.as_expected is not False or not self.expected_verdict.wanted:
            return ""
        rejected = self.expected_verdict is Expectation.REJECTED
        wanted = "to fail a case" if rejected else f"to get {self.expected_verdict}"
        got = "passed every case" if self.verdict is Verdict.AC else f"got {self.verdict}"
        return f"expected {wanted}, but it {got}"


def standings(journal: Journal) -> tuple[Standing, ...]:
    """Return a standing for each solution that the run was asked for, in the reports' order."""
    grouped = groupby(journal.results, attrgetter("problem", "solution"))
    results = {key: tuple(group) for key, group in grouped}
    found = []
    for problem in journal.problems:
        scored = _scored_groups(problem)
        for solution in problem.solutions:
            if solution.selected:
                own = results.get((problem.id, solution.name), ())
                found.append(_standing(problem, scored, solution, own))
    return tuple(found)


def standing_of(
    problem: ProblemRecord, solution: SolutionRecord, results: tuple[Result, ...]
) -> Standing:
    return _standing(problem, _scored_groups(problem), solution, results)


def by_problem(table: Iterable[Standing]) -> dict[str, list[Standing]]:
    return {problem: list(group) for problem, group in groupby(table, attrgetter("problem"))}


def ranked(table: Iterable[Standing]) -> list[Standing]:
    """Order one problem's solutions by correctness, and then by runtime."""
    return sorted(table, key=lambda each: (-_correctness(each), -each.passed, each.total_ms or 0))


def _correctness(standing: Standing) -> float:
    """The share of the score or, for a solution that stopped before it had one, of the cases."""
    if standing.score is None:
        return standing.passed / max(standing.total, 1)
    return standing.score / standing.max_score


def runtime_ms(result: Result) -> float | None:
    """The solution's own time or, where it did not live to tell that, the whole process's."""
    return result.cpu_ms if result.time_ms is None else result.time_ms


def spread_ms(result: Result) -> float | None:
    """The slowest less the quickest of a case's runs under `--repeat`."""
    times = result.repeats_ms
    return round(max(times) - min(times), 3) if len(times) > 1 else None


@dataclass(frozen=True, slots=True)
class _ScoredGroup:
    points: float
    cases: tuple[str, ...]


def _scored_groups(problem: ProblemRecord) -> list[_ScoredGroup]:
    scored = (
        _ScoredGroup(
            group.points, tuple(case.id for case in problem.cases if group.holds(case.group))
        )
        for group in problem.groups
        if group.points
    )
    return [group for group in scored if group.cases]


def _standing(
    problem: ProblemRecord,
    scored: Sequence[_ScoredGroup],
    solution: SolutionRecord,
    results: tuple[Result, ...],
) -> Standing:
    by_case = {result.case: result.verdict for result in results}
    verdicts = list(by_case.values())
    total = sum(case.selected for case in problem.cases)
    failed = [result for result in results if result.verdict in _NOT_PASSED]
    as_expected = solution.expectation.is_met(set(verdicts), len(results) == len(problem.cases))
    times = [time for time in map(runtime_ms, results) if time is not None]
    memory = [result.memory_mb for result in results if result.memory_mb is not None]
    return Standing(
        problem=problem.id,
        solution=solution.name,
        language=solution.language,
        verdict=failed[0].verdict if failed else _verdict_without_failures(verdicts, total),
        expected_verdict=solution.expectation,
        as_expected=as_expected,
        passed=verdicts.count(Verdict.AC),
        total=total,
        score=_score(by_case, scored, len(problem.cases)),
        first_failure=failed[0].case if failed else "",
        total_ms=round(sum(times), 3) if times else None,
        median_ms=round(median(times), 3) if times else None,
        max_ms=max(times, default=None),
        max_memory_mb=max(memory, default=None),
        limit_used=_limit_used(results, failed, problem.limits),
        max_score=_total(scored) if scored else 100.0,
        results=results,
        unexpected=tuple(
            result for result in failed if as_expected is False or result.verdict is Verdict.JE
        ),
    )


def _verdict_without_failures(verdicts: Sequence[Verdict], total: int) -> Verdict | None:
    if Verdict.SKIP in verdicts or total == 0:
        return Verdict.SKIP
    return Verdict.AC if len(verdicts) >= total else None


def _score(
    by_case: Mapping[str, Verdict], scored: Sequence[_ScoredGroup], cases: int
) -> float | None:
    """Return the score if no case that is still unjudged could change it."""
    verdicts = list(by_case.values())
    if Verdict.CE in verdicts and Verdict.AC not in verdicts:
        return 0.0
    if not scored:
        if not cases or len(verdicts) < cases or Verdict.JE in verdicts or Verdict.SKIP in verdicts:
            return None
        passed = verdicts.count(Verdict.AC)
        # Rounding must not give full marks to a solution that failed a case.
        return 100.0 if passed == cases else min(round(100 * passed / cases, 2), 99.99)
    won = []
    for group in scored:
        seen = set(map(by_case.get, group.cases))
        if seen == {Verdict.AC}:
            won.append(group)
        elif seen.isdisjoint(FAILURES):
            return None
    return _total(won)


def _total(scored: Iterable[_ScoredGroup]) -> float:
    """Add points as people would, so that 0.1 and 0.2 make 0.3."""
    return float(f"{fsum(group.points for group in scored):.12g}")


def _limit_used(
    results: Iterable[Result], failed: Iterable[Result], limits: Limits
) -> float | None:
    shares = [result.cpu_ms / limits.time for result in results if result.cpu_ms is not None]
    # A solution that was stopped while it waited used up the wall limit instead.
    shares += [
        result.wall_ms / limits.wall
        for result in failed
        if result.verdict is Verdict.TLE and result.wall_ms is not None
    ]
    return round(max(shares) / 1000, 6) if shares else None
