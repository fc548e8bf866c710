"""Let threads use the locks, queues and `ThreadPool` of `multiprocessing` in confinement.

Its semaphores are files in /dev/shm, which cannot be created. A solution cannot start a process
either, so semaphores in its own memory do as well.
"""

import ctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SEM_T = ctypes.c_long * 8
_kept: list[object] = []
"""Freeing a lock would call `sem_close`, which is only for a named semaphore."""


def install() -> None:
    try:
        module: Any = __import__("_multiprocessing")
        named = module.SemLock
    except (ImportError, AttributeError):
        return

    class SemLock(named):  # type: ignore[misc, valid-type]
        def __new__(cls, kind: int, value: int, most: int, name: str, unlink: bool) -> "Any":
            try:
                return named(kind, value, most, name, unlink)
            except OSError:
                if ctypes.pythonapi.sem_init(memory := _SEM_T(), 0, value):
                    raise
            lock = named._rebuild(ctypes.addressof(memory), kind, most, None)
            _kept.extend((memory, lock))
            return lock

    module.SemLock = SemLock
