"""Keep the judge's pipes and locks out of the children of a host program that calls `os.fork`.

A launcher or a sidecar exits when its pipe closes, and a lock is released when its descriptor
closes. A copy in a worker of `multiprocessing` would keep either open.
"""

import os
import threading
from typing import IO
from weakref import WeakSet

NO_FORK = threading.RLock()
"""A lock that makes `os.fork` wait for as long as another thread holds it.

Hold it around an import in a worker's thread, or a child may inherit a half-imported module.
Such a module must not take this lock as it loads, or two importing threads could deadlock.
"""
_files: WeakSet[IO[bytes]] = WeakSet()


def keep_from_forks(*files: IO[bytes] | None) -> None:
    """Replace these files by /dev/null in forked children. Hold `NO_FORK` while opening them."""
    _files.update(filter(None, files))


def _drop() -> None:
    NO_FORK.release()
    # Closing a file could wait for a thread that is gone, so only its descriptor is replaced.
    if inherited := [file.fileno() for file in _files if not file.closed]:
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in inherited:
            os.dup2(null, descriptor, inheritable=False)
        os.close(null)
    _files.clear()


os.register_at_fork(before=NO_FORK.acquire, after_in_parent=NO_FORK.release, after_in_child=_drop)
