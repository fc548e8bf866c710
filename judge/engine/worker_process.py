"""Run a worker in a process of its own, so that it shares no interpreter lock with the judge.

The judge sends pickled batches to the process's stdin, one at a time. The process sends back lists
of results. It ends, with all that it started, as soon as the judge closes its stdin or dies.
"""

import gc
import os
import pickle
import signal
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
from judge.model.quick_dataclass import ByField
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.helper_process import Process, hangup_poller, start_helper, take_pipes
from judge.sandbox.resource_limits import with_limits

_READY = "ready"
_BROKEN = (EOFError, BrokenPipeError, ValueError, pickle.UnpicklingError)
"""What using a pipe raises once either of its ends is closed."""
_SEND_MS = 100
"""The longest that a result waits to be sent, while later ones gather behind it."""
_CLEANING_SECONDS = 0.5
"""How long a process gives itself to clean up. Only comparing a large answer takes longer."""
_KILL_SECONDS = 1.0
"""How long the judge waits for a process to exit by itself."""


class _LostError(Exception):
    """The worker's process has died."""


class ProcessWorker:
    """The judge's handle on a worker's process. Call `start` before each `judge`."""

    def __init__(self, confinement: Confinement, attempts: BuildAttempts, core: int | None) -> None:
        self._setup, self._attempts = (confinement, attempts.pool_token, core), attempts
        self._process: Process | None = None
        self._environment: dict[str, str] = {}
        self._sent_request: BuildRequest | None = None
        self._lock = threading.Lock()
        self.is_aborted = False

    def start(self) -> bool:
        """Start a process, unless a usable one is running. Return False if that fails."""
        environment = dict(os.environ)  # It chooses toolchains, flags and the cache.
        if self._process and self._process.poll() is None and environment == self._environment:
            return not self.is_aborted
        self.close()
        self._environment = environment
        with suppress(OSError, *_BROKEN):
            with self._lock:
                if self.is_aborted:
                    return False
                self._process = start_helper(__name__)
            requests, replies = self._pipes
            _send(requests, self._setup)
            return bool(pickle.load(replies) == _READY)
        self.close()
        return False

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        done = 0
        with suppress(_LostError), closing(self._exchange(batch)) as lists:
            for results in lists:
                done += len(results)
                yield from results
        # The process died with these cases. Each runs alone, so that it can only lose itself.
        for case in batch.cases[done:]:
            if not self.is_aborted:
                yield self._judge_alone(batch, case)

    def abort(self) -> None:
        with self._lock:
            self.is_aborted = True
            if process := self._process:
                _hang_up(process)

    def close(self) -> None:
        with self._lock:
            process, self._process, self._sent_request = self._process, None, None
        if process and process.stdout:
            process.stdout.close()
            _hang_up(process)
            try:
                process.wait(_KILL_SECONDS)
            except TimeoutExpired:
                process.kill()
                process.wait()

    def _judge_alone(self, batch: Batch, case: Case) -> Result:
        with suppress(_LostError):
            if self.start():
                [[result]] = self._exchange(replace(batch, cases=(case,)))
                return result
        return not_run(batch, case, Verdict.JE, with_limits("the worker's process died"))

    def _exchange(self, batch: Batch) -> Generator[list[Result], None, None]:
        """Send a batch, and yield its results as they come. Stopping early ends the process."""
        (requests, replies), left = self._pipes, len(batch.cases)
        try:
            # A request is sent only once, since its sources may be large.
            latest = self._attempts.request
            new_request = None if latest is self._sent_request else latest
            _send(requests, (new_request, replace(batch, cases=()), ByField(batch.cases)))
            self._sent_request = latest
            while left:
                results: list[Result] = pickle.load(replies)
                left -= len(results)
                yield results
        except _BROKEN:
            raise _LostError from None
        finally:
            if left:
                self.close()

    @property
    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        assert self._process and self._process.stdin and self._process.stdout
        return self._process.stdin, self._process.stdout


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _hang_up(process: Process) -> None:
    """Tell a process to clean up and exit, even if it is suspended."""
    assert isinstance(process.stdin, BufferedWriter)
    process.stdin.raw.close()  # Closing the buffer would wait for a thread that is writing.
    process.send_signal(signal.SIGCONT)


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
    gc.freeze()  # Collections then pass over the modules, which last as long as the process.
    confinement, pool_token, core = pickle.load(requests)
    attempts, outbox = BuildAttempts(pool_token), _Outbox(replies)
    worker = LocalWorker(Toolbox(confinement, attempts, core))
    threading.Thread(target=_watch, args=(requests, outbox, worker), daemon=True).start()
    _send(replies, _READY)
    with closing(worker), suppress(EOFError, pickle.UnpicklingError):
        while True:
            request, batch, cases = pickle.load(requests)
            batch = replace(batch, cases=cases)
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
    time.sleep(_CLEANING_SECONDS)
    os._exit(0)
