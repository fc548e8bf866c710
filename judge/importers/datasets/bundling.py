"""Lay a converted task out as the files of a workspace."""

import posixpath
from dataclasses import replace

from judge.importers.bundle import Bundle
from judge.importers.datasets.recordings import GROUP, Draft
from judge.importers.datasets.samples import Samples, leniencies
from judge.importers.datasets.task import source_bytes
from judge.workspace.writing import cases_text, spec_text


def bundle_of(draft: Draft, samples: Samples) -> Bundle:
    entry, problem = draft.entry, draft.problem
    unnamed = (replace(case, name="") for case in draft.cases)  # Their names are their positions.
    files = {
        f"problems/{entry.id}.yaml": spec_text(problem).encode(),
        f"testcases/{entry.id}/{GROUP}.yaml": cases_text(problem, unnamed).encode(),
        f"solutions/{entry.id}/reference.py": source_bytes(entry.task.reference),
    }
    for checker in filter(None, {case.compare.checker for case in draft.cases}):
        folder = posixpath.dirname(checker.main.name)
        files[f"problems/{checker.main.name}"] = checker.main.data
        files |= {f"problems/{folder}/{file.name}": file.data for file in checker.companions}
    notes = list(draft.notes)
    for place, sample in enumerate(samples.by_task.get(entry.number, ())):
        path = f"solutions/{entry.id}/samples/{samples.folder}/{place}.py"
        files[path] = source_bytes(sample.code(entry.task))
        notes += leniencies(sample, entry.task)
    return Bundle(entry.id, entry.origin, files, tuple(notes))
