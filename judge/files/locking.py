"""Lock a file or a folder against other processes.

The kernel lifts a lock when its descriptor is closed, however its process ends. Some network file
systems have no locks, which is no reason to refuse them.
"""

import fcntl
from contextlib import suppress


def try_lock(descriptor: int, without_locks: bool = True) -> bool:
    """Take a lock, or return False if another process holds it.

    `without_locks` is what to return on a file system that has none.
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
