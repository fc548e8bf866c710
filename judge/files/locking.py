"""Lock a file or a folder against other processes.

The kernel releases a lock when its descriptor is closed, even if the process is killed. Some
network file systems have no locks, and the judge still runs on them.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def try_lock(descriptor: int, without_locks: bool = True) -> bool:
    """Take an exclusive lock without waiting, or return False if another process holds it.

    On a file system that has no locks, return `without_locks`.
    """
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        return without_locks
    return True


def wait_for_lock(descriptor: int) -> None:
    with suppress(OSError):
        fcntl.flock(descriptor, fcntl.LOCK_EX)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold an exclusive lock on a folder, after waiting for any other holder."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        wait_for_lock(descriptor)
        yield
    finally:
        os.close(descriptor)
