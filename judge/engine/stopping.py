"""When a solution is run no further, and what its remaining cases get."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judge.engine.batch import Batch, Outcome
from judge.engine.results import not_run, skipped
from judge.model.result import Result, SkipReason
from judge.model.suite import Case, Solution
from judge.model.verdict import FAILURES, Expectation, Verdict

STOPPED = "not run, as the solution had already stopped"


def stop_rule(solution: Solution, fail_fast: bool) -> frozenset[Verdict]:
    """Return the verdicts after which a solution is run no further."""
    if fail_fast:
        return FAILURES
    is_slow = solution.expectation is Expectation.TIME_LIMIT_EXCEEDED
    return frozenset({Verdict.TLE} if is_slow else ())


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
