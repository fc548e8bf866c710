"""What an `Engine` says of a solution."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.engine.batch import batches_of
from judge.engine.pool import WorkerPool
from judge.engine.work_queue import Heartbeat
from judge.journal.records import ProblemRecord, SolutionRecord
from judge.model.result import CELL_LIMIT, Result
from judge.model.suite import Solution, Suite
from judge.model.text import shorten
from judge.report.analysis.standings import standing_of
from judge.report.columns import result_row


@dataclass(frozen=True, slots=True)
class CaseResult:
    """A row of `results.csv`, and the texts that the console shows. Later releases may add more."""

    problem: str
    solution: str
    language: str
    case: str
    verdict: str
    time_ms: float | None
    cpu_ms: float | None
    wall_ms: float | None
    memory_mb: float | None
    expected: str
    actual: str
    message: str
    cached: bool
    spread_ms: float | None
    other_verdicts: str
    worker: str
    complete: bool
    score: float | None
    score_multiplier: float | None
    printed: str = field(kw_only=True)
    """What the solution printed beside its answer."""
    traceback: str = field(kw_only=True)
    """The solution's own frames, or the compiler's output."""
    conversation: str = field(kw_only=True)
    """The end of what passed between the solution and the interactor."""


@dataclass(frozen=True, slots=True)
class SolutionResult:
    """Its first four attributes are those columns of `summary.csv`. Later releases may add more."""

    verdict: str
    """That of the first case that failed, or else `AC`. `SKIP` if there is no toolchain."""
    passed: int
    total: int
    score: float | None
    """None if a case that was not judged could change it."""
    cases: tuple[CaseResult, ...] = field(repr=False)


def results_of(
    pool: WorkerPool,
    suite: Suite,
    solution: Solution,
    fail_fast: bool = False,
    heartbeat: Heartbeat = lambda: None,
) -> list[Result]:
    """Judge a solution on a suite's cases, and return the results in their order."""
    work = list(batches_of(suite, [solution], suite.cases, fail_fast, repeat=1))
    found = {
        it.result.case: it.result for some in pool.run(work, heartbeat, coarse=True) for it in some
    }
    return [found[case.id] for case in suite.cases]


def solution_result(
    problem: ProblemRecord, solution: Solution, results: Sequence[Result]
) -> SolutionResult:
    """`results` has one for each of the problem's cases, in their order."""
    record = SolutionRecord(solution.name, solution.language, solution.expectation)
    standing = standing_of(problem, record, tuple(results))
    cases = tuple(
        CaseResult(
            *result_row(result, solution.language, shorten(case.expected, CELL_LIMIT), True),
            printed=result.printed,
            traceback=result.traceback,
            conversation=result.conversation,
        )
        for case, result in zip(problem.cases, results, strict=True)
    )
    verdict = str(standing.verdict)
    return SolutionResult(verdict, standing.passed, standing.total, standing.score, cases)
