"""Read the files and folders given to `judge import`. The path `-` is standard input."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.files.reading import STDIN, pieces_of, read_argument
from judge.importers.bundle import Omission
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.limits import format_bytes
from judge.model.text import count, natural_key
from judge.workspace.discovery.tree import is_ignored

_GZIP_MARK = b"\x1f\x8b"
_MAX_LISTED = 5
"""The most file names that the message about a folder's skipped files lists."""


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_unpacked(path: Path, limit: int) -> bytes:
    """Read a file, decompressing it if gzipped. Raise InputError if it exceeds `limit` bytes."""
    data = read_argument(path, limit)
    if not data.startswith(_GZIP_MARK):
        return data
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data))
        # The first pass only measures, so that oversized data is never held in memory.
        if (size := sum(map(len, pieces_of(unpacked, limit)))) > limit:
            raise InputError(f"the file unpacks to more than the limit of {format_bytes(limit)}")
        unpacked.rewind()
        return unpacked.read(size)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        help = "Download it again."
        raise InputError("the gzip file is damaged or cut short", help=help) from None


def files_below(folder: Path) -> Iterator[Path | Diagnostic]:
    """Yield a folder's files at any depth, except hidden files and backups.

    A linked or unreadable subfolder yields a diagnostic instead.
    """
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted((name for name in folders if not is_ignored(name)), key=natural_key)
        links = (Path(parent, name) for name in folders if Path(parent, name).is_symlink())
        yield from map(unfollowed, links)
        for name in sorted(names, key=natural_key):
            if name.endswith(".md") or not is_ignored(name):
                yield Path(parent, name)
    for error in errors:
        yield Diagnostic(f"the folder cannot be read: {error.strerror}", Location(error.filename))


def passed_over(folder: Path, others: Sequence[Path]) -> Omission:
    names = [str(path.relative_to(folder)) for path in others[:_MAX_LISTED]]
    listed = ", ".join(names) + (", ..." if len(others) > _MAX_LISTED else "")
    message = f"no statement is in {count(len(others), 'file')}: {listed}"
    return Omission(message, Location(str(folder)))


def unfollowed(link: Path | str) -> Omission:
    help = "To import what it leads to, name it as a path of its own."
    return Omission("it is a link, which an import does not follow", Location(str(link)), help)
