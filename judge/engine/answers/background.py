"""Compute several problems' answers at once, so that no worker waits for another's last case."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager

from judge.engine.answers.reference import ReferenceAnswers
from judge.model.suite import Case

_MOST_AT_ONCE = 32
"""Problems. Each holds two files open."""


@contextmanager
def computing(jobs: int) -> Iterator[Callable[[ReferenceAnswers], Future[tuple[Case, ...]]]]:
    """Give a function that starts on a problem. Leaving stops whatever is not done."""
    is_over = threading.Event()

    def heartbeat() -> None:
        if is_over.is_set():
            raise CancelledError

    threads = ThreadPoolExecutor(min(jobs + 1, _MOST_AT_ONCE))
    try:
        yield lambda answers: threads.submit(answers.compute, heartbeat)
    finally:
        is_over.set()
        threads.shutdown(cancel_futures=True)
