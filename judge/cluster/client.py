"""Workers that hand their batches to a Dask cluster."""

import threading
from collections.abc import Generator, Iterable, Sequence, Set
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge import __version__
from judge.cluster.members import ANSWER_SECONDS, POLL_SECONDS, Members, connect
from judge.cluster.remote import PackedBatch, WorkerSettings, describe_worker, judge_packed, pack
from judge.engine.batch import Batch, languages_of
from judge.engine.host import Host
from judge.engine.results import not_run
from judge.files.states import unchanged
from judge.languages.catalogue import is_built
from judge.model.diagnostic import JudgeError
from judge.model.fingerprint import Hasher
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey
from judge.model.verdict import Verdict

_MOST_SUBMISSIONS = 4
"""The most times that a batch is submitted, since it may itself be what kills the workers."""


class ClusterWorkers:
    """A worker pool's backend for a Dask cluster."""

    def __init__(
        self, address: str, sandbox: str, denied_paths: Iterable[Path], jobs: int | None
    ) -> None:
        self._client, threads = connect(address)
        denied = tuple(path.absolute() for path in denied_paths)
        self._settings = WorkerSettings(__version__, sandbox, denied)
        self.jobs = jobs or threads
        # Keep a second batch queued for each Dask thread, unless `jobs` was given.
        self.slots = jobs or 2 * self.jobs
        self.members = Members(self._client)

    def describe(self, languages: Iterable[LanguageKey]) -> Host:
        """Describe the cluster as one host, with the weakest confinement of any worker."""
        wanted = list(dict.fromkeys(languages))
        if not (hosts := self.members.ask(describe_worker, self._settings, wanted).values()):
            raise JudgeError("the cluster's workers do not answer")
        toolchains, fingerprints = {}, {}
        for language in wanted:
            if able := [host for host in hosts if language in host.toolchains]:
                toolchains[language] = _listed(host.toolchains[language] for host in able)
                fingerprints[language] = _listed(host.fingerprints[language] for host in able)
        self.members.expect(toolchains)
        weakest = min(hosts, key=lambda host: (len(host.layers), repr(host.machine)))
        merged = replace(weakest, fingerprint=_listed(host.fingerprint for host in hosts))
        return replace(merged, toolchains=toolchains, fingerprints=fingerprints)

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]:
        """Return the file sets in `earlier` that are unchanged on at least one worker."""
        answers = self.members.ask(unchanged, earlier).values() if earlier else ()
        return {read for answer in answers for read in answer}

    def begin_request(self, work: Sequence[Batch]) -> None:
        self.members.forget_toolchains()

    def new_worker(self, slot: int) -> "RemoteWorker":
        return RemoteWorker(self)

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=ANSWER_SECONDS)

    def submit(self, packed: PackedBatch, only_on: list[str] | None) -> Any:
        task = judge_packed, self._settings, packed
        return self._client.submit(*task, pure=False, workers=only_on)


class RemoteWorker:
    """Runs each batch as a Dask task, and takes its results exactly once.

    Dask itself retries a lost worker's task if it can. Otherwise this class resubmits the batch.
    """

    can_stop_early = False

    def __init__(self, cluster: ClusterWorkers) -> None:
        self._cluster, self._members = cluster, cluster.members
        self._woken = threading.Event()
        self._is_aborted = False

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        try:
            languages = _built_languages(batch)
            while batch.cases and not self._is_aborted:
                results = self._run(pack(batch), languages)
                batch = replace(batch, cases=batch.cases[len(results) :])
                yield from results
        except (Exception, CancelledError) as error:
            cause = "" if isinstance(error, JudgeError) else "the cluster could not run it: "
            yield from (not_run(batch, case, Verdict.JE, f"{cause}{error}") for case in batch.cases)

    def abort(self) -> None:
        self._is_aborted = True
        self._woken.set()

    def close(self) -> None:
        pass

    def _run(self, packed: PackedBatch, languages: frozenset[LanguageKey]) -> list[Result]:
        for _ in range(_MOST_SUBMISSIONS):
            while not (self._is_aborted or (able := self._members.able(languages))):
                self._pause()
            if self._is_aborted:
                return []
            future = self._cluster.submit(packed, able if languages else None)
            try:
                if (results := self._await(future, languages)) is not None:
                    return results
            finally:
                future.release()  # This marks a running task as cancelled.
        message = f"{_MOST_SUBMISSIONS} workers in turn were lost or stalled while they had it"
        raise JudgeError(message)

    def _await(self, future: Any, languages: frozenset[LanguageKey]) -> list[Result] | None:
        """Wait for a task's results. Return None if it stalls and should be resubmitted."""
        future.add_done_callback(lambda _: self._woken.set())
        fetch_seconds = POLL_SECONDS
        while not self._is_aborted:
            self._pause()
            if future.done():
                try:
                    return list(future.result(timeout=fetch_seconds))
                except TimeoutError:
                    if future.status == "error":
                        raise
                    # The results are large, or the worker that held them has died.
                    fetch_seconds *= 2
            if self._members.able(languages) and self._members.is_stalled(future.key):
                return None
        return []

    def _pause(self) -> None:
        self._woken.wait(POLL_SECONDS)
        self._woken.clear()


def _built_languages(batch: Batch) -> frozenset[LanguageKey]:
    """Return the languages of a batch's solution and programs that need a toolchain."""
    names = {batch.solution.language_key, *languages_of(Hasher().scan(batch).sources)}
    return frozenset(filter(is_built, names))


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(sorted(set(texts)))
