"""The code that runs on a Dask cluster, and the data sent to it. Tasks leave no state behind."""

import pickle
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from distributed import get_worker

from judge import __version__
from judge.engine.batch import Batch
from judge.engine.host import Host
from judge.engine.pool import WorkerPool
from judge.engine.stored_answers import stored_size, with_answer_carried
from judge.languages.catalogue import language_named
from judge.model.chunks import in_chunks
from judge.model.quick_dataclass import quick_replace
from judge.model.result import Result
from judge.model.source import LanguageKey
from judge.model.suite import Case

_PACKED_BYTES = 2**25
_SILENT_SECONDS = 30
"""How long a worker may send no heartbeat before it counts as frozen or disconnected."""


@dataclass(frozen=True, slots=True)
class WorkerSettings:
    """The settings that are sent with every task, so that workers that join late get them too."""

    version: str
    sandbox: str
    denied_paths: tuple[Path, ...]

    def pool(self) -> WorkerPool:
        if self.version != __version__:
            raise RuntimeError(f"a worker has judge {__version__}, not {self.version}")
        return WorkerPool.local(jobs=1, sandbox=self.sandbox, denied_paths=self.denied_paths)


@dataclass(frozen=True, slots=True, repr=False)
class PackedBatch:
    """A batch with the contents of its files, for a worker that cannot read the judge's disk."""

    batch: Batch
    files: Mapping[Path, bytes]
    """The content of each file that the cases name."""

    def unpack(self, folder: Path) -> Batch:
        """Write the files into `folder`, and return the batch with its cases pointing there."""
        moved = {path: folder / str(number) for number, path in enumerate(self.files)}
        for path, content in self.files.items():
            moved[path].write_bytes(content)
        return replace(self.batch, cases=tuple(_moved(case, moved) for case in self.batch.cases))


def pack(batch: Batch) -> PackedBatch:
    """Pack a batch's first cases with their files, up to about `_PACKED_BYTES`."""
    counted: set[Path] = set()

    def added_bytes(case: Case) -> int:
        new = _paths(case) - counted
        counted.update(new)
        return stored_size(case) + sum(path.stat().st_size for path in new)

    cases = next(in_chunks(batch.cases, added_bytes, _PACKED_BYTES))
    paths = {path for case in cases for path in _paths(case)}
    files = {path: path.read_bytes() for path in paths}
    return PackedBatch(replace(batch, cases=tuple(map(with_answer_carried, cases))), files)


def _paths(case: Case) -> set[Path]:
    contents = (content for _, content in (*case.files, *case.expected_files))
    return {value for value in (case.input, case.expected, *contents) if isinstance(value, Path)}


def _moved(case: Case, places: Mapping[Path, Path]) -> Case:
    def moved(value: Any) -> Any:
        return places[value] if isinstance(value, Path) else value

    return replace(
        case,
        input=moved(case.input),
        expected=moved(case.expected),
        files=tuple((name, moved(content)) for name, content in case.files),
        expected_files=tuple((name, moved(content)) for name, content in case.expected_files),
    )


@dataclass(frozen=True, slots=True)
class Survey:
    """A snapshot of the scheduler's workers and tasks."""

    ready: frozenset[str]
    """The addresses of the workers that are neither paused nor silent."""
    stalled: frozenset[object]
    """The keys of the tasks that no worker can take, or that a worker that is not ready holds."""


def survey(dask_scheduler: Any) -> Survey:
    """Take a `Survey`. This runs on the scheduler, which Dask passes as `dask_scheduler`."""
    cutoff = time.time() - _SILENT_SECONDS
    ready = {worker for worker in dask_scheduler.running if worker.last_seen > cutoff}
    others = (worker for worker in dask_scheduler.workers.values() if worker not in ready)
    held = (task for worker in others for task in (*worker.processing, *worker.has_what))
    stalled = frozenset(task.key for task in (*dask_scheduler.unrunnable, *held))
    return Survey(frozenset(worker.address for worker in ready), stalled)


def toolchains_among(languages: Iterable[LanguageKey]) -> set[LanguageKey]:
    return {name for name in languages if language_named(name).toolchain()}


def describe_worker(settings: WorkerSettings, languages: list[LanguageKey]) -> Host:
    with settings.pool() as pool:
        return pool.describe(languages)


def judge_packed(settings: WorkerSettings, packed: PackedBatch) -> list[Result]:
    """Judge a batch on a Dask worker. Stop early if the captured answers get too large to send."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    done: list[Result] = []
    size = 0
    with (
        tempfile.TemporaryDirectory(prefix="judge-", dir=worker.local_directory) as folder,
        settings.pool() as pool,
    ):
        for results in pool.start([packed.unpack(Path(folder))]):
            # Dask cannot stop a running task, even when its client has gone. It only marks it.
            if task.state == "cancelled":
                return []
            done += results
            if packed.batch.captures_answers:
                size += sum(len(pickle.dumps(result.answer)) for result in results)
            if size > _PACKED_BYTES:
                break
    return [quick_replace(result, worker=str(worker.name)) for result in done]
