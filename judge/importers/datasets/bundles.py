"""The files that a task and its samples add to a workspace."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from judge.files.reading import to_utf8
from judge.importers.bundle import Bundle, program_files, spec_path
from judge.importers.datasets.plus.conversion import first_draft
from judge.importers.datasets.recordings import Draft
from judge.importers.datasets.samples import Samples, leniencies
from judge.importers.datasets.task import KeyedTask, source_bytes
from judge.model.diagnostic import Diagnostic, InputError
from judge.model.quick_dataclass import quick_replace
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text

_EDITION_HELP = "Only samples were added. To replace it, import with --force and no --samples."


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
    # The base data set has the same ids, and its group would stay beside these.
    is_plus = entry.task.plus is not None
    return replace(bundle, fills=(*bundle.fills, f"testcases/{entry.id}")) if is_plus else bundle


def samples_bundle(entry: KeyedTask, samples: Sequence[Samples], root: Path) -> Bundle:
    """Give the samples alone, for a problem that the workspace has."""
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
        # Their names are their positions.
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
