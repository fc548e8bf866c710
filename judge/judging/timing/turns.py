"""Run one problem's solutions in turn on one core, round after round, and check every answer."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from random import Random

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.judging.timing.race import Race
from judge.model.chunks import in_chunks
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import Verdict
from judge.report.analysis.standings import runtime_ms

_TURN_MS = 40
"""About how long the slowest solution runs before the next has its turn. A machine's pace hardly
changes in that time."""
_FEW_ROUNDS = 16
_CLOCK_MS = 0.001
_STOP_AT = frozenset(Verdict) - {Verdict.AC}


class Turns:
    """Runs the rounds of one race. In a round, each solution that is running does every case."""

    def __init__(self, suite: Suite, solutions: Sequence[Solution]) -> None:
        self._cases = suite.cases
        settings = replace(suite.problem.settings, warms_memory=True)
        # Results name their problem and solution. Two versions of a solution have one name, so
        # each entrant's batch gets a problem id of its own.
        self._batches = {
            solution: Batch(
                replace(suite.problem, id=str(number), settings=settings), solution, (), _STOP_AT
            )
            for number, solution in enumerate(solutions)
        }
        self._wall_ms: dict[str, float] = defaultdict(float)
        """The longest that any solution has taken on each case, by the case's id."""
        self._random = Random(0)
        self.failures: dict[Solution, Result] = {}
        """The first result that was not AC, for each solution that has one."""

    def build(self, pool: WorkerPool) -> list[Solution]:
        """Build every solution by running its first case, and return those that passed it."""
        return list(self._run(pool, list(self._batches), [self._cases[:1]]))

    def run(
        self, pool: WorkerPool, race: Race[Solution], seconds: float, on_round: Callable[[], object]
    ) -> None:
        """Add rounds until the race ends, or until another would not fit in `seconds`.

        The first round always runs to its end, so that every answer is checked.
        """
        deadline = time.monotonic() + seconds
        while race.running:
            began = time.monotonic()
            times = self._run(pool, race.running, self._turns())
            ended, ran = time.monotonic(), len(race.running)
            race.add_round(times, are_rounds_scarce=ended - began > seconds / _FEW_ROUNDS)
            on_round()
            if ended + (ended - began) * len(race.running) / ran > deadline:
                break

    def _turns(self) -> list[Sequence[Case]]:
        """Cut the cases into turns. A case that has not run yet counts as a quarter of a turn."""

        def length(case: Case) -> int:
            return round(self._wall_ms[case.id] or _TURN_MS / 4)

        # Stopping at a failure is no reason to stay whole, since `_run` stops between turns too.
        if any(replace(batch, stop_at=frozenset()).stays_whole for batch in self._batches.values()):
            return [self._cases]
        return list(in_chunks(self._cases, length, _TURN_MS))

    def _run(
        self, pool: WorkerPool, solutions: Sequence[Solution], turns: Sequence[Sequence[Case]]
    ) -> Mapping[Solution, float]:
        """Return the total time of each solution that passed. Each turn has a new random order."""
        totals = dict.fromkeys(solutions, _CLOCK_MS)
        for cases in turns:
            order = self._random.sample(list(totals), len(totals))
            work = [replace(self._batches[solution], cases=tuple(cases)) for solution in order]
            table = pool.run(work)
            for solution, results in zip(order, table, strict=True):
                if failure := next((row for row in results if row.verdict is not Verdict.AC), None):
                    self.failures[solution] = failure
                    del totals[solution]
                else:
                    totals[solution] += sum(runtime_ms(result) or 0 for result in results)
            for result in chain.from_iterable(table):
                self._wall_ms[result.case] = max(self._wall_ms[result.case], result.wall_ms or 0)
        return totals


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keep this thread, and the threads and processes that it starts, on a single core."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
