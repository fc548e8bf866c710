"""Import a data set: read its tasks and any samples, convert the tasks, and yield bundles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path

from judge.engine.pool import WorkerPool
from judge.files.text import to_utf8
from judge.importers.bundle import Bundle, ImportRequest, Omission, program_files, spec_path
from judge.importers.datasets.conversion import Draft, convert
from judge.importers.datasets.evalplus import convert_plus, first_draft
from judge.importers.datasets.records import Record, read_records
from judge.importers.datasets.samples import Samples, leniencies, read_samples, with_code_extracted
from judge.importers.datasets.task import (
    DataSet,
    EditionError,
    Key,
    KeyedTask,
    UnconvertibleError,
    problem_id,
    source_bytes,
)
from judge.model.diagnostic import MAX_ERRORS, Diagnostic, InputError, Location
from judge.model.quick_dataclass import quick_replace
from judge.model.text import count, shorten
from judge.workspace.cases.text import cases_text
from judge.workspace.discovery.layout import Layout
from judge.workspace.spec.write import spec_text

_SAMPLES_HELP = "Name the data set's own file, and this one after --samples."
_CHUNK = 200
"""How many tasks are converted at once: enough to keep workers busy, few enough for progress."""
_EDITION_HELP = "Only samples were added. To replace it, import with --force and no --samples."


@dataclass(slots=True)
class _Contents:
    """The tasks read from a data set's files, and diagnostics for the records that gave none."""

    entries: list[KeyedTask] = field(default_factory=list)
    refusals: list[Diagnostic] = field(default_factory=list)
    origins: dict[Key, Location] = field(default_factory=dict)
    """The location of each task's record, by key, including tasks that were refused."""


