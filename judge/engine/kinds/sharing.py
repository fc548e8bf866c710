"""Run many cases in one process (`isolation: solution`), and rerun each failure alone."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from time import monotonic
from typing import Any

from judge.engine.build.builder import Build
from judge.engine.kinds.runner import Runner
from judge.engine.results import merge_repeats
from judge.model.chunks import in_chunks
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure
from judge.sandbox.runner import BYTES_AT_ONCE, staged_size

_LEAST_JOB_BYTES = BYTES_AT_ONCE // 5000
"""The minimum size counted per job. It caps a chunk's jobs, all restaged if a process dies."""
_HELD_SECONDS = 1.0
"""How long a shared process may run on after a failure, while its results are held back."""


def shared_results(runner: Runner[Any]) -> Generator[Result, None, None]:
    """Yield a result for each case of the runner's batch, in order."""
    batch, build = runner.batch, runner.build()
    for _, alike in groupby(batch.cases, attrgetter("hidden", "argv")):
        cases = list(alike)
        if batch.repeat == 1:
            yield from _run_once(runner, build, cases)
            continue
        # No process gets a case twice, or it could remember the answer and seem quick.
        for part in ([case] for case in cases) if batch.stop_at else [cases]:
            rounds = [list(_run_once(runner, build, part)) for _ in range(batch.repeat)]
            yield from (merge_repeats(list(runs)) for runs in zip(*rounds, strict=True))


def _run_once(runner: Runner[Any], build: Build, cases: Sequence[Case]) -> Iterator[Result]:
    encoded = ((case, runner.job(case)) for case in cases)
    for chunk in in_chunks(encoded, _counted_size, BYTES_AT_ONCE):
        yield from _SharedRuns(runner, build, chunk).results()


def _counted_size(turn: tuple[Case, Job]) -> int:
    return max(staged_size(turn[1]), _LEAST_JOB_BYTES)


class _SharedRuns:
    """Runs a list of cases in shared processes, starting a new one whenever the last ends."""

    def __init__(
        self, runner: Runner[Any], build: Build, turns: Sequence[tuple[Case, Job]]
    ) -> None:
        self._runner, self._build, self._waiting = runner, build, deque(turns)

    def results(self) -> Iterator[Result]:
        fruitless = 0
        while self._waiting:
            # If a process settles only its first case, as when a solution always crashes, a
            # process for each case is quicker. So sharing is tried again ever more rarely.
            settled = yield from self._in_one_process()
            fruitless = fruitless + 1 if settled < 2 else 0
            count = min(2**fruitless // 8, len(self._waiting))
            if cases := [self._next_case() for _ in range(count)]:
                yield from self._runner.results_apart(self._build, cases, repeat=1)

    def _in_one_process(self) -> Generator[Result, None, int]:
        """Yield the results of the cases that one process takes. Return how many need no rerun."""
        runner, batch, waiting = self._runner, self._runner.batch, len(self._waiting)
        # If the failure is confirmed, later results are useless here, and they may be large.
        hold_seconds = 0 if batch.stop_at or batch.captures_answers else _HELD_SECONDS
        held: list[Result | None] = []
        failed: list[Case] = []
        jobs = [job for _, job in self._waiting]
        program = self._build.program_with(self._waiting[0][0].argv)
        endings = runner.tools.sandbox.run_shared(
            program, batch.problem.limits, jobs, runner.wants_stdout
        )
        with closing(endings):
            for turn, ending in enumerate(endings):
                case = self._next_case()
                result = self._result_that_stands(case, ending, is_first=turn == 0)
                if result and not held:
                    yield result
                    continue
                if not held:
                    deadline = monotonic() + hold_seconds
                held.append(result)
                if not result:
                    failed.append(case)
                if monotonic() >= deadline:
                    break
        with closing(runner.results_apart(self._build, failed, repeat=1)) as reruns:
            yield from (result or next(reruns) for result in held)
        return waiting - len(self._waiting) - len(failed)

    def _result_that_stands(
        self, case: Case, ending: Execution | StartFailure, is_first: bool
    ) -> Result | None:
        """Return a case's result, or None if sharing may have hurt it and it needs a rerun."""
        if isinstance(ending, StartFailure) or ending.stop or ending.status:
            if not is_first:
                return None
            result = self._runner.judge(self._build, case, ending)
            # A shared Python process calls the solution a few frames deeper.
            return None if result.message.startswith("RecursionError") else result
        if not ending.answer:  # It may have written to a descriptor that only sharing opens.
            return None
        result = self._runner.judge(self._build, case, ending)
        has_full_score = result.score is None and result.score_multiplier in (None, 1)
        return result if is_first or (result.verdict is Verdict.AC and has_full_score) else None

    def _next_case(self) -> Case:
        return self._waiting.popleft()[0]
