"""Cut a run's work into batches, and order them so that the workers finish together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.engine.batch import Batch
from judge.model.solution import Solution
from judge.model.verdict import FAILURES, Expectation, Verdict

_LARGEST_BATCH = 250
_BATCHES_PER_WORKER = 4


def stop_rule(solution: Solution, fail_fast: bool) -> frozenset[Verdict]:
    """Return the verdicts after which a solution is run no further."""
    if fail_fast:
        return FAILURES
    is_slow = solution.expectation is Expectation.TIME_LIMIT_EXCEEDED
    return frozenset({Verdict.TLE} if is_slow else ())


def split(work: Sequence[Batch], jobs: int) -> list[Batch]:
    """Cut batches into pieces that shrink as the work left does.

    A batch that may stop stays whole, so that which cases it skips does not depend on timing.
    """
    whole = [batch for batch in work if batch.stop_at]
    divisible = [batch for batch in work if not batch.stop_at]
    left = sum(len(batch.cases) for batch in divisible)
    firsts: list[Batch] = []
    others: list[Batch] = []
    for batch in divisible:
        first, *rest = _pieces(batch, left, jobs)
        firsts.append(first)
        others.extend(rest)
        left -= len(batch.cases)
    # Each solution's first piece comes early, so that the builds run side by side.
    return [*whole, *firsts, *others]


def _pieces(batch: Batch, left: int, jobs: int) -> Iterator[Batch]:
    start = 0
    # Even a short list of cases is shared out, in case this solution is the slow one, unless
    # there is work enough behind it to hide that.
    shares = jobs * _BATCHES_PER_WORKER
    largest = min(_LARGEST_BATCH, max(len(batch.cases) // shares, left // (5 * shares)))
    while True:
        size = max(1, min(largest, (left - start) // shares))
        yield replace(batch, cases=batch.cases[start : start + size])
        start += size
        if start >= len(batch.cases):
            return
