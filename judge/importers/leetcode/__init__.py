"""LeetCode's problems: pasted with their starter code, or in LeetCodeDataset's files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.files.reading import to_utf8
from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.importing import read_data_set
from judge.importers.leetcode.dataset import DATA_SET
from judge.importers.leetcode.pasted import read_folder, read_named
from judge.importers.reading import STDIN, files_below, read_start
from judge.model.diagnostic import Diagnostic, InputError, Location

_RECORDS_NAME = re.compile(r"\.(?:jsonl|ndjson)(?:\.gz)?$", re.IGNORECASE)
_RECORDS_START = re.compile(rb'\x1f\x8b|(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    folders = [path for path in request.paths if path != STDIN and path.is_dir()]
    named = [path for path in request.paths if path not in folders]
    listings = {folder: list(files_below(folder)) for folder in folders}
    below = [it for listed in listings.values() for it in listed if isinstance(it, Path)]
    samples = {path.resolve() for path in request.samples}
    data = list(filter(_holds_records, named))
    data += [it for it in below if _RECORDS_NAME.search(it.name) and it.resolve() not in samples]
    if request.samples and not data:
        help = "Name LeetCodeDataset's file too. A pasted problem has no samples."
        yield Diagnostic("the samples are for no data set", Location(str(request.samples[0])), help)
        return
    yield from read_named([path for path in named if path not in data])
    for folder, listed in listings.items():
        yield from (it for it in listed if isinstance(it, Diagnostic))
        files = [it for it in listed if isinstance(it, Path)]
        others = [it for it in files if not _RECORDS_NAME.search(it.name)]
        yield from read_folder(folder, others, needs_statement=others == files)
    if data:
        yield from read_data_set(DATA_SET, replace(request, paths=tuple(data)))


def _holds_records(path: Path) -> bool:
    if _RECORDS_NAME.search(path.name):
        return True
    try:
        # A pipe can be read only once.
        return path.is_file() and bool(_RECORDS_START.match(to_utf8(read_start(path, 0))))
    except InputError:
        return False
