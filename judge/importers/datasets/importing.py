"""Import a data set: read its tasks and any samples, convert the tasks, and yield bundles."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from judge.engine.pool import WorkerPool
from judge.files.reading import STDIN
from judge.importers.bundle import Bundle, ImportRequest, Note, Omission
from judge.importers.datasets.bundles import BundleMaker
from judge.importers.datasets.conversion import Draft, convert
from judge.importers.datasets.evalplus import convert_plus
from judge.importers.datasets.records import Record, records_of
from judge.importers.datasets.sample_files import Samples, read_samples
from judge.importers.datasets.task import DataSet, EditionError, Key, KeyedTask, UnconvertibleError
from judge.model.diagnostic import MAX_ERRORS, Diagnostic, InputError, Location, quoted
from judge.model.text import count, shorten
from judge.workspace.discovery.layout import Layout

_SAMPLES_HELP = "Name the data set's own file, and this one after --samples."
_CHUNK = 200
"""How many tasks are converted at once: enough to keep workers busy, few enough for progress."""


@dataclass(slots=True)
class _Contents:
    """The tasks read from a data set's files, and diagnostics for the records that gave none."""

    entries: list[KeyedTask] = field(default_factory=list)
    refusals: list[Diagnostic] = field(default_factory=list)
    origins: dict[Key, Location] = field(default_factory=dict)
    """The location of each wanted task's record, by key, including tasks that were refused."""
    unwanted: set[Key] = field(default_factory=set)
    """The keys of the tasks that `--task` leaves out."""
    first_indexes: dict[Path, int] = field(default_factory=dict)
    """The index of each file's first record, by the file's resolved path."""


