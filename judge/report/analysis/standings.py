"""How each solution did over its problem's cases."""

import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from operator import attrgetter
from statistics import median

from judge.journal.records import Journal, ProblemRecord, SolutionRecord
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.scoring import GroupScore, Scheme, Score
from judge.model.text import one_line
from judge.model.verdict import FAILURES, Expectation, ScoreRange, Verdict

# Sets, because these tests are made for every result of a run.
NOT_PASSED = FAILURES | {Verdict.JE}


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
    """Infinite where only the checker knows how much can be won."""
    expected_score: ScoreRange | None
    groups: tuple[GroupScore, ...]
    """What each group that scores has won, and why. Empty for a problem without points."""
    results: tuple[Result, ...]
    unexpected: tuple[Result, ...]
    """The results that are shown in detail: judge errors, and failures if not `as_expected`."""
    unmet: str
    """A sentence for a solution that was to fail or score in some way and did not."""
    entry: str = ""
    """As in its `SolutionRecord`."""
    waits_ms: tuple[float, ...] = ()
    """How long each case took that was stopped while it waited. The times above leave that out."""

    @property
    def path(self) -> str:
        """The solution's file or folder, below the workspace."""
        return f"solutions/{self.problem}/{self.solution}"

    def file_of(self, result: Result | None = None) -> str:
        """Return the path of the file that a result's line is in, or else of the main one."""
        if result and result.file:
            return f"solutions/{self.problem}/{result.file}"
        return f"{self.path}/{self.entry}" if self.entry else self.path

    @property
    def needs_attention(self) -> bool:
        return self.as_expected is False or bool(self.unexpected)


_by_journal: dict[int, tuple[Standing, ...]] = {}
"""Every report asks for them. The key is an `id`, as hashing a journal would read all of it."""


def standings(journal: Journal) -> tuple[Standing, ...]:
    """Return a standing for each solution that the run was asked for, in the reports' order."""
    if id(journal) not in _by_journal:
        _by_journal[id(journal)] = _standings(journal)
        weakref.finalize(journal, _by_journal.pop, id(journal), None)
    return _by_journal[id(journal)]


def _standings(journal: Journal) -> tuple[Standing, ...]:
    grouped = groupby(journal.results, attrgetter("problem", "solution"))
    results = {key: tuple(group) for key, group in grouped}
    found = []
    for problem in journal.problems:
        scheme = scheme_of(problem)
        for solution in problem.solutions:
            if solution.selected:
                own = results.get((problem.id, solution.name), ())
                found.append(_standing(problem, scheme, solution, own))
    return tuple(found)


def standing_of(
    problem: ProblemRecord, solution: SolutionRecord, results: tuple[Result, ...]
) -> Standing:
    return _standing(problem, scheme_of(problem), solution, results)


def scheme_of(problem: ProblemRecord) -> Scheme:
    return Scheme(problem.groups, {case.id: case.group for case in problem.cases})


def by_problem(table: Iterable[Standing]) -> dict[str, list[Standing]]:
    return {problem: list(group) for problem, group in groupby(table, attrgetter("problem"))}


def ranked(table: Iterable[Standing]) -> list[Standing]:
    """Order one problem's solutions by correctness, and then by runtime."""
    return sorted(table, key=lambda each: (-_correctness(each), -each.passed, each.total_ms or 0))


def _correctness(standing: Standing) -> float:
    """The share of the score or, for a solution that stopped before it had one, of the cases."""
    if standing.score is None:
        return standing.passed / max(standing.total, 1)
    return standing.score / (standing.max_score if standing.max_score < inf else 1)


def runtime_ms(result: Result) -> float | None:
    """The solution's own time or, where it did not live to tell that, the whole process's."""
    return result.cpu_ms if result.time_ms is None else result.time_ms


def spread_ms(result: Result) -> float | None:
    """The slowest less the quickest of a case's runs under `--repeat`."""
    times = result.repeats_ms
    return round(max(times) - min(times), 3) if len(times) > 1 else None


def _standing(
    problem: ProblemRecord,
    scheme: Scheme,
    solution: SolutionRecord,
    results: tuple[Result, ...],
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
        unexpected=tuple(
            result for result in failed if shows_failures or result.verdict is Verdict.JE
        ),
        unmet=unmet,
        entry=solution.entry,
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
        f"{it.name} {it.points:g}" + f" ({it.reason})" * (it.points < it.max_points < inf)
        for it in score.groups
        if it.points is not None and it.max_points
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
