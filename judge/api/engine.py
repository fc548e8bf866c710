"""`judge.Engine`, which judges source code given as strings, from any thread or process."""

import os
import warnings
from collections.abc import Mapping
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from math import inf
from numbers import Real
from typing import Any, Self
from weakref import WeakKeyDictionary

from judge.api.problem import Problem
from judge.api.programs import ProgramResult, run_program
from judge.api.results import SolutionResult, Stops, results_of, solution_result
from judge.engine.pool import Heartbeat, no_heartbeat
from judge.engine.work_queue import CLOSED
from judge.files.forks import NO_FORK
from judge.journal.records import ProblemRecord
from judge.judging.answers import ReferenceAnswers
from judge.judging.options import Settings
from judge.judging.records import record_suite
from judge.model.diagnostic import InputError
from judge.model.packing import packed
from judge.model.suite import Solution, Suite
from judge.workspace.from_data import solution_of_text, with_overrides


class Engine:
    """Judges solutions in confined processes, which it keeps warm until it is closed.

    Leaving a `with` block waits for submitted work, unless there was an exception, and then closes.
    A copy in another process, made by fork or pickle, starts its own processes.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        sandbox: str = "auto",
        time_scale: float = 1.0,
        isolation: str | None = None,
        scheduler: str | None = None,
    ) -> None:
        """The arguments match `judge run`'s options. An unusable one raises ValueError."""
        self._settings = Settings(
            jobs=jobs,
            sandbox=sandbox,
            time_scale=time_scale,
            isolation=isolation,
            scheduler=scheduler,
        )
        self._is_closed = False
        # A fork keeps its parent's entry, as freeing it could block on a lock held forever.
        self._by_process = {os.getpid(): _ProcessEngine(self._settings)}
        for warning in self._local().pool.describe().warnings:
            warnings.warn(str(warning), RuntimeWarning, stacklevel=2)

    def judge(
        self,
        problem: Problem,
        source: str,
        language: str = "python",
        *,
        fail_fast: bool = False,
        budget: float | None = None,
    ) -> SolutionResult:
        """Judge a solution on the problem's cases. A failing solution raises no exception.

        `budget` is the CPU seconds for all the cases. Past it a case is TLE, and the rest SKIP.
        """
        stops = self._stops(fail_fast, budget)
        return self._local().judge(problem, _solution(problem, source, language), stops)

    def submit(
        self,
        problem: Problem,
        source: str,
        language: str = "python",
        *,
        fail_fast: bool = False,
        budget: float | None = None,
    ) -> Future[SolutionResult]:
        """Like `judge`, but return a future at once. Cancelling it kills any running case."""
        stops = self._stops(fail_fast, budget)
        return self._local().submit(problem, _solution(problem, source, language), stops)

    def run(
        self,
        source: str,
        language: str = "python",
        *,
        input: str | bytes = "",
        limits: Mapping[str, Any] | None = None,
    ) -> ProgramResult:
        """Run a program on an input, and return what it wrote. `limits` is as in a spec."""
        if not isinstance(input, str | bytes):
            raise TypeError(f"the input must be a str or bytes, not {type(input).__name__}")
        problem = Problem({}, [{"input": "", "expected": ""}], name="program")
        program, (case,) = _solution(problem, source, language), problem._suite.cases
        spec = with_overrides(problem._suite.problem, limits, isolation=None)
        suite = replace(problem._suite, problem=spec, cases=(replace(case, input=input),))
        return run_program(self._local().pool, self._settings.prepare(suite), program)

    def close(self) -> None:
        """Cancel all unfinished work, and kill the engine's processes."""
        with NO_FORK:
            self._is_closed = True
        if here := self._by_process.get(os.getpid()):
            here.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None and (here := self._by_process.get(os.getpid())):
                here.threads.shutdown()
        finally:
            self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = asdict(self._settings)
        del arguments["sanitize"]
        return partial(type(self), **arguments), ()

    def _stops(self, fail_fast: bool, budget: float | None) -> Stops:
        if budget is None:
            return Stops(fail_fast)
        if not isinstance(budget, Real) or not 0 < float(budget) < inf:
            raise InputError(f"the budget must be a number of seconds above 0, not {budget!r}")
        return Stops(fail_fast, float(budget) * self._settings.time_scale)

    def _local(self) -> "_ProcessEngine":
        with NO_FORK:
            if self._is_closed:
                raise RuntimeError(CLOSED)
            if (process := os.getpid()) not in self._by_process:
                self._by_process[process] = _ProcessEngine(self._settings)
            return self._by_process[process]


def _solution(problem: Problem, source: str, language: str) -> Solution:
    if not isinstance(problem, Problem):
        raise TypeError(f"the problem must be a judge.Problem, not {type(problem).__name__}")
    return solution_of_text(problem._suite, source, language)


@dataclass(frozen=True, slots=True)
class _ReadyProblem:
    """A problem prepared for judging: its settings are applied, and every case has an answer."""

    suite: Suite
    record: ProblemRecord
    answers: ReferenceAnswers


class _ProcessEngine:
    """The worker pool and the threads that an `Engine` uses in one process."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self.pool = settings, settings.open_pool()
        # A thread waits for one solution. Twice `jobs` threads keep the pool's queue filled.
        self.threads = ThreadPoolExecutor(2 * self.pool.jobs, "judge")
        self._pending: set[Future[SolutionResult]] = set()
        self._problems: WeakKeyDictionary[Problem, _ReadyProblem] = WeakKeyDictionary()

    def judge(
        self,
        problem: Problem,
        solution: Solution,
        stops: Stops,
        heartbeat: Heartbeat = no_heartbeat,
    ) -> SolutionResult:
        ready = self._ready(problem, heartbeat)
        results = results_of(self.pool, ready.suite, solution, stops, heartbeat)
        return solution_result(ready.record, solution, results)

    def submit(self, problem: Problem, solution: Solution, stops: Stops) -> Future[SolutionResult]:
        # The future is never marked as running, because then it could not be cancelled.
        future: Future[SolutionResult] = Future()
        self._pending.add(future)
        future.add_done_callback(partial(_on_done, self._pending))
        try:
            self.threads.submit(self._fulfil, future, problem, solution, stops)
        except BaseException:
            future.cancel()
            raise
        return future

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        for future in self._pending.copy():
            future.cancel()
        self.pool.close()

    def _fulfil(
        self, future: Future[SolutionResult], problem: Problem, solution: Solution, stops: Stops
    ) -> None:
        def heartbeat(_: int) -> None:
            if future.cancelled():
                raise CancelledError

        with suppress(InvalidStateError):  # The future was cancelled.
            try:
                heartbeat(0)
                result = self.judge(problem, solution, stops, heartbeat)
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def _ready(self, problem: Problem, heartbeat: Heartbeat) -> _ReadyProblem:
        ready = self._problems.get(problem)
        if ready is None or not ready.answers.is_current():
            answers = ReferenceAnswers(self.pool, self._settings.prepare(problem._suite))
            suite = answers.compute(heartbeat)
            record = record_suite(suite)
            suite = replace(suite, cases=tuple(map(packed, suite.cases)))
            ready = self._problems[problem] = _ReadyProblem(suite, record, answers)
        return ready


def _on_done(pending: set[Future[SolutionResult]], future: Future[SolutionResult]) -> None:
    pending.discard(future)
    if future.cancelled():
        future.set_running_or_notify_cancel()  # Only this wakes `wait` and `as_completed`.
