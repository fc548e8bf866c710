"""Run batches on this machine's cores."""

import os
import queue
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from judge.engine.batch import Batch, Outcome
from judge.engine.plan import split
from judge.engine.site import Site, available_cores, survey
from judge.engine.worker import Worker
from judge.sandbox.confinement import Confinement

HEARTBEAT_SECONDS = 0.1
_PATIENCE_SECONDS = 0.3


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
        self._threads: dict[Worker, threading.Thread] = {}

    def survey(self, languages: Iterable[str]) -> Site:
        return survey(self._confinement, languages)

    def run(self, work: Sequence[Batch]) -> Iterator[list[Outcome]]:
        waiting = deque(split(work, self.jobs))
        finished: deque[Outcome] = deque()
        ended: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        running = min(self.jobs, len(waiting))
        for worker in self._workers[:running]:
            arguments = (worker, waiting, finished, ended)
            self._threads[worker] = threading.Thread(target=_drain, args=arguments, daemon=True)
            self._threads[worker].start()
        while running:
            with suppress(queue.Empty):
                if error := ended.get(timeout=HEARTBEAT_SECONDS):
                    raise error
                running -= 1
            yield [finished.popleft() for _ in range(len(finished))]

    def close(self) -> None:
        closers = [threading.Thread(target=self._close, args=[each]) for each in self._workers]
        self._workers = []
        for thread in closers:
            thread.start()
        for thread in closers:
            thread.join()

    def _close(self, worker: Worker) -> None:
        worker.abort()
        if thread := self._threads.get(worker):
            thread.join(_PATIENCE_SECONDS)
            if thread.is_alive():
                return  # Its processes are gone, and it is only comparing a large answer.
        worker.close()


def _cores_for(jobs: int) -> Sequence[int | None]:
    """Give each worker a core of its own, if there are just as many. Else the kernel knows best."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return cores if len(cores) == jobs else [None] * jobs


def _drain(
    worker: Worker,
    waiting: deque[Batch],
    finished: deque[Outcome],
    ended: "queue.SimpleQueue[BaseException | None]",
) -> None:
    try:
        while batch := _take(waiting):
            for outcome in worker.judge(batch):
                finished.append(outcome)
    except BaseException as error:
        ended.put(error)
    else:
        ended.put(None)


def _take(waiting: deque[Batch]) -> Batch | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
