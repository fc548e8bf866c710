"""Workers that hand their batches to a Dask cluster."""

import threading
import time
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge import __version__
from judge.engine.batch import Batch, Outcome
from judge.engine.cluster.connection import connect
from judge.engine.cluster.remote import (
    PackedBatch,
    WorkerSettings,
    describe_worker,
    judge_packed,
    pack,
)
from judge.engine.host import Host
from judge.engine.results import not_run
from judge.model.diagnostic import JudgeError
from judge.model.verdict import Verdict

_PATIENCE_SECONDS = 60
"""How long a cluster that has lost every worker is given to get one back."""
_POLL_SECONDS = 0.5


class ClusterWorkers:
    def __init__(
        self, address: str, sandbox: str, denied_paths: Iterable[Path], jobs: int | None
    ) -> None:
        self._client = connect(address)
        denied = tuple(path.absolute() for path in denied_paths)
        self._settings = WorkerSettings(__version__, sandbox, denied)
        self.jobs: int = jobs or sum(self._client.nthreads().values())
        # A second batch waits at each thread, unless the number at once was asked for.
        self.slots = jobs or 2 * self.jobs
        self._only_on: dict[str, list[str]] = {}
        self._last_seen_workers = time.monotonic()

    def describe(self, languages: Iterable[str]) -> Host:
        """Describe the workers as one host, which promises only what all of them do."""
        wanted = sorted(set(languages))
        hosts: dict[str, Host] = self._client.run(describe_worker, self._settings, wanted)
        toolchains, fingerprints = {}, {}
        for language in wanted:
            able = {name: host for name, host in hosts.items() if language in host.toolchains}
            if 0 < len(able) < len(hosts):
                self._only_on[language] = list(able)
            if able:
                toolchains[language] = _listed(s.toolchains[language] for s in able.values())
                fingerprints[language] = _listed(s.fingerprints[language] for s in able.values())
        weakest = min(hosts.values(), key=lambda host: (len(host.layers), repr(host.machine)))
        return replace(weakest, toolchains=toolchains, fingerprints=fingerprints)

    def begin_request(self) -> None:
        pass  # Each task has an engine of its own, so nothing is remembered.

    def new_worker(self, slot: int) -> "RemoteWorker":
        return RemoteWorker(self)

    def close(self) -> None:
        self._client.close()

    def submit(self, packed: PackedBatch) -> Any:
        only_on = self._only_on.get(packed.batch.solution.language)
        return self._client.submit(
            judge_packed, self._settings, packed, pure=False, workers=only_on
        )

    def require_workers(self) -> None:
        """Raise JudgeError if the cluster can do no more."""
        if self._client.status != "running":
            raise JudgeError("the connection to the scheduler was lost")
        now = time.monotonic()
        if now > self._last_seen_workers + _PATIENCE_SECONDS / 2:
            with suppress(OSError):
                if self._client.nthreads():
                    self._last_seen_workers = now
        if now > self._last_seen_workers + _PATIENCE_SECONDS:
            raise JudgeError("the cluster has no workers left")


class RemoteWorker:
    """Dask runs a lost worker's task again elsewhere. A task's results are taken just once."""

    def __init__(self, cluster: ClusterWorkers) -> None:
        self._cluster = cluster
        self._woken = threading.Event()
        self._is_aborted = False

    def judge(self, batch: Batch) -> Generator[Outcome, None, None]:
        try:
            while batch.cases and not self._is_aborted:
                self._cluster.require_workers()
                packed, rest = pack(batch)
                yield from self._await(self._cluster.submit(packed))
                batch = rest
        except (Exception, CancelledError) as error:
            cause = "" if isinstance(error, JudgeError) else "the cluster could not run it: "
            yield from (
                Outcome(not_run(batch, it, Verdict.JE, f"{cause}{error}")) for it in batch.cases
            )

    def abort(self) -> None:
        self._is_aborted = True
        self._woken.set()

    def close(self) -> None:
        pass

    def _await(self, future: Any) -> list[Outcome]:
        future.add_done_callback(lambda _: self._woken.set())
        try:
            while not self._is_aborted:
                self._woken.wait(_POLL_SECONDS)
                self._woken.clear()
                # This times out if the worker that held the results died, and the task runs again.
                with suppress(TimeoutError):
                    if future.done():
                        return list(future.result(timeout=_POLL_SECONDS))
                self._cluster.require_workers()
            return []
        finally:
            future.release()  # Of a task that is still running, this marks it as cancelled.


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(sorted(set(texts)))
