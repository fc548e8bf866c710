"""Find the TopCoder statements in the given files and folders, and import each problem once."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.files.reading import MAX_SOURCE_BYTES, STDIN, read_start, require_within
from judge.files.text import decode, decode_leniently
from judge.importers.bundle import Bundle, ImportRequest, Omission
from judge.importers.reading import files_below, name_of, passed_over
from judge.importers.topcoder.conversion import to_bundle
from judge.importers.topcoder.definition import unread_definitions
from judge.importers.topcoder.page import SIGNATURE, to_page
from judge.importers.topcoder.statement import Statement, read_statements
from judge.model.diagnostic import Diagnostic, InputError, Location

_EXAMPLES = re.compile(r"(?i:Examples)\W.{0,2000}?\b0\).{0,2000}?Returns:", re.DOTALL)

_Read = tuple[Statement, Location]


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    first: dict[str | None, _Read] = {}
    for path in request.paths:
        for item in _read_folder(path) if path != STDIN and path.is_dir() else _read(path):
            if isinstance(item, Diagnostic):
                yield item
                continue
            statement, origin = item
            earlier = first.setdefault(statement.function.class_name, item)
            if earlier is not item and _identity(earlier[0]) == _identity(statement):
                message = f"it has the same method and examples as {earlier[1]}"
                yield Omission(message, origin, "A problem is imported from its first statement.")
            else:
                yield to_bundle(statement, origin)


def _identity(statement: Statement) -> object:
    return statement.function, [(example.args, example.expected) for example in statement.examples]


def _read_folder(folder: Path) -> Iterator[_Read | Diagnostic]:
    """Read the files in a folder that look like statements, and report the rest as skipped."""
    others = []
    is_empty = True
    for path in files_below(folder):
        if isinstance(path, Diagnostic):
            yield path
        elif path.is_file() and (items := _read(path, may_skip=True)):
            is_empty = False
            yield from items
        else:
            others.append(path)
    if is_empty:
        yield Diagnostic("the folder holds no TopCoder statement", Location(str(folder)))
    elif others:
        yield passed_over(folder, others)


def _read(path: Path, may_skip: bool = False) -> list[_Read | Diagnostic]:
    origin = Location(name_of(path))
    try:
        data = read_start(path, MAX_SOURCE_BYTES)
        if may_skip and not _looks_like_statement(data):
            return []
        require_within(len(data), MAX_SOURCE_BYTES)
        page = to_page(origin.path, decode_leniently(data))
        statements = [(statement, origin) for statement in read_statements(page)]
        return [*statements, *unread_definitions(page)]
    except InputError as error:
        return [error.at(origin.path).diagnostic]


def _looks_like_statement(data: bytes) -> bool:
    text = decode(data, "replace")
    return bool(SIGNATURE.search(text) or _EXAMPLES.search(text))
