"""A pool whose workers are those of a Dask cluster."""

import queue
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge import __version__
from judge.engine.account import not_run
from judge.engine.batch import Batch, Outcome
from judge.engine.cluster.connecting import connect
from judge.engine.cluster.parcel import pack
from judge.engine.cluster.remote import Terms, judge_parcel, survey_worker
from judge.engine.plan import split
from judge.engine.pool import HEARTBEAT_SECONDS
from judge.engine.site import Site
from judge.model.result import STOPPED
from judge.model.verdict import Verdict

_PATIENCE_SECONDS = 60
"""How long a cluster that has lost every worker is given to get one back."""


class ClusterPool:
    """Dask runs a lost worker's batches again elsewhere. A batch's results are taken just once."""

    def __init__(
        self, address: str, sandbox: str, secrets: Iterable[Path], jobs: int | None
    ) -> None:
        self._client = connect(address)
        self._terms = Terms(__version__, sandbox, tuple(path.absolute() for path in secrets))
        self.jobs: int = jobs or sum(self._client.nthreads().values())
        # A second batch waits at each thread, unless the number at once was asked for.
        self._window = jobs or 2 * self.jobs
        self._only_on: dict[str, list[str]] = {}
        self._waiting: deque[Batch] = deque()
        self._sent: dict[Any, tuple[Batch, Batch]] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._last_seen_workers = time.monotonic()

    def survey(self, languages: Iterable[str]) -> Site:
        """Describe the workers as one site, which promises only what all of them do."""
        wanted = sorted(set(languages))
        sites: dict[str, Site] = self._client.run(survey_worker, self._terms, wanted)
        toolchains, fingerprints = {}, {}
        for language in wanted:
            able = {name: site for name, site in sites.items() if language in site.toolchains}
            if 0 < len(able) < len(sites):
                self._only_on[language] = list(able)
            if able:
                toolchains[language] = _listed(s.toolchains[language] for s in able.values())
                fingerprints[language] = _listed(s.fingerprints[language] for s in able.values())
        weakest = min(sites.values(), key=lambda site: (len(site.layers), repr(site.machine)))
        return replace(weakest, toolchains=toolchains, fingerprints=fingerprints)

    def run(self, work: Sequence[Batch]) -> Iterator[list[Outcome]]:
        self._waiting.extend(split(work, self.jobs))
        while self._waiting or self._sent:
            if loss := self._loss():
                left = [*self._waiting, *(part for parts in self._sent.values() for part in parts)]
                yield [outcome for batch in left for outcome in _unjudged(batch, Verdict.JE, loss)]
                return
            outcomes = []
            while self._waiting and len(self._sent) < self._window:
                outcomes += self._send(self._waiting.popleft())
            with suppress(queue.Empty):
                outcomes += self._collect(self._ended.get(timeout=HEARTBEAT_SECONDS))
            yield outcomes

    def close(self) -> None:
        self._client.close()

    def _send(self, batch: Batch) -> list[Outcome]:
        """Submit a batch's first parcel. Return outcomes only if that cannot be done."""
        try:
            parcel, rest = pack(batch)
            future = self._client.submit(
                judge_parcel,
                self._terms,
                parcel,
                pure=False,
                workers=self._only_on.get(batch.solution.language),
            )
        except Exception as error:
            return _unjudged(batch, Verdict.JE, f"could not be sent to the cluster: {error}")
        self._sent[future] = parcel.batch, rest
        future.add_done_callback(self._ended.put)
        return []

    def _collect(self, future: Any) -> list[Outcome]:
        batch, rest = self._sent[future]
        try:
            outcomes: list[Outcome] = future.result(timeout=HEARTBEAT_SECONDS)
        except TimeoutError:
            self._ended.put(future)  # Its worker died holding the results, so it is running again.
            return []
        except (Exception, CancelledError) as error:
            outcomes = _unjudged(batch, Verdict.JE, f"the cluster could not run it: {error}")
        del self._sent[future]
        future.release()
        stops = batch.stop_at - {Verdict.CE}
        if any(outcome.result.verdict in stops for outcome in outcomes):
            return outcomes + _unjudged(rest, Verdict.SKIP, STOPPED)
        if rest.cases:
            self._waiting.appendleft(rest)
        return outcomes

    def _loss(self) -> str:
        """Say why the cluster can do no more, or nothing if it can."""
        if self._client.status != "running":
            return "the connection to the scheduler was lost"
        now = time.monotonic()
        if now > self._last_seen_workers + _PATIENCE_SECONDS / 2:
            with suppress(OSError):
                if self._client.nthreads():
                    self._last_seen_workers = now
        if now > self._last_seen_workers + _PATIENCE_SECONDS:
            return "the cluster has no workers left"
        return ""


def _unjudged(batch: Batch, verdict: Verdict, message: str) -> list[Outcome]:
    return [Outcome(not_run(batch, case, verdict, message)) for case in batch.cases]


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(sorted(set(texts)))
