"""What files hold now, and whether they have changed."""

import errno
import hashlib
import os
import stat
import time
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from judge.model.fingerprint import digest_of
from judge.model.result import FilesRead

_SECOND = 10**9
_COARSEST_CLOCK = 2 * _SECOND
"""Some file systems give one time to all changes within this many nanoseconds."""


class Stamp(NamedTuple):
    """Unlike the time of modification, `changed` cannot be set back."""

    mode: int
    inode: int
    size: int
    modified: int
    changed: int


class FileState:
    """What is at a path: a file's bytes, a folder's names, or nothing."""

    __slots__ = ("_is_settled", "_stamp", "digest", "path")

    def __init__(self, path: str) -> None:
        self.path, self._stamp = path, stamp(path)
        # Until then, a second change could leave the stamp as it is.
        self._is_settled = self._stamp.changed + _COARSEST_CLOCK < time.time_ns()
        self.digest = (_settled_digest if self._is_settled else _digest)(path, self._stamp)

    def is_untouched(self) -> bool:
        """False after any change, even one that has been undone."""
        return stamp(self.path) == self._stamp and (
            self._is_settled or FileState(self.path).digest == self.digest
        )


def files_read(paths: Iterable[str], since: int | None = None) -> FilesRead:
    """Take the fingerprint of some files as they are.

    If one has changed `since` the reading began, nobody knows what was read, and the fingerprint
    is one that will never be found again.
    """
    states = [FileState(path) for path in sorted(set(paths))]
    is_unsure = since is not None and any(_has_changed(it.path, since) for it in states)
    found = os.urandom(16) if is_unsure else [(it.path, it.digest) for it in states]
    return FilesRead(tuple(it.path for it in states), digest_of(found))


def unchanged(earlier: Iterable[FilesRead]) -> set[FilesRead]:
    return {it for it in earlier if files_read(it.paths) == it}


def _has_changed(path: str, since: int) -> bool:
    changed = stamp(path).changed
    latest = changed if changed % _SECOND else changed + _COARSEST_CLOCK
    # A time in the future tells only that another machine's clock is ahead.
    return since <= latest and changed <= time.time_ns()


def stamp(path: str) -> Stamp:
    """Return what tells whether a file has been touched. It is all zeros if there is no file."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return Stamp(0, 0, 0, 0, 0)
    return Stamp(found.st_mode, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def _digest(path: str, found: Stamp) -> str:
    try:
        if stat.S_ISDIR(found.mode):
            # Editors keep hidden files beside those that they have open.
            return digest_of(sorted(name for name in os.listdir(path) if name[0] != "."))
        if not stat.S_ISREG(found.mode):
            return ""
        with open(path, "rb", buffering=0) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM):
            raise  # These say nothing of the file.
        return "unreadable"


_settled_digest = lru_cache(maxsize=8192)(_digest)
