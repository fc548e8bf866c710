"""Sort the input files into statements, starter code and data sets, and import each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from judge.files.reading import MAX_SOURCE_BYTES, STDIN, read_argument, read_start
from judge.files.text import decode_leniently, to_utf8
from judge.importers.bundle import Bundle, ImportRequest, spec_path
from judge.importers.datasets.importing import read_data_set
from judge.importers.leetcode.conversion import GROUP, convert
from judge.importers.leetcode.dataset import DATA_SET
from judge.importers.leetcode.starter import Declaration, find_declarations
from judge.importers.leetcode.statement import has_examples, read_statement, to_page
from judge.importers.reading import files_below, name_of, passed_over
from judge.importers.text.page import Page, plain_spaces, split_lines
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text

_RECORDS_NAME = re.compile(r"\.(?:jsonl|ndjson)(?:\.gz)?$", re.IGNORECASE)
_RECORDS_START = re.compile(rb'\x1f\x8b|(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    page: Page
    declarations: list[Declaration]


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    folders = [path for path in request.paths if path != STDIN and path.is_dir()]
    named = [path for path in request.paths if path not in folders]
    listings = {folder: list(files_below(folder)) for folder in folders}
    samples = {path.resolve() for path in request.samples}
    below = [entry for listed in listings.values() for entry in listed if isinstance(entry, Path)]
    below = [path for path in below if _RECORDS_NAME.search(path.name)]
    data = list(filter(_holds_records, named))
    data += [path for path in below if path.resolve() not in samples]
    if request.samples and not data:
        help = "Name LeetCodeDataset's file too. A pasted problem has no samples."
        yield Diagnostic("the samples are for no data set", Location(str(request.samples[0])), help)
        return
    if request.tasks and not data:
        yield Diagnostic("--task is for a data set", help="Name LeetCodeDataset's file.")
        return
    yield from read_named([path for path in named if path not in data])
    for folder, listed in listings.items():
        yield from (entry for entry in listed if isinstance(entry, Diagnostic))
        files = [entry for entry in listed if isinstance(entry, Path)]
        others = [path for path in files if not _RECORDS_NAME.search(path.name)]
        yield from read_folder(folder, others, needs_statement=others == files)
    if data:
        yield from read_data_set(DATA_SET, replace(request, paths=tuple(data)))


def _holds_records(path: Path) -> bool:
    if _RECORDS_NAME.search(path.name):
        return True
    try:
        # `is_file` excludes a pipe, whose data this peek would consume.
        return path.is_file() and bool(_RECORDS_START.match(to_utf8(read_start(path, 0))))
    except InputError:
        return False


def read_named(paths: Sequence[Path]) -> Iterator[Bundle | Diagnostic]:
    """Import files named on the command line. Each must be a statement or its starter code."""
    files = []
    for path in paths:
        try:
            files.append(_read(path))
        except InputError as error:
            yield error.at(name_of(path)).diagnostic
    pairs = _paired(files)
    used = {file.path for pair in pairs for file in pair}
    yield from (_bundle(*pair) for pair in pairs)
    yield from (_bundle(file) for file in files if file.path not in used)


def read_folder(
    folder: Path, paths: Sequence[Path], needs_statement: bool
) -> Iterator[Bundle | Diagnostic]:
    """Import the statements among a folder's files, and report the other files as skipped."""
    used: set[Path] = set()
    for _, beside in groupby(paths, lambda path: path.parent):
        files = []
        for path in filter(Path.is_file, beside):
            with suppress(InputError):
                files.append(_read(path))
        for pair in _paired(files):
            used.update(file.path for file in pair)
            yield _bundle(*pair)
    if needs_statement and not used:
        yield Diagnostic("the folder holds no LeetCode statement", Location(str(folder)))
    elif others := [path for path in paths if path not in used]:
        yield passed_over(folder, others)


def _paired(files: Sequence[_File]) -> list[list[_File]]:
    """Group each statement with the code files of the same stem. A lone statement gets all."""
    statements = [file for file in files if has_examples(file.page)]
    sources = [file for file in files if file.declarations and not has_examples(file.page)]
    is_alone = len(statements) == 1
    return [
        [file, *(code for code in sources if is_alone or code.path.stem == file.path.stem)]
        for file in statements
    ]


def _read(path: Path) -> _File:
    content = decode_leniently(read_argument(path, MAX_SOURCE_BYTES))
    page = to_page(name_of(path), content)
    # Code pasted after HTML is read raw, or `<int>` would be taken for a tag.
    raw = "\n".join(line.text for line in plain_spaces(split_lines(content)))
    is_inside = re.search(r"<(?:pre|code)\b[^<>]*>\s*(?:<[^<>]*>\s*)*(?:class\b|/\*\*|# Def)", raw)
    return _File(path, page, find_declarations(page.path, page.text if is_inside else raw))


def _bundle(file: _File, *beside: _File) -> Bundle | Diagnostic:
    origin = Location(file.page.path)
    declarations = [declared for source in (file, *beside) for declared in source.declarations]
    try:
        converted = convert(read_statement(file.page), declarations, origin)
    except InputError as error:
        return error.at(origin.path).diagnostic
    problem = converted.problem
    files = {
        spec_path(problem.id): spec_text(problem).encode(),
        f"testcases/{problem.id}/{GROUP}.yaml": cases_text(problem, converted.cases).encode(),
    }
    return Bundle(problem.id, origin, files, converted.notes)
