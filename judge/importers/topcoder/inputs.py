"""The files that a request names, as text."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.limits import format_bytes
from judge.workspace.faults import Fault
from judge.workspace.files import MAX_SOURCE_BYTES, to_utf8
from judge.workspace.tree import is_ignored, natural_key

STDIN = Path("-")
_NOT_UTF8 = re.compile("[\udc80-\udcff]+")


def files_below(folder: Path) -> Iterator[Path | Diagnostic]:
    """List a folder's files at any depth, less hidden ones and backups."""
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted((name for name in folders if not is_ignored(name)), key=natural_key)
        for name in sorted(names, key=natural_key):
            if name.endswith(".md") or not is_ignored(name):
                yield Path(parent, name)
    for error in errors:
        yield Diagnostic(f"the folder cannot be read: {error.strerror}", Location(error.filename))


def location_of(path: Path) -> Location:
    return Location("<stdin>" if path == STDIN else str(path))


def read_bytes(path: Path) -> bytes:
    """Read a file, or as much as shows that it is too large."""
    try:
        if path == STDIN:
            return sys.stdin.buffer.read(MAX_SOURCE_BYTES + 1)
        with path.open("rb") as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}", location_of(path)) from None


def decode(data: bytes, location: Location) -> str:
    """Read what is not UTF-8 as Windows-1252, byte by byte, since pasting mixes the two."""
    if len(data) > MAX_SOURCE_BYTES:
        raise InputError(f"the file is larger than {format_bytes(MAX_SOURCE_BYTES)}", location)
    try:
        text = to_utf8(data).decode(errors="surrogateescape")
    except Fault as fault:
        raise InputError(fault.message, location, fault.help) from None
    return _NOT_UTF8.sub(_as_windows_1252, text)


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")
