"""Pasted problems: which files hold statements, and which hold their starter code."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from judge.files.reading import MAX_SOURCE_BYTES, decode_pasted
from judge.importers.bundle import Bundle, spec_path
from judge.importers.leetcode.conversion import GROUP, convert
from judge.importers.leetcode.layouts import to_page
from judge.importers.leetcode.starter import Declaration, find_declarations
from judge.importers.leetcode.statement import has_examples, read_statement
from judge.importers.reading import name_of, passed_over, read_start, within
from judge.importers.text.page import Page, plain_spaces, split_lines
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    page: Page
    declarations: list[Declaration]


def read_named(paths: Sequence[Path]) -> Iterator[Bundle | Diagnostic]:
    """Each file must be a statement, or the starter code of one."""
    files = []
    for path in paths:
        try:
            files.append(_read(path))
        except InputError as error:
            yield error.at(name_of(path)).diagnostic
    pairs = _paired(files)
    used = {it.path for pair in pairs for it in pair}
    yield from (_bundle(*pair) for pair in pairs)
    yield from (_bundle(file) for file in files if file.path not in used)


def read_folder(
    folder: Path, paths: Sequence[Path], needs_statement: bool
) -> Iterator[Bundle | Diagnostic]:
    """Read the statements among a folder's files. People keep other things beside them."""
    used: set[Path] = set()
    for _, beside in groupby(paths, lambda path: path.parent):
        files = []
        for path in filter(Path.is_file, beside):
            with suppress(InputError):
                files.append(_read(path))
        for pair in _paired(files):
            used.update(it.path for it in pair)
            yield _bundle(*pair)
    if needs_statement and not used:
        yield Diagnostic("the folder holds no LeetCode statement", Location(str(folder)))
    elif others := [path for path in paths if path not in used]:
        yield passed_over(folder, others)


def _paired(files: Sequence[_File]) -> list[list[_File]]:
    """Give each statement the code with its name, or all of it if there is no other statement."""
    statements = [it for it in files if has_examples(it.page)]
    code = [it for it in files if it.declarations and not has_examples(it.page)]
    return [
        [file, *(it for it in code if it.path.stem == file.path.stem or not statements[1:])]
        for file in statements
    ]


def _read(path: Path) -> _File:
    content = decode_pasted(within(read_start(path, MAX_SOURCE_BYTES), MAX_SOURCE_BYTES))
    page = to_page(name_of(path), content)
    # In code that was pasted after HTML, `<int>` is no tag. Code inside HTML has it escaped.
    raw = "\n".join(line.text for line in plain_spaces(split_lines(content)))
    is_inside = re.search(r"<(?:pre|code)\b[^<>]*>\s*(?:<[^<>]*>\s*)*(?:class\b|/\*\*|# Def)", raw)
    return _File(path, page, find_declarations(page.path, page.text if is_inside else raw))


def _bundle(file: _File, *beside: _File) -> Bundle | Diagnostic:
    origin = Location(file.page.path)
    declarations = [one for it in (file, *beside) for one in it.declarations]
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
