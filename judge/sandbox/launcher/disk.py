"""Enforce a working folder's limits by scanning it, since disk quotas would need root."""

import errno
import os
from time import monotonic

from judge.sandbox.launcher import protocol, usage

_DELETED = b" (deleted)"
_WRITE_AND_SEARCH = 0o300
_SHARE_OF_TIME = 0.25


class DiskLimit:
    """The most bytes and files that a working folder may hold."""

    def __init__(self, folder: str, size: int, files: int) -> None:
        self._folder, self._size, self._files = os.fsencode(folder), size, files
        self._due = 0.0

    def sampled_breach(self, pid: int) -> int:
        """Check a running process's folder, but spend at most a quarter of the time on checks."""
        if (began := monotonic()) < self._due:
            return protocol.NOT_STOPPED
        breach = self.breach(self._nameless(pid))
        self._due = began + (monotonic() - began) / _SHARE_OF_TIME
        return breach

    def breach(self, nameless: "list[int] | None" = None) -> int:
        """Return the limit that the folder exceeds, or 0. `nameless` has deleted files' sizes."""
        size, files = sum(nameless or ()), len(nameless or ())
        pending = [(self._folder, 0o700)]
        while pending and files <= self._files:
            folder, mode = pending.pop()
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        if (files := files + 1) > self._files:
                            break
                        if not (status := _status(entry)):
                            continue
                        if entry.is_dir(follow_symlinks=False):
                            pending.append((entry.path, status.st_mode))
                        else:
                            size += status.st_size
            except (FileNotFoundError, NotADirectoryError):
                pass
            except PermissionError:
                if mode & _WRITE_AND_SEARCH == _WRITE_AND_SEARCH:  # It may hold anything.
                    return protocol.UNLISTABLE
            except OSError as error:
                if error.errno != errno.ENAMETOOLONG:
                    raise
                return protocol.LONG_PATH
        if size > self._size:
            return protocol.DISK
        return protocol.FILES if files > self._files else protocol.NOT_STOPPED

    def _nameless(self, pid: int) -> list[int]:
        """Return the sizes of the files that were deleted, and are still open or mapped."""
        sizes, inside, mapped = {}, self._folder + b"/", b""
        # A thread may have descriptors of its own, and the first thread may have ended.
        for thread in usage.entries(f"/proc/{pid}/task"):
            task = f"/proc/{pid}/task/{thread}"
            mapped = mapped or usage.read(f"{task}/maps")
            for descriptor in usage.entries(f"{task}/fd"):
                link = f"{task}/fd/{descriptor}".encode()
                try:
                    is_inside = os.readlink(link).startswith(inside)
                    if is_inside and not (status := os.stat(link)).st_nlink:
                        sizes[status.st_ino] = status.st_size
                except OSError:
                    continue  # It has been closed.
        for line in mapped.splitlines() if inside in mapped else ():
            if inside in line and line.endswith(_DELETED):
                # The size of a file that is only mapped cannot be seen, so assume the whole limit.
                sizes.setdefault(int(line.split()[4]), self._size)
        return list(sizes.values())


def _status(entry: "os.DirEntry[bytes]") -> os.stat_result | None:
    try:
        return entry.stat(follow_symlinks=False)
    except FileNotFoundError:
        return None