def read_data_set(data_set: DataSet, request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    try:
        contents = _read_contents(data_set, request.paths)
    except EditionError as error:
        yield error.diagnostic
        return
    yield from contents.refusals
    if not contents.entries:
        return
    try:
        samples = read_samples(request.samples, data_set)
    except InputError as error:
        yield error.diagnostic
        return
    # Any bad sample stops the import: skipping it would silently change pass@k.
    if errors := [error for file in samples for error in file.errors or _unrelated(file, contents)]:
        yield from errors
        return
    if not request.raw:
        tasks = {entry.key: entry.task for entry in contents.entries}
        samples = [with_code_extracted(file, tasks) for file in samples]
    notes = [note for file in samples for note in (*file.notes, *_coverage(file, contents))]
    imported = set()
    for item in _bundles(contents, samples, request, notes):
        yield item
        if isinstance(item, Bundle):
            imported.add(item.id)
    left_out = {key for key in contents.origins if problem_id(data_set.name, key) not in imported}
    yield from (note for file in samples for note in _lost(file, left_out, contents))


def _bundles(
    contents: _Contents, samples: Sequence[Samples], request: ImportRequest, notes: list[Diagnostic]
) -> Iterator[Bundle | Diagnostic]:
    # An existing problem only gains samples, so that the user's edits to it are kept.
    existing = Layout(request.root).problems if request.samples else {}
    old = [entry for entry in contents.entries if entry.id in existing]
    new = [entry for entry in contents.entries if entry.id not in existing]
    to_run = [entry for entry in new if not entry.task.converted]
    pool = WorkerPool.local(sandbox=request.sandbox, denied_paths=[request.root])
    if to_run and (missing := pool.describe().missing_layers):
        notes.append(Diagnostic(f"the data set's code ran as a solution, and {missing}"))
    extended = (samples_bundle(entry, samples, request.root) for entry in old)
    ready = (
        bundle_of(Draft(entry, *entry.task.converted, frozenset(), entry.task.notes), samples)
        for entry in new
        if entry.task.converted
    )
    for item in chain(extended, ready, _converted(to_run, samples, pool, request.root)):
        if notes and isinstance(item, Bundle):
            # Notes about the whole import are attached to the first problem only.
            yield replace(item, notes=(*notes, *item.notes))
            notes = []
        else:
            yield item


def _converted(
    entries: Sequence[KeyedTask], samples: Sequence[Samples], pool: WorkerPool, root: Path
) -> Iterator[Bundle | Diagnostic]:
    recorded = [entry for entry in entries if not entry.task.plus]
    with pool:
        if plus := [entry for entry in entries if entry.task.plus]:
            with closing(convert_plus(plus, pool, root)) as drafts:
                for item in drafts:
                    yield bundle_of(item, samples) if isinstance(item, Draft) else item
        for start in range(0, len(recorded), _CHUNK):
            chunk = recorded[start : start + _CHUNK]
            for entry, draft in zip(chunk, convert(chunk, pool).values(), strict=True):
                if isinstance(draft, Draft):
                    yield bundle_of(draft, samples)
                else:
                    yield Omission(f"{entry.id}: {draft}", entry.origin)


def _read_contents(data_set: DataSet, paths: Sequence[Path]) -> _Contents:
    contents = _Contents()
    for path in paths:
        errors = 0
        for record in read_records(path):
            if isinstance(record, Record) and _is_sample(record):
                message = "this is a sample and not a task, so the rest is not read"
                contents.refusals.append(Diagnostic(message, record.location, _SAMPLES_HELP))
                break
            refusal = record if isinstance(record, Diagnostic) else _add(contents, data_set, record)
            if refusal is None:
                continue
            contents.refusals.append(refusal)
            if (errors := errors + (not isinstance(refusal, Omission))) > MAX_ERRORS:
                message = "too many errors, so the rest is not read"
                contents.refusals[-1] = Diagnostic(message, refusal.location)
                break
    return contents


def _is_sample(record: Record) -> bool:
    """Whether a record is a model's sample rather than a task: it has code, but no tests."""
    keys, tests = record.fields.keys(), {"test", "test_list", "base_input"}
    return bool(keys & {"completion", "solution"}) and not keys & tests


def _add(contents: _Contents, data_set: DataSet, record: Record) -> Diagnostic | None:
    """Add a record's task to `contents`, or return a diagnostic that says why it cannot be."""
    try:
        key = data_set.key_of(record)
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
        return Omission(f"{problem_id(data_set.name, key)}: {error}", record.location)
    contents.entries.append(KeyedTask(data_set.name, key, record.location, task))
    return None


def _unrelated(samples: Samples, contents: _Contents) -> tuple[Diagnostic, ...]:
    if samples.by_task.keys() & contents.origins.keys():
        return ()
    help = f"The samples are for {_tasks(samples.by_task)}."
    return (Diagnostic("no sample is for a task of the data set", samples.origin, help),)


def _coverage(samples: Samples, contents: _Contents) -> Iterator[Diagnostic]:
    """Warn of samples for unknown tasks, and of tasks that have no sample."""
    where = samples.origin
    if unknown := samples.by_task.keys() - contents.origins.keys():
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


def bundle_of(draft: Draft, samples: Sequence[Samples]) -> Bundle:
    entry = draft.entry
    files = {
        spec_path(entry.id): spec_text(draft.problem).encode(),
        **_case_files(draft),
        **_reference_file(entry),
    }
    for checker in {case.compare.checker for case in draft.cases}:
        files |= program_files(checker)
    bundle = _with_samples(entry, samples, files, draft.notes)
    # The base edition has the same problem ids, so warn if its cases are still in the folder.
    is_plus = entry.task.plus is not None
    return replace(bundle, fills=(*bundle.fills, f"testcases/{entry.id}")) if is_plus else bundle


def samples_bundle(entry: KeyedTask, samples: Sequence[Samples], root: Path) -> Bundle:
    """Return a bundle of only the samples, for a problem that the workspace already has."""
    ours = _reference_file(entry) | (_case_files(first_draft(entry)) if entry.task.plus else {})
    notes = tuple(
        Diagnostic(
            f"its {name} is not this data set's, so the problem may be of another edition",
            help=_EDITION_HELP,
        )
        for name in _differing(ours, root)[:1]
    )
    return _with_samples(entry, samples, {}, notes)


def _differing(files: Mapping[str, bytes], root: Path) -> list[str]:
    names = []
    for name, data in files.items():
        try:
            # Git or an editor may have changed the encoding or the line ends.
            is_same = to_utf8((root / name).read_bytes()).split() == data.split()
        except (OSError, InputError):
            is_same = name.startswith("solutions/")  # A user may remove the reference.
        names += [] if is_same else [Path(name).name]
    return names


def _case_files(draft: Draft) -> dict[str, bytes]:
    files, problem = {}, draft.problem
    for group, cases in groupby(draft.cases, attrgetter("group")):
        # A case with no name is named by its position, so the names need not be written.
        unnamed = (quick_replace(case, name="") for case in cases)
        files[f"testcases/{problem.id}/{group}.yaml"] = cases_text(problem, unnamed).encode()
    return files


def _reference_file(entry: KeyedTask) -> dict[str, bytes]:
    return {f"solutions/{entry.id}/reference.py": source_bytes(entry.task.reference)}


def _with_samples(
    entry: KeyedTask,
    samples: Sequence[Samples],
    files: dict[str, bytes],
    notes: tuple[Diagnostic, ...],
) -> Bundle:
    folders = [f"solutions/{entry.id}/samples/{file.folder}" for file in samples]
    for file, folder in zip(samples, folders, strict=True):
        for place, sample in enumerate(file.by_task.get(entry.key, ())):
            files[f"{folder}/{place}.py"] = source_bytes(sample.code(entry.task))
            notes += tuple(leniencies(sample, entry.task))
    return Bundle(entry.id, entry.origin, files, notes, tuple(folders))
