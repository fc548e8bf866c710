"""What runs on a cluster's workers. Each task cleans up after itself, so nothing outlives it."""

import tempfile
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from distributed import get_worker

from judge import __version__
from judge.engine.batch import Outcome
from judge.engine.cluster.parcel import Parcel
from judge.engine.site import Site, survey
from judge.engine.worker import Worker
from judge.sandbox.confinement import Confinement
from judge.sandbox.runner import AbortedError

_POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Terms:
    """What a run asks of every worker, even one that joins after it began."""

    version: str
    sandbox: str
    secrets: tuple[Path, ...]

    def confinement(self) -> Confinement:
        if self.version != __version__:
            raise RuntimeError(f"a worker has judge {__version__}, not {self.version}")
        return Confinement.detect(self.sandbox, self.secrets)


def survey_worker(terms: Terms, languages: list[str]) -> Site:
    return survey(terms.confinement(), languages)


def judge_parcel(terms: Terms, parcel: Parcel) -> list[Outcome]:
    host = get_worker()
    task = host.state.tasks[host.get_current_task()]
    with (
        tempfile.TemporaryDirectory(prefix="judge-", dir=host.local_directory) as folder,
        closing(Worker(terms.confinement())) as worker,
    ):
        done = threading.Event()
        guard = threading.Thread(
            target=_abort_when, args=(lambda: task.state == "cancelled", worker, done), daemon=True
        )
        guard.start()
        try:
            outcomes = list(worker.judge(parcel.unpack(Path(folder))))
        except AbortedError:
            return []
        finally:
            done.set()
            guard.join()
    return [replace(each, result=replace(each.result, worker=str(host.name))) for each in outcomes]


def _abort_when(is_unwanted: Callable[[], bool], worker: Worker, done: threading.Event) -> None:
    """Dask cannot stop a running task, even when its client has gone. It only marks it."""
    while not done.wait(_POLL_SECONDS):
        if is_unwanted():
            worker.abort()
            return
