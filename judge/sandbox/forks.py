"""Keep pipes and locks from the children of a program that forks while it uses the judge.

A launcher or a sidecar leaves when its pipe closes, and a lock ends with its descriptor. A copy in
a worker of `multiprocessing` would keep either open.
"""

import os
import threading
from typing import IO
from weakref import WeakSet

NO_FORK = threading.RLock()
"""While a thread holds this, `os.fork` waits."""
_files: WeakSet[IO[bytes]] = WeakSet()


def keep_from_forks(*files: IO[bytes] | None) -> None:
    """Make these files /dev/null in any child. Hold `NO_FORK` from before they are opened."""
    _files.update(filter(None, files))


def _let_go() -> None:
    NO_FORK.release()
    # Closing a file could wait for a thread that is gone, so only its descriptor is replaced.
    if inherited := [file.fileno() for file in _files if not file.closed]:
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in inherited:
            os.dup2(null, descriptor, inheritable=False)
        os.close(null)
    _files.clear()


os.register_at_fork(before=NO_FORK.acquire, after_in_parent=NO_FORK.release, after_in_child=_let_go)
