"""Read the files that a request names, where `-` is standard input."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from judge.files import to_utf8
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.limits import MB, format_bytes
from judge.workspace.discovery.tree import is_ignored, natural_key

STDIN = Path("-")

_NOT_UTF8 = re.compile("[\udc80-\udcff]+")


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_start(path: Path, limit: int) -> bytes:
    """Read a file, or as much of it as shows that it is over the limit."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            return take(file, limit)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None


def take(file: IO[bytes] | BufferedIOBase, limit: int) -> bytes:
    """Like `read_start`, for an open file. One large `read` would reserve the whole limit."""
    data = bytearray()
    while len(data) <= limit and (chunk := file.read(MB)):
        data += chunk
    return bytes(data)


def within(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {format_bytes(limit)}")
    return data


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


def decode_pasted(data: bytes) -> str:
    """Read what is not UTF-8 as Windows-1252, byte by byte, since pasting mixes the two."""
    return _NOT_UTF8.sub(_as_windows_1252, to_utf8(data).decode(errors="surrogateescape"))


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")
