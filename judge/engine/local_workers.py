"""A pool's workers on this machine: threads at first, and processes once there is enough work.

A process takes a fifth of a second to start. Threads start at once, but they share the judge's
interpreter lock, so only one of them can decode or compare an answer at a time.
"""

import os
from collections.abc import Generator, Iterable, Sequence, Set
from time import monotonic, thread_time

from judge.engine.batch import Batch
from judge.engine.build.attempts import BuildAttempts, BuildRequest
from judge.engine.host import Host, available_cores, describe_host
from judge.engine.toolbox import Toolbox
from judge.engine.worker import LocalWorker
from judge.engine.worker_process import ProcessWorker
from judge.files.states import unchanged
from judge.languages.catalogue import is_built
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey
from judge.sandbox.confinement import Confinement
from judge.sandbox.resource_limits import low_limits

CASES_FOR_PROCESSES = 2000
"""How many cases a pool must be given for processes to pay, even if every answer is small."""
_SECONDS_FOR_PROCESSES = 0.5
"""The excess CPU time of a pool's threads, as on large answers, at which processes take over."""
_HARMLESS_LOAD = 0.25
"""The share of one core that the threads can use together and seldom wait for each other."""


class LocalWorkers:
    """A worker pool's backend for this machine."""

    def __init__(self, confinement: Confinement, jobs: int | None) -> None:
        self.jobs = self.slots = jobs or available_cores()
        self.confinement, self.attempts = confinement, BuildAttempts()
        # Under low resource limits, more processes would take room from the solutions.
        self.may_use_processes = self.jobs > 1 and not low_limits()
        self._cases_given = 0
        self._excess_seconds = 0.0
        """The CPU time that workers have used in the judge's process, beyond a harmless load."""

    @property
    def wants_processes(self) -> bool:
        return self.may_use_processes and (
            self._cases_given >= CASES_FOR_PROCESSES
            or self._excess_seconds >= _SECONDS_FOR_PROCESSES
        )

    def note_thread_use(self, cpu_seconds: float, wall_seconds: float) -> None:
        """Count a thread's CPU time on one batch towards the move to processes."""
        self._excess_seconds += max(0, cpu_seconds - wall_seconds * _HARMLESS_LOAD / self.jobs)

    def describe(self, languages: Iterable[LanguageKey]) -> Host:
        return describe_host(self.confinement, languages)

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]:
        return unchanged(earlier)

    def begin_request(self, work: Sequence[Batch]) -> None:
        self._cases_given += sum(len(batch.cases) for batch in work)
        solutions = (batch.solution for batch in work)
        built = (solution.source for solution in solutions if is_built(solution.language_key))
        self.attempts.begin(BuildRequest.of(built))

    def new_worker(self, slot: int) -> "_MovingWorker":
        # Pin each worker to a core only if the counts match. Otherwise let the kernel schedule.
        cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
        return _MovingWorker(self, cores[slot] if len(cores) == self.jobs else None)

    def close(self) -> None:
        self.attempts.begin(BuildRequest.of())


class _MovingWorker:
    """Judges batches in the calling thread, until its pool wants it to move to a process."""

    can_stop_early = True

    def __init__(self, workers: LocalWorkers, core: int | None) -> None:
        self._workers = workers
        self._in_thread = LocalWorker(Toolbox(workers.confinement, workers.attempts, core))
        self._in_process = ProcessWorker(workers.confinement, workers.attempts, core)

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        if self._workers.wants_processes and self._start_process():
            self._in_thread.close()
            yield from self._in_process.judge(batch)
            return
        cpu, wall = thread_time(), monotonic()
        try:
            yield from self._in_thread.judge(batch)
        finally:
            self._workers.note_thread_use(thread_time() - cpu, monotonic() - wall)

    def _start_process(self) -> bool:
        """Return whether the process runs. If it cannot start, the pool goes back to threads."""
        is_running = self._in_process.start()
        if not (is_running or self._in_process.is_aborted):
            self._workers.may_use_processes = False
        return is_running

    def abort(self) -> None:
        self._in_thread.abort()
        self._in_process.abort()

    def close(self) -> None:
        self._in_thread.close()
        self._in_process.close()
