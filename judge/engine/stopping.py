"""When a solution is run no further, and what its remaining cases get."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.engine.batch import Batch, Outcome
from judge.engine.results import not_run, skipped
from judge.model.result import Result, SkipReason
from judge.model.scoring import Scheme
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import FAILURES, Expectation, Verdict

STOPPED = "not run, as the solution had already stopped"
_TLE = frozenset({Verdict.TLE})


def batches_of(
    suite: Suite, solutions: Iterable[Solution], cases: Sequence[Case], fail_fast: bool, repeat: int
) -> Iterator[Batch]:
    """Give each solution some of a suite's cases, with the verdicts that end each batch.

    A solution that is meant to be too slow is not made to wait out the limit on every case. But
    where groups have points, it runs on every case that could still change its score.
    """
    problem = suite.problem
    scheme = Scheme(problem.groups, {case.id: case.group for case in suite.cases})
    by_stop: dict[str | None, list[Case]] = {}
    for case in cases if scheme.has_points else ():
        by_stop.setdefault(scheme.lost_with(case.group), []).append(case)
    for solution in solutions:
        whole = Batch(problem, solution, tuple(cases), frozenset(), repeat)
        is_slow = solution.expectation is Expectation.TIME_LIMIT_EXCEEDED
        if fail_fast:
            yield replace(whole, stop_at=FAILURES)
        elif not scheme.has_points:
            yield replace(whole, stop_at=_TLE) if is_slow else whole
        elif is_slow or solution.expected_score:
            for group, own in by_stop.items():
                yield replace(whole, cases=tuple(own), stop_at=_TLE if group else frozenset())
        else:
            yield whole


def until_stopped(batch: Batch, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Pass on the outcomes of a batch's first cases. After one that stops it, supply the rest."""
    for done, outcome in enumerate(outcomes, 1):
        yield outcome
        if outcome.result.verdict in batch.stop_at:
            yield from (Outcome(_after(outcome.result, batch, it)) for it in batch.cases[done:])
            return


def _after(cause: Result, batch: Batch, case: Case) -> Result:
    if cause.verdict is Verdict.CE:  # It holds for every case.
        result = not_run(batch, case, Verdict.CE, cause.message, details=cause.traceback)
        result = replace(result, line=cause.line)
    else:
        result = skipped(batch, case, SkipReason.STOPPED, STOPPED)
    # The case was never run, so what it gets holds only while this same stop does.
    return replace(result, cached=cause.cached, worker=cause.worker, is_reusable=False)
