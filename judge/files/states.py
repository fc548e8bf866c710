"""Fingerprint files, and detect whether they have changed since."""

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
"""The coarsest resolution of any file system's timestamps, in nanoseconds."""


class Stamp(NamedTuple):
    """The `stat` fields that reveal a change. `changed` is the ctime, which cannot be set back."""

    mode: int
    inode: int
    size: int
    modified: int
    changed: int


class FileState:
    """A snapshot of a path: a hash of a file's bytes or a folder's names, if it exists."""

    __slots__ = ("_is_settled", "_stamp", "digest", "path")

    def __init__(self, path: str) -> None:
        self.path, self._stamp = path, stamp(path)
        # Within one clock tick of a change, a second change could leave the same stamp.
        self._is_settled = self._stamp.changed + _COARSEST_CLOCK < time.time_ns()
        self.digest = (_settled_digest if self._is_settled else _digest)(path, self._stamp)

    def is_untouched(self) -> bool:
        """Whether the path is untouched since the snapshot. False even after a reverted change."""
        return stamp(self.path) == self._stamp and (
            self._is_settled or FileState(self.path).digest == self.digest
        )


def files_read(paths: Iterable[str], since: int | None = None) -> FilesRead:
    """Fingerprint the current contents of some files.

    `since` is when a program began to read them, in nanoseconds. If any changed after that, what
    was read is unknown, so the fingerprint is random and will never match.
    """
    states = [FileState(path) for path in sorted(set(paths))]
    is_unsure = since is not None and any(_has_changed(state.path, since) for state in states)
    contents = os.urandom(16) if is_unsure else [(state.path, state.digest) for state in states]
    return FilesRead(tuple(state.path for state in states), digest_of(contents))


def unchanged(earlier: Iterable[FilesRead]) -> set[FilesRead]:
    return {files for files in earlier if files_read(files.paths) == files}


def _has_changed(path: str, since: int) -> bool:
    changed = stamp(path).changed
    latest = changed if changed % _SECOND else changed + _COARSEST_CLOCK
    # A ctime in the future only means that another machine's clock is ahead.
    return since <= latest and changed <= time.time_ns()


def stamp(path: str) -> Stamp:
    """Return the `stat` fields that reveal a change to a file, or all zeros if it is missing."""
    try:
        info = os.stat(path)
    except (OSError, ValueError):
        return Stamp(0, 0, 0, 0, 0)
    return Stamp(info.st_mode, info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns)


def _digest(path: str, file_stamp: Stamp) -> str:
    try:
        if stat.S_ISDIR(file_stamp.mode):
            # Hidden names are skipped, since editors create such files beside the ones they open.
            return digest_of(sorted(name for name in os.listdir(path) if name[0] != "."))
        if not stat.S_ISREG(file_stamp.mode):
            return ""
        with open(path, "rb", buffering=0) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM):
            raise  # The process is out of descriptors or memory; the file may be fine.
        return "unreadable"


_settled_digest = lru_cache(maxsize=8192)(_digest)
