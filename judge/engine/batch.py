"""Define the batch, a worker's unit of work, and divide work into batches."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from judge.languages.catalogue import language_in
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.kinds import Raises, Tests
from judge.model.problem import Isolation, ProblemSpec
from judge.model.scoring import Scheme
from judge.model.source import LanguageKey, Source
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import FAILURES, Expectation, Verdict

_LARGEST_BATCH = 250
_LARGEST_SHARED_BATCH = 2500
_BATCHES_PER_WORKER = 4
_TLE = frozenset({Verdict.TLE})


@dataclass(frozen=True, slots=True)
class Batch:
    """One solution and some cases, with all that is needed to judge them."""

    problem: ProblemSpec
    solution: Solution
    cases: tuple[Case, ...]
    stop_at: frozenset[Verdict] = field(default=frozenset(), metadata=NOT_IN_FINGERPRINT)
    """The verdicts after which the batch's remaining cases are skipped."""
    repeat: int = 1
    captures_answers: bool = False
    """Whether to collect answers instead of checking them: any well-typed answer is AC."""
    may_raise: tuple[tuple[str, Raises], ...] = ()
    """(function name, exception) pairs: raising one counts as an answer. The first match wins."""
    shown_limit: int | None = None
    """The most characters of answer and printed text that a result keeps; None for the default."""
    keeps_streams: bool = False
    """Whether a result's `answer` is the program's stdout, stderr and status, however it ends."""
    budget: float | None = None
    """The CPU seconds that all the cases may take together."""
    hiding_key: bytes = field(default=os.urandom(16), repr=False, metadata=NOT_IN_FINGERPRINT)
    """The judge's secret for digests of hidden answers, or a short answer could be guessed.

    It travels with the batch, so that every worker gives equal answers equal digests.
    """

    @property
    def stays_whole(self) -> bool:
        """Whether a case's result may depend on those before it, so one worker runs them all."""
        return bool(self.stop_at or self.budget) or isinstance(self.problem.kind, Tests)

    @property
    def is_shared(self) -> bool:
        """Whether one process may run several of the batch's cases."""
        return self.problem.isolation_for(self.solution.language_key) is Isolation.SOLUTION


def languages_of(sources: Iterable[Source]) -> list[LanguageKey]:
    return list(dict.fromkeys(map(language_in, sources)))


def split(work: Sequence[Batch], jobs: int) -> list[Batch]:
    """Split batches into ever smaller pieces, so that the workers finish together."""
    whole = [batch for batch in work if batch.stays_whole]
    divisible = [batch for batch in work if not batch.stays_whole]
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
    """Split one batch. `left` counts its cases plus those of all later batches."""
    # Even a short batch is split, in case its solution is the slow one. A shared batch is split
    # less: each piece starts a process, which may take as long as a thousand cases.
    shares = jobs * _BATCHES_PER_WORKER if jobs > 1 and not batch.is_shared else 1
    most = _LARGEST_SHARED_BATCH if batch.is_shared else _LARGEST_BATCH
    largest = min(most, max(len(batch.cases) // shares, left // (5 * shares)))
    start = 0
    while start < len(batch.cases):
        size = max(1, min(largest, (left - start) // shares))
        yield replace(batch, cases=batch.cases[start : start + size])
        start += size


def deal(batch: Batch, workers: int) -> list[Batch]:
    """Divide a batch's cases among workers round-robin, as slow cases tend to be adjacent."""
    if (shares := min(workers, len(batch.cases))) < 2 or batch.stays_whole:
        return [batch]
    return [replace(batch, cases=batch.cases[first::shares]) for first in range(shares)]


def batches_of(
    suite: Suite, solutions: Iterable[Solution], cases: Sequence[Case], fail_fast: bool, repeat: int
) -> Iterator[Batch]:
    """Yield the batches that run each solution on `cases`, with the verdicts that stop them.

    A solution that is expected to be too slow stops at its first TLE. If groups have points, it
    still runs on every case that could change its score.
    """
    problem = suite.problem
    # Only a group can give points, and a scheme takes long to make for many cases.
    scored = suite.cases if problem.groups else ()
    scheme = Scheme(problem.groups, {case.id: case.group for case in scored})
    by_stop: dict[str | None, list[Case]] = {}
    for case in cases if scheme.has_points else ():
        by_stop.setdefault(scheme.lost_with(case.group), []).append(case)
    for solution in solutions:
        whole = Batch(problem, solution, tuple(cases), repeat=repeat)
        is_slow = solution.expectation is Expectation.TIME_LIMIT_EXCEEDED
        if fail_fast:
            yield replace(whole, stop_at=FAILURES)
        elif not scheme.has_points:
            yield replace(whole, stop_at=_TLE) if is_slow else whole
        elif is_slow or solution.expected_score:
            for group, part in by_stop.items():
                yield replace(whole, cases=tuple(part), stop_at=_TLE if group else frozenset())
        else:
            yield whole
