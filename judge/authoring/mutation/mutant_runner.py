"""Run mutants on cases, within a deadline and under a time limit that suits the reference."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice

from judge.authoring.mutation.mutants import Mutant
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.model.diagnostic import JudgeError
from judge.model.limits import Limits
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.suite import Case, Solution
from judge.model.verdict import Verdict

_TIMES_THE_REFERENCE, _LEAST_SECONDS = 10, 0.2
_MUTANTS_PER_WORKER = 15
_STOP_AT = frozenset({Verdict.TLE})


class OutOfTimeError(Exception):
    """The deadline has passed, and the work under way was cancelled."""


def until(deadline: float, pool: WorkerPool) -> AbstractContextManager[None]:
    """Return a block in which all work on the pool raises OutOfTimeError after `deadline`."""

    def keep_deadline(_: int) -> None:
        if time.monotonic() > deadline:
            raise OutOfTimeError

    return pool.watched_by(keep_deadline)


class MutantRunner:
    """Judges mutants of one problem's reference."""

    def __init__(self, pool: WorkerPool, problem: ProblemSpec) -> None:
        self._pool, self.problem = pool, problem

    def of_reference(self, reference: Solution, cases: Sequence[Case]) -> dict[str, Result]:
        """Return the reference's result on each case, by the case's id."""
        batch = Batch(self.problem, reference, tuple(cases))
        (results,) = self._pool.run([batch])
        return {result.case: result for result in results}

    def limits_beside(self, reference: Mapping[str, Result]) -> Limits:
        """Return limits under which an endless mutant costs little more than the reference."""
        slowest = max((result.cpu_ms or 0 for result in reference.values()), default=0) / 1000
        seconds = max(_TIMES_THE_REFERENCE * slowest, _LEAST_SECONDS)
        return replace(self.problem.limits, time=min(seconds, self.problem.limits.time))

    def waves(
        self, mutants: Iterable[Mutant], per_worker: int = _MUTANTS_PER_WORKER
    ) -> Iterator[list[Mutant]]:
        """Cut mutants into groups to judge together, so that a deadline loses little work.

        The groups start small, so that even a short budget gives some outcomes.
        """
        left, size = iter(mutants), min(2, per_worker)
        while wave := list(islice(left, size * self._pool.jobs)):
            yield wave
            size = min(3 * size, per_worker)

    def run(
        self, work: Mapping[Mutant, Sequence[Case]], limits: Limits
    ) -> dict[Mutant, list[Result]]:
        """Judge each mutant on its cases, up to its first TLE."""
        # Results are told apart by their problem's id, since all mutants have the reference's name.
        batches = [
            Batch(
                replace(self.problem, id=str(number), limits=limits),
                mutant.solution,
                tuple(cases),
                stop_at=_STOP_AT,
            )
            for number, (mutant, cases) in enumerate(work.items())
        ]
        table = dict(zip(work, self._pool.run(batches), strict=True))
        for mutant, results in table.items():
            if error := next((result for result in results if result.verdict is Verdict.JE), None):
                help = f"this happened on the mutant at line {mutant.line}: {mutant.change}"
                raise JudgeError(error.message, help=help)
        return table


def catches(result: Result, reference: Mapping[str, Result]) -> bool:
    """Whether a mutant failed a case, or won less for it than the reference did."""
    if result.verdict is Verdict.AC:
        return result.given_score < reference[result.case].given_score
    return result.verdict.is_failure
