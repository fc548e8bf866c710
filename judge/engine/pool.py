"""The worker pool: it owns the workers, with their launchers, builds and confinement."""

import os
import weakref
from collections.abc import Callable, Iterable, Sequence, Set
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from typing import Protocol, Self, TypeAlias

from judge.engine.batch import Batch, split
from judge.engine.host import Host, confinement_for
from judge.engine.work_queue import Keep, Request, Worker, WorkQueue
from judge.engine.worker import LocalWorkers
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey

Heartbeat: TypeAlias = Callable[[int], object]
"""Called several times a second during a wait, with the number of new results.

An exception from it ends the wait, and cancels the work.
"""


def no_heartbeat(results: int) -> None:
    """The heartbeat of a caller that only waits."""


class Workers(Protocol):
    """Where batches run: this machine, or a cluster."""

    jobs: int
    """How many cases run at once."""
    slots: int
    """How many batches are under way at once."""

    def describe(self, languages: Iterable[LanguageKey]) -> Host: ...

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]: ...

    def begin_request(self, work: Sequence[Batch]) -> None:
        """Forget the failures that need not recur, such as a compiler's lack of memory."""

    def new_worker(self, slot: int) -> Worker: ...

    def close(self) -> None: ...


class WorkerPool:
    """Runs batches on local or cluster workers. Thread-safe. It starts processes on demand."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self.jobs = workers, workers.jobs
        self._queue = WorkQueue(workers.slots, workers.new_worker)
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
        """Say where the batches will run, and with which toolchains for these languages."""
        return self._workers.describe(languages)

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]:
        """Return those whose files are still the same, where the batches will run."""
        return self._workers.unchanged(earlier)

    def start(
        self, work: Sequence[Batch], keep: Keep | None = None, coarse: bool = False
    ) -> Request:
        """Queue some batches. Raise RuntimeError if the pool is closed.

        A piece of a batch costs as much as a quick case. So a caller with many small requests asks
        for `coarse` pieces, which are cut further only when a worker has nothing to do.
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
        """Wait for each batch's results, in the order of its cases. No case may come twice."""
        found = {}
        with self.start(work, keep, coarse) as request:
            for results in request:
                heartbeat(len(results))
                for result in results:
                    found[result.problem, result.solution, result.case] = result
        if request.is_cancelled:
            raise CancelledError("the engine was closed")
        return [
            [found[batch.problem.id, batch.solution.name, case.id] for case in batch.cases]
            for batch in work
        ]

    def capture(
        self, work: Sequence[Batch], heartbeat: Heartbeat = no_heartbeat, keep: Keep | None = None
    ) -> list[list[Result]]:
        """Run solutions for their answers, and compare nothing: any well-typed answer is AC.

        Each result holds its `answer`, unless `keep` has taken that.
        """
        return self.run([replace(batch, captures_answers=True) for batch in work], heartbeat, keep)

    def close(self) -> None:
        """Cancel every request, and end every process."""
        self._close()


def _close(queue: WorkQueue, workers: Workers, owner: int) -> None:
    # A fork has none of the threads or processes, and its locks may be held for good.
    if os.getpid() == owner:
        queue.close()
        workers.close()
