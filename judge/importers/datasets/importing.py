"""Import a data set: read its tasks and the samples, convert the tasks, and give their bundles."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from judge.engine.pool import LocalPool
from judge.importers.bundle import Bundle, Omission, Request
from judge.importers.datasets.bundling import bundle_of, samples_bundle
from judge.importers.datasets.conversion import convert
from judge.importers.datasets.recordings import Draft
from judge.importers.datasets.records import Record, read_records
from judge.importers.datasets.samples import Samples, is_sample, read_samples
from judge.importers.datasets.task import DataSet, Entry, UnconvertibleError, problem_id
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.text import count, shorten
from judge.sandbox.confinement import Confinement
from judge.workspace.faults import MAX_FAULTS
from judge.workspace.layout import Layout

_SAMPLES_HELP = "Name the data set's own file, and this one after --samples."
_CHUNK = 200
"""Tasks converted together: enough to keep the workers busy, and few enough to show progress."""


@dataclass(slots=True)
class _Contents:
    """What a data set's files hold."""

    entries: list[Entry] = field(default_factory=list)
    refusals: list[Diagnostic] = field(default_factory=list)
    origins: dict[int, Location] = field(default_factory=dict)
    """Where each task is, by number, including those that were refused."""


def read_data_set(data_set: DataSet, request: Request) -> Iterator[Bundle | Diagnostic]:
    contents = _read_contents(data_set, request.paths)
    yield from contents.refusals
    if not contents.entries:
        return
    samples = Samples("", {})
    notes: list[Diagnostic] = []
    if request.samples:
        samples = read_samples(request.samples, data_set)
        # Importing the rest would change pass@k with nothing in the reports to show it.
        if faults := samples.faults or _unrelated(samples, contents, request.samples):
            yield from faults
            return
        notes += _coverage(samples, contents, request.samples)
    # A problem that is there only gains its samples, so that the user's edits to it stay.
    there = Layout(request.root).problems if request.samples else {}
    old = [entry for entry in contents.entries if entry.id in there]
    new = [entry for entry in contents.entries if entry.id not in there]
    confinement = Confinement.detect(request.sandbox, [request.root])
    if new and confinement.shortfall:
        notes.append(
            Diagnostic(f"the data set's code ran as a solution, and {confinement.shortfall}")
        )
    extended = (samples_bundle(entry, samples, request.root) for entry in old)
    for found in chain(extended, _converted(new, samples, confinement)):
        if notes and isinstance(found, Bundle):
            # What concerns the whole import is said once, with the first problem.
            yield replace(found, notes=(*notes, *found.notes))
            notes = []
        else:
            yield found


def _converted(
    entries: Sequence[Entry], samples: Samples, confinement: Confinement
) -> Iterator[Bundle | Omission]:
    with closing(LocalPool(confinement)) as pool:
        for start in range(0, len(entries), _CHUNK):
            chunk = entries[start : start + _CHUNK]
            for entry, draft in zip(chunk, convert(chunk, pool).values(), strict=True):
                if isinstance(draft, Draft):
                    yield bundle_of(draft, samples)
                else:
                    yield Omission(f"{entry.id}: {draft}", entry.origin)


def _read_contents(data_set: DataSet, paths: Sequence[Path]) -> _Contents:
    contents = _Contents()
    for path in paths:
        faults = 0
        for record in read_records(path):
            if isinstance(record, Record) and is_sample(record):
                message = "this is a sample and not a task, so the rest is not read"
                contents.refusals.append(Diagnostic(message, record.location, _SAMPLES_HELP))
                break
            refusal = record if isinstance(record, Diagnostic) else _add(contents, data_set, record)
            if refusal is None:
                continue
            contents.refusals.append(refusal)
            if (faults := faults + (not isinstance(refusal, Omission))) > MAX_FAULTS:
                message = "too many faults, so the rest is not read"
                contents.refusals[-1] = Diagnostic(message, refusal.location)
                break
    return contents


def _add(contents: _Contents, data_set: DataSet, record: Record) -> Diagnostic | None:
    """Add a record's task, or return why not."""
    try:
        number = data_set.number_of(record)
        if number in contents.origins:
            return Diagnostic(
                f"task {number} is already given at {contents.origins[number]}",
                record.location,
                "Import each edition of a data set into a workspace of its own.",
            )
        contents.origins[number] = record.location
        task = data_set.read_task(record)
    except InputError as error:
        return error.diagnostic
    except UnconvertibleError as error:
        return Omission(f"{problem_id(data_set.name, number)}: {error}", record.location)
    contents.entries.append(Entry(data_set.name, number, record.location, task))
    return None


def _unrelated(samples: Samples, contents: _Contents, path: Path) -> tuple[Diagnostic, ...]:
    if samples.by_task.keys() & contents.origins.keys():
        return ()
    help = f"The samples are for {_tasks(samples.by_task)}."
    return (Diagnostic("no sample is for a task of the data set", Location(str(path)), help),)


def _coverage(samples: Samples, contents: _Contents, path: Path) -> Iterator[Diagnostic]:
    """Warn where the samples and the data set do not have the same tasks."""
    where = Location(str(path))
    if unknown := samples.by_task.keys() - contents.origins.keys():
        yield Diagnostic(f"samples not imported, as the data set lacks {_tasks(unknown)}", where)
    if unsampled := contents.origins.keys() - samples.by_task.keys():
        yield Diagnostic(f"pass@k will leave out what has no sample: {_tasks(unsampled)}", where)


def _tasks(numbers: Iterable[int]) -> str:
    """Such as `3 tasks (1, 2, 7)`."""
    listed = sorted(numbers)
    return f"{count(len(listed), 'task')} ({shorten(', '.join(map(str, listed)), 60)})"
