"""The worker pool, through which batches are run on this machine or on a cluster."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Protocol, Self, TypeAlias

from judge.engine.batch import Batch, split
from judge.engine.host import Host
from judge.engine.local_workers import LocalWorkers
from judge.engine.work_queue import Keep, Request, Worker, WorkQueue
from judge.files.forks import NO_FORK
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey
from judge.sandbox.confinement import confinement_for

Heartbeat: TypeAlias = Callable[[int], object]
"""A callback that gets the number of new results, several times a second during a wait.

If it raises, the wait ends and the work is cancelled.
"""


def no_heartbeat(results: int) -> None:
    """Do nothing. This is the default `Heartbeat`, for callers that need no progress."""


class Workers(Protocol):
    """A pool's backend, which supplies workers on this machine or on a cluster."""

    jobs: int
    """How many cases run at once."""
    slots: int
    """How many batches may be in progress at once."""

    def describe(self, languages: Iterable[LanguageKey]) -> Host: ...

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]: ...

    def begin_request(self, work: Sequence[Batch]) -> None:
        """Prepare for new work by forgetting transient failures, such as a killed compiler."""

    def new_worker(self, slot: int) -> Worker: ...

    def close(self) -> None: ...


class WorkerPool:
    """Runs batches on local or cluster workers. Thread-safe. It starts processes on demand."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self.jobs = workers, workers.jobs
        self._queue = WorkQueue(workers.slots, workers.new_worker)
        self._watcher: Heartbeat = no_heartbeat
        self._close = weakref.finalize(self, _close, self._queue, workers, os.getpid())

    @classmethod
    def local(
        cls, *, jobs: int | None = None, sandbox: str = "auto", denied_paths: Iterable[Path] = ()
    ) -> Self:
        """Make a pool on this machine. Raise InputError if it lacks the required confinement."""
        return cls(LocalWorkers(confinement_for(sandbox, denied_paths), jobs))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def describe(self, languages: Iterable[LanguageKey] = ()) -> Host:
        """Describe the host that will run the batches, with its toolchains for `languages`."""
        return self._workers.describe(languages)

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]:
        """Return the file sets in `earlier` whose files have not changed on the workers."""
        return self._workers.unchanged(earlier)

    @contextmanager
    def watched_by(self, heartbeat: Heartbeat) -> Iterator[None]:
        """Within the block, every `run` and `capture`, in any thread, calls `heartbeat` too."""
        outer, self._watcher = self._watcher, heartbeat
        try:
            yield
        finally:
            self._watcher = outer

    def call_watcher(self) -> None:
        """Give the heartbeat of `watched_by` a turn, during long work outside the pool."""
        self._watcher(0)

    def start(
        self, work: Sequence[Batch], keep: Keep | None = None, coarse: bool = False
    ) -> Request:
        """Queue batches without waiting for them. Raise RuntimeError if the pool is closed.

        With `coarse`, batches are split finely only when a worker is idle. That suits a caller with
        many small requests, since each piece costs as much as a quick case.
        """
        self._workers.begin_request(work)
        work = [batch for batch in work if batch.cases]
        return self._queue.put(split(work, 1 if coarse else self.jobs), keep)

    def run(
        self,
        work: Sequence[Batch],
        heartbeat: Heartbeat = no_heartbeat,
        keep: Keep | None = None,
        coarse: bool = False,
    ) -> list[list[Result]]:
        """Run batches and return their results in case order. No solution may get a case twice."""
        by_key = {}
        with self.start(work, keep, coarse) as request:
            for results in request:
                heartbeat(len(results))
                self._watcher(len(results))
                for result in results:
                    by_key[result.problem, result.solution, result.case] = result
        if request.is_cancelled:
            with NO_FORK:
                from concurrent.futures import CancelledError  # It is slow to import.

            raise CancelledError("the engine was closed")
        return [
            [by_key[batch.problem.id, batch.solution.name, case.id] for case in batch.cases]
            for batch in work
        ]

    def capture(
        self, work: Sequence[Batch], heartbeat: Heartbeat = no_heartbeat, keep: Keep | None = None
    ) -> list[list[Result]]:
        """Run batches to collect their answers, without checking them: any well-typed one is AC.

        Each result holds its `answer`, unless the answers are handed to the `keep` callback.
        """
        return self.run([replace(batch, captures_answers=True) for batch in work], heartbeat, keep)

    def close(self) -> None:
        """Cancel every request, and end every process."""
        self._close()


def _close(queue: WorkQueue, workers: Workers, owner: int) -> None:
    # A forked child has none of the threads or processes, and its locks may be held forever.
    if os.getpid() == owner:
        queue.close()
        workers.close()
