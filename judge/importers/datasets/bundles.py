"""Make the files of a data set's problem: its spec, cases, reference and samples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from judge.files.reading import MAX_YAML_BYTES
from judge.files.text import to_utf8
from judge.importers.bundle import Bundle, program_files, spec_path
from judge.importers.datasets.conversion import Draft
from judge.importers.datasets.evalplus import first_draft
from judge.importers.datasets.sample_files import Samples
from judge.importers.datasets.samples import Extraction, leniencies
from judge.importers.datasets.task import KeyedTask, source_bytes
from judge.languages.names import suffix_of
from judge.model.chunks import in_chunks
from judge.model.diagnostic import Diagnostic, InputError
from judge.model.quick_dataclass import quick_replace
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text

_EDITION_HELP = "Only samples were added. To replace it, import with --force and no --samples."


class BundleMaker:
    """Makes each task's bundle, with the samples that the files have for it."""

    def __init__(self, samples: Sequence[Samples], is_raw: bool) -> None:
        self._files = [(file, Extraction(file)) for file in samples]
        self._is_raw = is_raw

    def notes(self) -> Iterator[Diagnostic]:
        """Yield what there is to say about each file's samples, over all the bundles so far."""
        return (note for _, extraction in self._files for note in extraction.notes())

    def of_draft(self, draft: Draft) -> Bundle:
        entry = draft.entry
        task_id = entry.own_id if entry.own_id != draft.problem.source else ""
        draft = replace(draft, problem=replace(draft.problem, id=entry.id))
        spec = {spec_path(entry.id): spec_text(replace(draft.problem, task_id=task_id)).encode()}
        # Releases before `task_id` wrote the same spec without it.
        older = {spec_path(entry.id): spec_text(draft.problem).encode()} if task_id else {}
        files = spec | _case_files(draft) | _reference_file(entry)
        for checker in {case.compare.checker for case in draft.cases}:
            files |= program_files(checker)
        bundle = self._with_samples(entry, files, draft.notes)
        # The base edition has the same problem ids, so warn if its cases are still in the folder.
        cases = (f"testcases/{entry.id}",) if entry.task.plus else ()
        return replace(bundle, fills=(*bundle.fills, *cases), older_forms=older)

    def of_samples(self, entry: KeyedTask, root: Path) -> Bundle:
        """Return a bundle of only the samples, for a problem that the workspace already has."""
        ours = _reference_file(entry) | (_case_files(first_draft(entry)) if entry.task.plus else {})
        notes = tuple(
            Diagnostic(
                f"its {name} is not this data set's, so the problem may be of another edition",
                help=_EDITION_HELP,
            )
            for name in _differing(ours, root)[:1]
        )
        return self._with_samples(entry, {}, notes)

    def _with_samples(
        self, entry: KeyedTask, files: dict[str, bytes], notes: tuple[Diagnostic, ...]
    ) -> Bundle:
        folders = []
        for file, extraction in self._files:
            folders.append(folder := f"solutions/{entry.id}/samples/{file.folder}")
            for place, given in enumerate(file.by_task.get(entry.key, ())):
                sample = given if self._is_raw else extraction.extracted(given, entry.task)
                # Only Python can take untyped arguments. Another language then fails to compile.
                language = "python" if entry.task.function else sample.language or "python"
                code = source_bytes(sample.code(entry.task))
                files[f"{folder}/{place}{suffix_of(language)}"] = code
                notes += tuple(leniencies(sample, entry.task))
        return Bundle(entry.id, entry.origin, files, notes, tuple(folders))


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
    """Return a file for each group, or a folder of them if one file would be too large to load."""
    files, problem = {}, draft.problem
    for group, cases in groupby(draft.cases, attrgetter("group")):
        # A case with no name is named by its position, so the names need not be written.
        texts = (cases_text(problem, [quick_replace(case, name="")]).encode() for case in cases)
        parts = list(in_chunks(texts, lambda text: len(text) + 1, MAX_YAML_BYTES))
        for number, part in enumerate(parts):
            name = f"{group}/part{number}" if len(parts) > 1 else group
            files[f"testcases/{problem.id}/{name}.yaml"] = b"\n".join(part)
    return files


def _reference_file(entry: KeyedTask) -> dict[str, bytes]:
    code = entry.task.reference
    return {f"solutions/{entry.id}/reference.py": source_bytes(code)} if code else {}
