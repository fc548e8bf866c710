"""The one queue of batches, the threads that serve it, and the requests that fill it."""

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
"""After this, a worker's processes are gone, and it can only be comparing a large answer."""

_WORTH_SHARING_SECONDS = 0.5
"""To give up the rest of a batch costs its launcher, and the start of a case."""
CLOSED = "the engine is closed"

Keep: TypeAlias = Callable[[Result], object]
"""Takes each result with its answer, in a worker's thread, so that answers never queue up."""


class Worker(Protocol):
    can_stop_early: bool
    """Whether it runs a batch's later cases only as their results are asked for."""

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        """Yield a result for each case, in order. Closing the generator abandons the rest."""

    def abort(self) -> None:
        """End its work now and for good. Any thread may call this."""

    def close(self) -> None: ...


class Request:
    """Batches that were given together. As a context, it cancels what is left of them.

    Iterating gives results in no fixed order: a list, perhaps empty, at least every heartbeat.
    With `keep`, those results lack their answers.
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
        """End its running cases and drop the others. Any thread may call this."""
        self._queue.cancel([self])


@dataclass(slots=True)
class _Slot:
    """A thread's worker, and the request that it is working for."""

    worker: Worker | None = None
    request: Request | None = None


class WorkQueue:
    """The threads only wait and compare, so they hardly compete: the work is in other processes."""

    def __init__(self, slots: int, new_worker: Callable[[int], Worker]) -> None:
        self._most, self._new_worker = slots, new_worker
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
                if not self._slots:  # Else those that there are can do the work.
                    for result in _unjudged(batches, describe_failure(error)):
                        request.add(result)
                    request.ended.set()
                    return request
            self._waiting += ((request, batch) for batch in batches)
            self._changed.notify(len(batches))
        return request

    def cancel(self, requests: Iterable[Request]) -> None:
        with self._changed:
            if not (unfinished := {it for it in requests if not it.ended.is_set()}):
                return
            for request in unfinished:
                request.is_cancelled = True
                request.ended.set()
            self._waiting = deque(it for it in self._waiting if it[0] not in unfinished)
            busy = [slot.worker for slot in self._slots.values() if slot.request in unfinished]
        for worker in filter(None, busy):
            worker.abort()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            requests = {it for it, _ in self._waiting} | {it.request for it in self._slots.values()}
            self._changed.notify_all()
        self.cancel(filter(None, requests))
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._slots.keys() - {threading.current_thread()}:
            thread.join(max(0, deadline - time.monotonic()))

    def _spare(self) -> int:
        """Count the workers that have nothing to do, and nothing waiting for them."""
        busy = sum(slot.request is not None for slot in self._slots.values())
        return self._most - busy - len(self._waiting)

    def _start_threads(self, batches: int) -> None:
        """See that there are threads for so many more batches, as far as there may be."""
        wanted = self._most - max(0, self._spare() - batches)
        while len(self._slots) < wanted:
            slot = _Slot()
            thread = threading.Thread(
                target=self._serve, args=(len(self._slots), slot), daemon=True
            )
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
        """Return the cases that are left, if they prove slow and another worker could help."""
        left, began = len(batch.cases), 0.0
        may_share = worker.can_stop_early and not batch.stop_at
        with closing(worker.judge(batch)) as results:
            for done, result in enumerate(until_stopped(batch, results)):
                if request.is_cancelled:
                    break
                request.add(result)
                left -= 1
                # The first case may have waited for a build.
                began = began or time.monotonic() - (result.wall_ms or 0) / 1000
                ahead = (time.monotonic() - began) / (done + 1) * left
                if may_share and left > 1 and ahead > _WORTH_SHARING_SECONDS:
                    with self._changed:
                        if self._spare() > 0:
                            return replace(batch, cases=batch.cases[-left:])
        return replace(batch, cases=())

    def _share(self, request: Request, batch: Batch) -> Batch:
        """Queue a part of a batch for each spare worker, and return the part that is kept."""
        with self._changed:
            kept, *others = deal(batch, self._spare() + 1)
            if not others or request.is_cancelled:
                return batch
            with suppress(RuntimeError):  # The threads that there are can do the work.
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


def _unjudged(batches: Iterable[Batch], message: str) -> Iterator[Result]:
    return (not_run(batch, case, Verdict.JE, message) for batch in batches for case in batch.cases)
