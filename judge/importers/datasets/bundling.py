"""Lay a converted task, or only its samples, out as the files of a workspace."""

from dataclasses import replace
from pathlib import Path

from judge.importers.bundle import Bundle, checker_files, spec_path
from judge.importers.datasets.recordings import GROUP, Draft
from judge.importers.datasets.samples import Samples, leniencies
from judge.importers.datasets.task import Entry, source_bytes
from judge.model.diagnostic import Diagnostic
from judge.workspace.faults import Fault
from judge.workspace.files import read_source
from judge.workspace.writing import cases_text, spec_text

_OTHER_EDITION = Diagnostic(
    "its reference.py is not this data set's, so the problem may be of another edition",
    help="Only samples were added. To replace it, import with --force and no --samples.",
)


def bundle_of(draft: Draft, samples: Samples) -> Bundle:
    entry, problem = draft.entry, draft.problem
    unnamed = (replace(case, name="") for case in draft.cases)  # Their names are their positions.
    files = {
        spec_path(entry.id): spec_text(problem).encode(),
        f"testcases/{entry.id}/{GROUP}.yaml": cases_text(problem, unnamed).encode(),
        _reference_path(entry): source_bytes(entry.task.reference),
    }
    for checker in {case.compare.checker for case in draft.cases}:
        files |= checker_files(checker)
    return _with_samples(entry, samples, files, draft.notes)


def samples_bundle(entry: Entry, samples: Samples, root: Path) -> Bundle:
    """Give the samples alone, for a problem that the workspace has."""
    try:
        there = read_source(str(root / _reference_path(entry)), "").data
    except Fault:
        return _with_samples(entry, samples, {}, ())
    # Git or an editor may have changed the line ends.
    is_same = there.split() == source_bytes(entry.task.reference).split()
    return _with_samples(entry, samples, {}, () if is_same else (_OTHER_EDITION,))


def _with_samples(
    entry: Entry, samples: Samples, files: dict[str, bytes], notes: tuple[Diagnostic, ...]
) -> Bundle:
    for place, sample in enumerate(samples.by_task.get(entry.number, ())):
        path = f"solutions/{entry.id}/samples/{samples.folder}/{place}.py"
        files[path] = source_bytes(sample.code(entry.task))
        notes += tuple(leniencies(sample, entry.task))
    return Bundle(entry.id, entry.origin, files, notes)


def _reference_path(entry: Entry) -> str:
    return f"solutions/{entry.id}/reference.py"