def read_data_set(data_set: DataSet, request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    try:
        contents = _read_contents(data_set, request)
        yield from contents.refusals
        if not contents.entries:
            return
        samples = read_samples(request.samples, data_set, contents.first_indexes)
    except InputError as error:
        yield error.diagnostic
        return
    # Any bad sample stops the import: skipping it would silently change pass@k.
    if errors := [error for file in samples for error in file.errors or _unrelated(file, contents)]:
        yield from errors
        return
    maker = BundleMaker(samples, request.raw)
    imported = set()
    for item in _bundles(data_set, contents, maker, request):
        yield item
        if isinstance(item, Bundle):
            imported.add(item.id)
    for note in (*maker.notes(), *(note for file in samples for note in _coverage(file, contents))):
        yield Note(note.message, note.location, note.help)
    left_out = {key for key in contents.origins if data_set.problem_id(key) not in imported}
    yield from (note for file in samples for note in _lost(file, left_out, contents))


def _bundles(
    data_set: DataSet, contents: _Contents, maker: BundleMaker, request: ImportRequest
) -> Iterator[Bundle | Diagnostic]:
    # An existing problem only gains samples, so that the user's edits to it are kept.
    existing = Layout(request.root).problems if request.samples else {}
    to_run = []
    for entry in _in_full(data_set, contents.entries, request.paths):
        if isinstance(entry, Diagnostic):
            yield entry
        elif entry.id in existing:
            yield maker.of_samples(entry, request.root)
        elif converted := entry.task.converted:
            yield maker.of_draft(Draft(entry, *converted, frozenset(), entry.task.notes))
        else:
            to_run.append(entry)
    with WorkerPool.local(sandbox=request.sandbox, denied_paths=[request.root]) as pool:
        if to_run and (missing := pool.describe().missing_layers):
            yield Note(f"the data set's code ran as a solution, and {missing}")
        with closing(_converted(to_run, pool, request.root)) as drafts:
            yield from (
                maker.of_draft(item) if isinstance(item, Draft) else item for item in drafts
            )


def _in_full(
    data_set: DataSet, entries: Sequence[KeyedTask], paths: Sequence[Path]
) -> Iterator[KeyedTask | Diagnostic]:
    """Yield the tasks. Those of a data set with large tests are read again, one at a time."""
    if data_set.convert is None:
        yield from entries
        return
    waiting = {entry.key: entry for entry in entries}
    for _, record in records_of(paths):
        if not waiting:
            return
        if not isinstance(record, Record):
            continue
        try:
            entry = waiting.pop(data_set.key_of(record))
        except (InputError, KeyError):  # The first reading has refused it, or did not want it.
            continue
        try:
            yield replace(entry, task=data_set.convert(record))
        except InputError as error:
            yield error.diagnostic
        except UnconvertibleError as error:
            yield Omission(f"{entry.id}: {error}", entry.origin)
    if missing := next(iter(waiting.values()), None):
        help = "Give a file that stays the same, and not a pipe."
        yield Diagnostic("the task was gone when the file was read again", missing.origin, help)


def _converted(
    entries: Sequence[KeyedTask], pool: WorkerPool, root: Path
) -> Generator[Draft | Diagnostic, None, None]:
    if plus := [entry for entry in entries if entry.task.plus]:
        with closing(convert_plus(plus, pool, root)) as drafts:
            yield from drafts
    recorded = [entry for entry in entries if not entry.task.plus]
    for start in range(0, len(recorded), _CHUNK):
        chunk = recorded[start : start + _CHUNK]
        for entry, draft in zip(chunk, convert(chunk, pool).values(), strict=True):
            yield (
                draft
                if isinstance(draft, Draft)
                else Omission(f"{entry.id}: {draft}", entry.origin)
            )


def _read_contents(data_set: DataSet, request: ImportRequest) -> _Contents:
    """Read the tasks that the request wants. Raise InputError if a glob matches none."""
    if data_set.convert and STDIN in request.paths:
        raise InputError(f"{data_set.name} is read twice, so it cannot come from standard input")
    contents, unmatched = _Contents(), dict.fromkeys(request.tasks)

    def is_wanted(*names: str) -> bool:
        globs = [glob for glob in request.tasks if any(fnmatchcase(name, glob) for name in names)]
        for glob in globs:
            unmatched.pop(glob, None)
        return bool(globs) or not request.tasks

    for path, items in groupby(records_of(request.paths), itemgetter(0)):
        errors, resolved = 0, Path(os.path.realpath(path))
        for _, record in items:
            if isinstance(record, Diagnostic):
                refusal: Diagnostic | None = record
            elif data_set.is_sample(record):
                message = "this is a sample and not a task, so the rest is not read"
                contents.refusals.append(Diagnostic(message, record.location, _SAMPLES_HELP))
                break
            else:
                contents.first_indexes.setdefault(resolved, record.index)
                refusal = _add(contents, data_set, record, is_wanted)
            if refusal is None:
                continue
            contents.refusals.append(refusal)
            if (errors := errors + (not isinstance(refusal, Omission))) > MAX_ERRORS:
                message = "too many errors, so the rest is not read"
                contents.refusals[-1] = Diagnostic(message, refusal.location)
                break
    if unmatched and (keys := contents.unwanted | contents.origins.keys()):
        help = f"The data set has {_tasks(keys)}."
        raise InputError(f"no task matches {quoted(next(iter(unmatched)))}", help=help)
    return contents


def _add(
    contents: _Contents, data_set: DataSet, record: Record, is_wanted: Callable[..., bool]
) -> Diagnostic | None:
    """Add a record's task to `contents`, or return a diagnostic that says why it cannot be."""
    try:
        key, own_id = data_set.key_of(record), data_set.own_id(record)
        problem_id = data_set.problem_id(key)
        if not is_wanted(own_id, str(key), problem_id):
            contents.unwanted.add(key)
            return None
        if key in contents.origins:
            return Diagnostic(
                f"task {key} is already given at {contents.origins[key]}",
                record.location,
                "Import each edition of a data set into a workspace of its own.",
            )
        contents.origins[key] = record.location
        task = data_set.read_task(record)
    except EditionError:
        raise
    except InputError as error:
        return error.diagnostic
    except UnconvertibleError as error:
        return Omission(f"{problem_id}: {error}", record.location)
    entry = KeyedTask(data_set.name, key, record.location, task, problem_id, own_id)
    contents.entries.append(entry)
    return None


def _unrelated(samples: Samples, contents: _Contents) -> tuple[Diagnostic, ...]:
    if samples.by_task.keys() & contents.origins.keys():
        return ()
    help = f"The samples are for {_tasks(samples.by_task)}."
    return (Diagnostic("no sample is for a task of the data set", samples.origin, help),)


def _coverage(samples: Samples, contents: _Contents) -> Iterator[Diagnostic]:
    """Warn of samples for unknown tasks, and of tasks that have no sample."""
    where = samples.origin
    if unknown := samples.by_task.keys() - contents.origins.keys() - contents.unwanted:
        yield Diagnostic(f"samples not imported, as the data set lacks {_tasks(unknown)}", where)
    if unsampled := contents.origins.keys() - samples.by_task.keys():
        yield Diagnostic(f"pass@k will leave out what has no sample: {_tasks(unsampled)}", where)


def _lost(samples: Samples, left_out: set[Key], contents: _Contents) -> Iterator[Diagnostic]:
    """Report samples whose tasks were left out: as an error if no sample was imported."""
    if lost := samples.by_task.keys() & left_out:
        number = count(sum(len(samples.by_task[task]) for task in lost), "sample")
        kind = Omission if samples.by_task.keys() & contents.origins.keys() - lost else Diagnostic
        yield kind(f"{number} not imported, being for {_tasks(lost)} left out", samples.origin)


def _tasks(keys: Iterable[Key]) -> str:
    """Describe task keys for a message, such as `3 tasks (1, 2, 7)`."""
    listed = sorted(keys)
    return f"{count(len(listed), 'task')} ({shorten(', '.join(map(str, listed)), 60)})"
