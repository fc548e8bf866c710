"""`isolation: solution`: many cases in one process, and each that fails there again alone."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from time import monotonic
from typing import Any

from judge.engine.batch import Outcome
from judge.engine.build.builder import Build
from judge.engine.kinds.runner import Runner, merged
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure
from judge.sandbox.runner import BYTES_AT_ONCE

_MOST_JOBS = 5000
"""For one process. They are all staged again whenever a process ends early."""
_HELD_SECONDS = 1.0
"""How long a process goes on after a failure, which holds back the outcomes that follow it."""


def shared_outcomes(runner: Runner[Any]) -> Generator[Outcome, None, None]:
    """Yield an outcome for each case of the runner's batch, in order."""
    batch, build = runner.batch, runner.build()
    for _, alike in groupby(batch.cases, attrgetter("hidden")):
        cases = list(alike)
        if batch.repeat == 1:
            yield from _Turns(runner, build, cases).outcomes()
            continue
        # No process gets a case twice, or it could remember the answer and seem quick.
        for part in ([case] for case in cases) if batch.stop_at else [cases]:
            runs = [list(_Turns(runner, build, part).outcomes()) for _ in range(batch.repeat)]
            yield from (merged(list(of_case)) for of_case in zip(*runs, strict=True))


class _Turns:
    """Starts one process after another, until some cases have all run."""

    def __init__(self, runner: Runner[Any], build: Build, cases: Sequence[Case]) -> None:
        self._runner, self._build = runner, build
        self._waiting, self._unencoded = deque(cases), iter(cases)
        self._jobs: deque[Job] = deque()
        """Of the first cases that wait."""

    def outcomes(self) -> Iterator[Outcome]:
        fruitless = 0
        while self._waiting:
            # Where a process settles only its first case, as when a solution always crashes or
            # always keeps state, one for each case is quicker. Try again ever more rarely.
            settled = yield from self._in_one_process()
            fruitless = fruitless + 1 if settled < 2 else 0
            count = min(2**fruitless // 8, len(self._waiting))
            if cases := [self._pop() for _ in range(count)]:
                yield from self._runner.outcomes_apart(self._build, cases, repeat=1)

    def _in_one_process(self) -> Generator[Outcome, None, int]:
        """Yield the outcomes of the cases that it takes. Return how many needed no other."""
        runner, batch, waiting = self._runner, self._runner.batch, len(self._waiting)
        # What follows a failure is of no use if that failure stands, and may be large.
        patience = 0 if batch.stop_at or batch.captures_answers else _HELD_SECONDS
        held: list[Outcome | None] = []
        failed: list[Case] = []
        executions = runner.sandbox.run_shared(
            self._build.program, batch.problem.limits, self._next_jobs(), runner.wants_stdout
        )
        with closing(executions):
            for earlier, execution in enumerate(executions):
                outcome = self._outcome_that_stands(
                    case := self._pop(), execution, is_first=not earlier
                )
                if outcome and not held:
                    yield outcome
                    continue
                if not held:
                    deadline = monotonic() + patience
                held.append(outcome)
                if not outcome:
                    failed.append(case)
                if monotonic() >= deadline:
                    break
        with closing(runner.outcomes_apart(self._build, failed, repeat=1)) as again:
            yield from (outcome or next(again) for outcome in held)
        return waiting - len(self._waiting) - len(failed)

    def _outcome_that_stands(
        self, case: Case, execution: Execution | StartFailure, is_first: bool
    ) -> Outcome | None:
        """Return a case's outcome, or None if sharing a process may have made that worse."""
        if isinstance(execution, StartFailure) or execution.stop or execution.status:
            return self._runner.outcome(self._build, case, execution) if is_first else None
        if not execution.answer:  # It may have written to a descriptor that only sharing opens.
            return None
        outcome = self._runner.outcome(self._build, case, execution)
        return outcome if is_first or _is_best(outcome.result) else None

    def _next_jobs(self) -> list[Job]:
        """Encode each case once, and only when its turn is near."""
        size = sum(len(job.request) for job in self._jobs)
        while len(self._jobs) < min(_MOST_JOBS, len(self._waiting)) and size < BYTES_AT_ONCE:
            self._jobs.append(job := self._runner.job(next(self._unencoded)))
            size += len(job.request)
        return list(self._jobs)

    def _pop(self) -> Case:
        if self._jobs:
            self._jobs.popleft()
        else:
            next(self._unencoded)
        return self._waiting.popleft()


def _is_best(result: Result) -> bool:
    is_whole = result.score is None and result.score_multiplier in (None, 1)
    return result.verdict is Verdict.AC and is_whole
