"""Run a worker in a process of its own, so that it shares no interpreter lock with the judge.

The judge sends pickled batches to the process's stdin, one at a time. The process sends back lists
of results. It ends, with all that it started, as soon as the judge closes its stdin or dies.
"""

import gc
import os
import pickle
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from io import BufferedWriter
from subprocess import TimeoutExpired
from typing import IO, NoReturn

from judge.engine.batch import Batch
from judge.engine.build.attempts import BuildAttempts, BuildRequest
from judge.engine.results import not_run, until_stopped
from judge.engine.toolbox import Toolbox
from judge.engine.worker import LocalWorker
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.helper_process import Process, hangup_poller, start_helper, take_pipes
from judge.sandbox.resource_limits import describe_failure, with_limits

_SEND_MS = 100
"""The longest that a result waits to be sent, while later ones gather behind it."""
_EXIT_SECONDS = 0.5
"""How long a process may take to clean up. One that takes longer is comparing a large answer."""


class _LostError(Exception):
    """The worker's process has died, or could not be started."""


class ProcessWorker:
    """The judge's handle on a worker's process, which starts on demand and restarts if it dies."""

    def __init__(self, confinement: Confinement, attempts: BuildAttempts, core: int | None) -> None:
        self._setup, self._attempts = (confinement, core), attempts
        self._process: Process | None = None
        self._environment: dict[str, str] = {}
        self._sent_request: BuildRequest | None = None
        self._lock = threading.Lock()
        self._is_aborted = False

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        done = 0
        with suppress(_LostError), closing(self._exchange(batch)) as lists:
            for results in lists:
                done += len(results)
                yield from results
        # The process died with these cases. Each runs alone, so that it can only lose itself.
        for case in batch.cases[done:]:
            if self._is_aborted:
                return
            try:
                yield from [*self._exchange(replace(batch, cases=(case,)))][-1]
            except _LostError as error:
                yield not_run(batch, case, Verdict.JE, str(error))

    def abort(self) -> None:
        with self._lock:
            self._is_aborted = True
            process = self._process
        if process:
            _end(process)

    def close(self) -> None:
        process, self._process, self._sent_request = self._process, None, None
        if process and process.stdout:
            process.stdout.close()
            _end(process)

    def _exchange(self, batch: Batch) -> Generator[list[Result], None, None]:
        """Send a batch, and yield its results as they come. Stopping early ends the process."""
        left = len(batch.cases)
        try:
            requests, replies = self._pipes()
            # A request is sent only once, since its sources may be large.
            latest = self._attempts.request
            _send(requests, (None if latest is self._sent_request else latest, batch))
            self._sent_request = latest
            while left:
                results: list[Result] = pickle.load(replies)
                left -= len(results)
                yield results
        except (EOFError, BrokenPipeError, ValueError, pickle.UnpicklingError):
            raise _LostError(with_limits("the worker's process died")) from None
        except OSError as error:
            raise _LostError(describe_failure(error)) from None
        finally:
            if left:
                self.close()

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        """Return the process's stdin and stdout, after starting it if need be."""
        environment = dict(os.environ)  # It chooses toolchains, flags and the cache.
        if self._process and (self._process.poll() is not None or environment != self._environment):
            self.close()
        self._environment = environment
        with self._lock:
            if self._is_aborted:
                raise EOFError
            is_new = not self._process
            process = self._process = self._process or start_helper(__name__)
        assert process.stdin and process.stdout
        if is_new:
            _send(process.stdin, self._setup)
        return process.stdin, process.stdout


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _end(process: Process) -> None:
    """Have a process clean up and exit, and kill it if it is slow to. Thread-safe."""
    assert isinstance(process.stdin, BufferedWriter)
    process.stdin.raw.close()  # Closing the buffer would wait for a thread that is writing.
    try:
        process.wait(2 * _EXIT_SECONDS)
    except TimeoutExpired:
        process.kill()
        process.wait()


class _Outbox:
    """Gathers results, and sends them to the judge many at a time. Thread-safe."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, threading.Lock()
        self._results: list[Result] = []

    def add(self, result: Result) -> None:
        with self._lock:
            self._results.append(result)

    def send(self) -> None:
        with self._lock, suppress(BrokenPipeError):  # Then stdin is closed too.
            if self._results:
                _send(self._pipe, self._results)
                self._results = []


def serve() -> NoReturn:
    """Judge the batches that arrive on stdin. This is the whole life of a worker's process."""
    requests, replies = take_pipes()
    gc.set_threshold(200_000)  # Judging makes many objects and few cycles.
    confinement, core = pickle.load(requests)
    attempts, outbox = BuildAttempts(), _Outbox(replies)
    worker = LocalWorker(Toolbox(confinement, attempts, core))
    threading.Thread(target=_watch, args=(requests, outbox, worker), daemon=True).start()
    with closing(worker), suppress(EOFError, pickle.UnpicklingError):
        while True:
            request, batch = pickle.load(requests)
            if request:
                attempts.begin(request)
            with closing(worker.judge(batch)) as results:
                for result in until_stopped(batch, results):
                    outbox.add(result)
            outbox.send()
    os._exit(0)


def _watch(requests: IO[bytes], outbox: _Outbox, worker: LocalWorker) -> None:
    """Send waiting results at intervals, until the judge hangs up. Then end the process."""
    has_hung_up = hangup_poller(requests)
    while not has_hung_up(_SEND_MS):
        outbox.send()
    worker.abort()
    time.sleep(_EXIT_SECONDS)
    os._exit(0)
