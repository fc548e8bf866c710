"""The worker pool: it owns the workers, with their launchers, builds and confinement."""

import os
import weakref
from collections.abc import Iterable, Sequence, Set
from concurrent.futures import CancelledError
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, Self

from judge.engine.batch import Batch, Outcome, split, split_coarsely
from judge.engine.host import Host, confinement_for
from judge.engine.work_queue import Heartbeat, Receive, Request, Worker, WorkQueue
from judge.engine.worker import LocalWorkers
from judge.model.diagnostic import InputError
from judge.model.result import FilesRead
from judge.model.source import LanguageKey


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
    """Any thread may give it work. It starts no process until there is some."""

    def __init__(
        self,
        *,
        jobs: int | None = None,
        sandbox: str = "auto",
        denied_paths: Iterable[Path] = (),
        scheduler: str | None = None,
    ) -> None:
        """Raise InputError if the wanted confinement or the cluster is not to be had."""
        self._workers: Workers
        if scheduler is None:
            self._workers = LocalWorkers(confinement_for(sandbox, denied_paths), jobs)
        elif find_spec("distributed"):
            from judge.cluster.client import ClusterWorkers

            self._workers = ClusterWorkers(scheduler, sandbox, denied_paths, jobs)
        else:
            raise InputError(
                "--scheduler needs Dask, which is not installed",
                help="install the judge with its extra: pip install '.[distributed]' in its folder",
            )
        self.jobs = self._workers.jobs
        self._queue = WorkQueue(self._workers.slots, self._workers.new_worker)
        self._close = weakref.finalize(self, _close, self._queue, self._workers, os.getpid())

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
        self, work: Sequence[Batch], receive: Receive | None = None, coarse: bool = False
    ) -> Request:
        """Queue some batches. Raise RuntimeError if the engine is closed.

        A piece of a batch costs as much as a quick case. So a caller with many small requests asks
        for `coarse` pieces, which are cut further only when a worker has nothing to do.
        """
        self._workers.begin_request(work)
        work = [batch for batch in work if batch.cases]
        return self._queue.put(split_coarsely(work) if coarse else split(work, self.jobs), receive)

    def run(
        self, work: Sequence[Batch], heartbeat: Heartbeat = lambda: None, coarse: bool = False
    ) -> list[list[Outcome]]:
        """Wait for each batch's outcomes, in the order of its cases. No case may come twice."""
        found = {}
        with self.start(work, coarse=coarse) as request:
            for outcomes in request:
                heartbeat()
                for it in outcomes:
                    found[it.result.problem, it.result.solution, it.result.case] = it
        if request.is_cancelled:
            raise CancelledError("the engine was closed")
        return [
            [found[it.problem.id, it.solution.name, case.id] for case in it.cases] for it in work
        ]

    def close(self) -> None:
        """Cancel every request, and end every process."""
        self._close()


def _close(queue: WorkQueue, workers: Workers, owner: int) -> None:
    # A fork has none of the threads or processes, and its locks may be held for good.
    if os.getpid() == owner:
        queue.close()
        workers.close()
