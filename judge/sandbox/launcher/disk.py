"""Measure a working folder. Without root there are no quotas, so it is looked at from outside."""

import os
from time import monotonic

from judge.sandbox.launcher import protocol, usage

_DELETED = b" (deleted)"
_WRITE_AND_SEARCH = 0o300
_SHARE_OF_TIME = 0.25


class DiskLimit:
    def __init__(self, folder: str, size: int, files: int) -> None:
        self._folder, self._size, self._files = os.fsencode(folder), size, files
        self._due = 0.0

    def sampled_breach(self, pid: int) -> int:
        """Measure a running process's folder, unless that would take most of the time."""
        if (began := monotonic()) < self._due:
            return protocol.NOT_STOPPED
        breach = self.breach(self._nameless(pid))
        self._due = began + (monotonic() - began) / _SHARE_OF_TIME
        return breach

    def breach(self, nameless: "list[int] | None" = None) -> int:
        """Return the limit that the folder has passed, if any, with files of these other sizes."""
        size, files = sum(nameless or ()), len(nameless or ())
        pending = [(self._folder, 0o700)]
        while pending and files <= self._files:
            folder, mode = pending.pop()
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        if (files := files + 1) > self._files:
                            break
                        if not (found := _status(entry)):
                            continue
                        if entry.is_dir(follow_symlinks=False):
                            pending.append((entry.path, found.st_mode))
                        else:
                            size += found.st_size
            except (FileNotFoundError, NotADirectoryError):
                pass
            except OSError:
                # It is unreadable or too deep to name. If it can be written, it may hold anything.
                if mode & _WRITE_AND_SEARCH == _WRITE_AND_SEARCH:
                    return protocol.FILES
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
                    if (
                        os.readlink(link).startswith(inside)
                        and not (found := os.stat(link)).st_nlink
                    ):
                        sizes[found.st_ino] = found.st_size
                except OSError:
                    continue  # It has been closed.
        for line in mapped.splitlines() if inside in mapped else ():
            if inside in line and line.endswith(_DELETED):
                # Of a file that is only mapped, the size cannot be seen. It may be all there is.
                sizes.setdefault(int(line.split()[4]), self._size)
        return list(sizes.values())


def _status(entry: "os.DirEntry[bytes]") -> os.stat_result | None:
    try:
        return entry.stat(follow_symlinks=False)
    except FileNotFoundError:
        return None
