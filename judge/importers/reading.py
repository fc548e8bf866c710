"""Read the files that a request names, where `-` is standard input."""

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
_NAMED = 5
"""How many of a folder's other files are named."""


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_unpacked(path: Path, limit: int) -> bytes:
    """Read a whole file, and unpack it if it is gzipped. Refuse one that is or gives too much."""
    data = read_argument(path, limit)
    if not data.startswith(_GZIP_MARK):
        return data
    try:
        # It is unpacked twice, so that what is refused was never in memory.
        if (size := sum(map(len, pieces_of(_unpacking(data), limit)))) > limit:
            raise InputError(f"the file unpacks to more than the limit of {format_bytes(limit)}")
        return _unpacking(data).read(size)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        help = "Download it again."
        raise InputError("the gzip file is damaged or cut short", help=help) from None


def _unpacking(data: bytes) -> gzip.GzipFile:
    return gzip.GzipFile(fileobj=io.BytesIO(data))


def files_below(folder: Path) -> Iterator[Path | Diagnostic]:
    """List a folder's files at any depth, less hidden ones and backups."""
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
    names = [str(path.relative_to(folder)) for path in others[:_NAMED]]
    listed = ", ".join(names) + (", ..." if others[_NAMED:] else "")
    message = f"no statement is in {count(len(others), 'file')}: {listed}"
    return Omission(message, Location(str(folder)))


def unfollowed(link: Path | str) -> Omission:
    help = "To import what it leads to, name it as a path of its own."
    return Omission("it is a link, which an import does not follow", Location(str(link)), help)
