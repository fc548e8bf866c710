"""A worker pool's queue of batches, with the threads that run them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeAlias

from judge.engine.batch import Batch, deal
from judge.engine.results import not_run, until_stopped
from judge.model.quick_dataclass import quick_replace
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.sandbox.resource_limits import describe_failure

HEARTBEAT_SECONDS = 0.1
_CLOSING_SECONDS = 1.0
"""How long `close` waits for threads. One that takes longer is only comparing a large answer."""
_WORTH_SHARING_SECONDS = 0.5
"""The least remaining time for which a running batch is interrupted and shared out.

Interrupting one costs its launcher and the case that has started.
"""
CLOSED = "the engine is closed"

Keep: TypeAlias = Callable[[Result], object]
"""A callback that takes each result in the worker's thread, so that answers do not pile up."""


class Worker(Protocol):
    """Judges one batch at a time for a queue's thread, locally or on a cluster."""

    can_stop_early: bool
    """Whether `judge` runs cases lazily, so that the rest of a batch can go to another worker."""

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        """Yield a result for each case, in order. Closing the generator abandons the rest."""

    def abort(self) -> None:
        """Stop the current work and make the worker unusable. Thread-safe."""

    def close(self) -> None: ...


class Request:
    """Batches that were queued together. Leaving its `with` block cancels the unfinished ones.

    Iterating yields a list of new results (unordered, perhaps empty) at least every heartbeat. With
    `keep`, those results lack their answers.
    """

    def __init__(self, queue: "WorkQueue", batches: int, keep: Keep | None) -> None:
        self._queue, self.unfinished = queue, batches
        self.results: deque[Result] = deque()
        self._keep = keep
        self.ended = threading.Event()
        self.is_cancelled = False
        self.error: BaseException | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()

    def __iter__(self) -> Iterator[list[Result]]:
        has_ended = False
        while not has_ended:
            has_ended = self.ended.wait(HEARTBEAT_SECONDS)
            yield [self.results.popleft() for _ in range(len(self.results))]
        if self.error:
            raise self.error

    def add(self, result: Result) -> None:
        if self._keep:
            self._keep(result)
            result = quick_replace(result, answer=None)
        self.results.append(result)

    def cancel(self) -> None:
        """Kill the request's running cases and drop its waiting ones. Thread-safe."""
        self._queue.cancel([self])


@dataclass(slots=True)
class _Slot:
    """A thread's worker, and the request that it is working for."""

    worker: Worker | None = None
    request: Request | None = None


class WorkQueue:
    """Hands queued batches to a thread per worker. The threads mostly wait for child processes."""

    def __init__(self, slots: int, new_worker: Callable[[int], Worker]) -> None:
        self._max_threads, self._new_worker = slots, new_worker
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Request, Batch]] = deque()
        self._slots: dict[threading.Thread, _Slot] = {}
        self._is_closed = False

    def put(self, batches: Sequence[Batch], keep: Keep | None) -> Request:
        request = Request(self, len(batches), keep)
        with self._changed:
            if self._is_closed:
                raise RuntimeError(CLOSED)
            if not batches:
                request.ended.set()
            try:
                self._start_threads(len(batches))
            except RuntimeError as error:
                if not self._slots:  # Otherwise the existing threads can take the work.
                    message = describe_failure(error)
                    for batch in batches:
                        for case in batch.cases:
                            request.add(not_run(batch, case, Verdict.JE, message))
                    request.ended.set()
                    return request
            self._waiting += ((request, batch) for batch in batches)
            self._changed.notify(len(batches))
        return request

    def cancel(self, requests: Iterable[Request]) -> None:
        with self._changed:
            unfinished = {request for request in requests if not request.ended.is_set()}
            if not unfinished:
                return
            for request in unfinished:
                request.is_cancelled = True
                request.ended.set()
            self._waiting = deque(entry for entry in self._waiting if entry[0] not in unfinished)
            busy = [slot.worker for slot in self._slots.values() if slot.request in unfinished]
        for worker in filter(None, busy):
            worker.abort()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            requests = {slot.request for slot in self._slots.values()}
            requests.update(request for request, _ in self._waiting)
            self._changed.notify_all()
        self.cancel(filter(None, requests))
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._slots.keys() - {threading.current_thread()}:
            thread.join(max(0, deadline - time.monotonic()))

    def _spare(self) -> int:
        """Count the workers that will still be idle once every waiting batch is taken."""
        busy = sum(slot.request is not None for slot in self._slots.values())
        return self._max_threads - busy - len(self._waiting)

    def _start_threads(self, batches: int) -> None:
        """Start enough threads for `batches` more batches, up to the maximum."""
        wanted = self._max_threads - max(0, self._spare() - batches)
        for number in range(len(self._slots), wanted):
            slot = _Slot()
            thread = threading.Thread(target=self._serve, args=(number, slot), daemon=True)
            thread.start()
            self._slots[thread] = slot

    def _serve(self, number: int, slot: _Slot) -> None:
        while taken := self._take(number, slot):
            request, worker, batch = taken
            try:
                while batch.cases and not request.is_cancelled:
                    batch = self._judge(request, worker, self._share(request, batch))
            except BaseException as error:
                request.error = error
                request.cancel()
            with self._changed:
                slot.request = None
                request.unfinished -= 1
                if not request.unfinished:
                    request.ended.set()
                if request.is_cancelled:
                    slot.worker = None  # It has been aborted, or is about to be.
            if slot.worker is None:
                worker.close()
        if slot.worker:
            slot.worker.close()

    def _judge(self, request: Request, worker: Worker, batch: Batch) -> Batch:
        """Run a batch. If it is slow and a worker is idle, stop and return the cases left."""
        left, began = len(batch.cases), 0.0
        may_share = worker.can_stop_early and not batch.stays_whole
        with closing(worker.judge(batch)) as results:
            for done, result in enumerate(until_stopped(batch, results)):
                if request.is_cancelled:
                    break
                request.add(result)
                left -= 1
                # Time from the first case's start, to leave out any wait for the build.
                began = began or time.monotonic() - (result.wall_ms or 0) / 1000
                seconds_left = (time.monotonic() - began) / (done + 1) * left
                if may_share and left > 1 and seconds_left > _WORTH_SHARING_SECONDS:
                    with self._changed:
                        if self._spare() > 0:
                            return replace(batch, cases=batch.cases[-left:])
        return replace(batch, cases=())

    def _share(self, request: Request, batch: Batch) -> Batch:
        """Queue a part of the batch for each idle worker, and return this worker's part."""
        with self._changed:
            kept, *others = deal(batch, self._spare() + 1)
            if not others or request.is_cancelled:
                return batch
            with suppress(RuntimeError):  # The existing threads can take the work.
                self._start_threads(len(others))
            request.unfinished += len(others)
            self._waiting += ((request, other) for other in others)
            self._changed.notify(len(others))
        return kept

    def _take(self, number: int, slot: _Slot) -> tuple[Request, Worker, Batch] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            if self._is_closed:
                return None
            slot.request, batch = self._waiting.popleft()
            slot.worker = slot.worker or self._new_worker(number)
            return slot.request, slot.worker, batch
