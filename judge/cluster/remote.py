"""What a cluster is sent, and what runs there. Nothing outlives a task."""

import pickle
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from distributed import get_worker

from judge import __version__
from judge.engine.batch import Batch, Outcome
from judge.engine.host import Host
from judge.engine.pool import WorkerPool
from judge.engine.stored_answers import stored_size, with_answers_carried
from judge.languages.catalogue import language_named
from judge.model.quick_dataclass import quick_replace
from judge.model.source import LanguageKey
from judge.model.suite import Case

_PACKED_BYTES = 2**25
_SILENT_SECONDS = 30
"""A worker that has sent no heartbeat for so long is taken to be frozen or cut off."""


@dataclass(frozen=True, slots=True)
class WorkerSettings:
    """What a run asks of every worker, even one that joins after it began."""

    version: str
    sandbox: str
    denied_paths: tuple[Path, ...]

    def pool(self) -> WorkerPool:
        if self.version != __version__:
            raise RuntimeError(f"a worker has judge {__version__}, not {self.version}")
        return WorkerPool(jobs=1, sandbox=self.sandbox, denied_paths=self.denied_paths)


@dataclass(frozen=True, slots=True, repr=False)
class PackedBatch:
    """A batch for a worker that does not share the judge's disk."""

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
    """Pack as many of the first cases as make a modest size."""
    files: dict[Path, bytes] = {}
    taken = size = 0
    while taken < len(batch.cases) and size < _PACKED_BYTES:
        for path in _paths(batch.cases[taken]) - files.keys():
            files[path] = path.read_bytes()
            size += len(files[path])
        size += stored_size(batch.cases[taken])
        taken += 1
    return PackedBatch(replace(batch, cases=with_answers_carried(batch.cases[:taken])), files)


def _paths(case: Case) -> set[Path]:
    contents = (content for _, content in (*case.files, *case.expected_files))
    return {it for it in (case.input, case.expected, *contents) if isinstance(it, Path)}


def _moved(case: Case, places: Mapping[Path, Path]) -> Case:
    def moved(value: Any) -> Any:
        return places[value] if isinstance(value, Path) else value

    return replace(
        case,
        input=moved(case.input),
        expected=moved(case.expected),
        files=tuple((name, moved(it)) for name, it in case.files),
        expected_files=tuple((name, moved(it)) for name, it in case.expected_files),
    )


@dataclass(frozen=True, slots=True)
class Survey:
    ready: frozenset[str]
    """The addresses of the workers that are neither paused nor silent."""
    stalled: frozenset[object]
    """The keys of the tasks that no worker may take, or that one of the other workers has."""


def survey(dask_scheduler: Any) -> Survey:
    """This runs on the scheduler, which passes itself by that name."""
    ready = {it for it in dask_scheduler.running if it.last_seen > time.time() - _SILENT_SECONDS}
    others = (it for it in dask_scheduler.workers.values() if it not in ready)
    held = (task for worker in others for task in (*worker.processing, *worker.has_what))
    stalled = frozenset(task.key for task in (*dask_scheduler.unrunnable, *held))
    return Survey(frozenset(worker.address for worker in ready), stalled)


def toolchains_among(languages: Iterable[LanguageKey]) -> set[LanguageKey]:
    return {name for name in languages if language_named(name).toolchain()}


def describe_worker(settings: WorkerSettings, languages: list[LanguageKey]) -> Host:
    with settings.pool() as pool:
        return pool.describe(languages)


def judge_packed(settings: WorkerSettings, packed: PackedBatch) -> list[Outcome]:
    """Judge the first cases: all of them, unless their answers are too large to send at once."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    done: list[Outcome] = []
    size = 0
    with (
        tempfile.TemporaryDirectory(prefix="judge-", dir=worker.local_directory) as folder,
        settings.pool() as pool,
    ):
        for outcomes in pool.start([packed.unpack(Path(folder))]):
            # Dask cannot stop a running task, even when its client has gone. It only marks it.
            if task.state == "cancelled":
                return []
            done += outcomes
            if packed.batch.captures_answers:
                size += sum(len(pickle.dumps(it.answer)) for it in outcomes)
            if size > _PACKED_BYTES:
                break
    return [Outcome(quick_replace(it.result, worker=str(worker.name)), it.answer) for it in done]
