"""The files that a request names, as text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.model.diagnostic import Diagnostic, Location
from judge.workspace.files import to_utf8
from judge.workspace.tree import is_ignored, natural_key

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


def decode(data: bytes) -> str:
    """Read what is not UTF-8 as Windows-1252, byte by byte, since pasting mixes the two."""
    return _NOT_UTF8.sub(_as_windows_1252, to_utf8(data).decode(errors="surrogateescape"))


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")
