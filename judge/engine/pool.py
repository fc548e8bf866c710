"""Run batches on this machine's cores."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Protocol

from judge.engine.batch import Batch, Outcome
from judge.engine.plan import split
from judge.engine.site import Site, available_cores, survey
from judge.engine.worker import Worker
from judge.sandbox.confinement import Confinement
from judge.sandbox.runner import AbortedError

HEARTBEAT_SECONDS = 0.1


class Pool(Protocol):
    jobs: int

    def survey(self, languages: Iterable[str]) -> Site:
        """Describe where the batches will run."""

    def run(self, work: Sequence[Batch]) -> Iterator[list[Outcome]]:
        """Yield outcomes in no fixed order: a list, perhaps empty, at least every heartbeat.

        A caller that stops early must close the pool.
        """

    def close(self) -> None:
        """End whatever is still running."""


class LocalPool:
    """A thread per worker. The threads only wait and compare: the work is in the launchers."""

    def __init__(self, confinement: Confinement, jobs: int | None = None) -> None:
        self.jobs = jobs or available_cores()
        self._confinement = confinement
        self._workers = [Worker(confinement, core) for core in _cores_for(self.jobs)]
        self._threads = ThreadPoolExecutor(self.jobs, "judge-worker")

    def survey(self, languages: Iterable[str]) -> Site:
        return survey(self._confinement, languages)

    def run(self, work: Sequence[Batch]) -> Iterator[list[Outcome]]:
        waiting = deque(split(work, self.jobs))
        finished: deque[Outcome] = deque()
        running = {
            self._threads.submit(_drain, worker, waiting, finished)
            for worker in self._workers[: len(waiting)]
        }
        while running:
            ended, running = wait(running, HEARTBEAT_SECONDS)
            for future in ended:
                future.result()
            yield [finished.popleft() for _ in range(len(finished))]

    def close(self) -> None:
        aborts = [threading.Thread(target=worker.abort) for worker in self._workers]
        for thread in aborts:
            thread.start()
        for thread in aborts:
            thread.join()
        self._threads.shutdown()
        for worker in self._workers:
            worker.close()


def _cores_for(jobs: int) -> Sequence[int | None]:
    """Give each worker a core of its own, if there are just as many. Else the kernel knows best."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return cores if len(cores) == jobs else [None] * jobs


def _drain(worker: Worker, waiting: deque[Batch], finished: deque[Outcome]) -> None:
    with suppress(AbortedError):
        while True:
            try:
                batch = waiting.popleft()
            except IndexError:
                return
            for outcome in worker.judge(batch):
                finished.append(outcome)
