"""Judge one solution on a suite, and summarise the results as a `SolutionResult`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from judge.engine.batch import batches_of
from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.journal.records import ProblemRecord, SolutionRecord
from judge.model.result import Result
from judge.model.suite import Solution, Suite
from judge.report.analysis.standings import standing_of
from judge.report.columns import CaseResult, RunFacts, case_results


@dataclass(frozen=True, slots=True)
class SolutionResult:
    """How one solution did: four columns of `summary.csv`, and `cases`. More may be added."""

    verdict: str
    """The first failed case's verdict, or `AC` if none failed, or `SKIP` with no toolchain."""
    passed: int
    total: int
    score: float | None
    """The solution's score, or None if a case that was not judged could change it."""
    cases: tuple[CaseResult, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Stops:
    """When to stop judging a solution before its last case."""

    fail_fast: bool = False
    budget: float | None = None
    """The CPU seconds that all its cases may take."""


_NO_STOPS = Stops()


def results_of(
    pool: WorkerPool,
    suite: Suite,
    solution: Solution,
    stops: Stops = _NO_STOPS,
    heartbeat: Heartbeat = no_heartbeat,
) -> list[Result]:
    """Judge a solution on a suite's cases, and return the results in their order."""
    batches = batches_of(suite, [solution], suite.cases, stops.fail_fast, repeat=1)
    work = [replace(batch, budget=stops.budget) for batch in batches]
    results = chain.from_iterable(pool.run(work, heartbeat, coarse=True))
    by_case = {result.case: result for result in results}
    return [by_case[case.id] for case in suite.cases]


def solution_result(
    problem: ProblemRecord, solution: Solution, results: Sequence[Result]
) -> SolutionResult:
    """Summarise a solution's results, given one for each of the problem's cases, in order."""
    record = SolutionRecord(solution.name, solution.language, solution.expectation)
    standing = standing_of(problem, record, tuple(results))
    run = RunFacts([replace(problem, solutions=(record,))], is_complete=True)
    cases = case_results(results, run)
    verdict = str(standing.verdict)
    return SolutionResult(verdict, standing.passed, standing.total, standing.score, cases)
