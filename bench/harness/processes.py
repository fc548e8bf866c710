"""Account for a tree of processes: its resident memory, its descriptors and its CPU time."""

import ctypes
import os
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from bench.harness.goals import WrongRunError

_SAMPLING_INTERVAL = 0.5
_ORPHAN_TIMEOUT = 10
_PR_SET_CHILD_SUBREAPER = 36
# Fields of /proc/PID/stat, counted from the one after the program's name.
_PARENT, _USER_TICKS, _SYSTEM_TICKS, _RESIDENT_PAGES = 1, 11, 12, 21


class MemoryWatch:
    """Samples a process tree's total memory. The kernel records only the largest one's peak."""

    def __init__(self, pid: int, is_wanted: bool) -> None:
        self.peak = 0
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._sample, args=[pid]) if is_wanted else None

    def __enter__(self) -> Self:
        if self._sampler:
            self._sampler.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self._sampler:
            self._sampler.join()

    def _sample(self, pid: int) -> None:
        while not self._done.wait(_SAMPLING_INTERVAL):
            self.peak = max(self.peak, resident_bytes(pid))


def resident_bytes(root: int) -> int:
    """Sum the resident memory of a tree of processes. A shared page counts once for each."""
    pages = sum(int(fields[_RESIDENT_PAGES]) for fields in _tree_stats(root).values())
    return pages * os.sysconf("SC_PAGE_SIZE")


def open_descriptors(root: int) -> int:
    """Count the descriptors that are open in a tree of processes."""
    total = 0
    for pid in _tree_stats(root):
        with suppress(OSError):  # The process has just ended.
            total += len(os.listdir(f"/proc/{pid}/fd"))
    return total


def own_cpu_seconds(pid: int) -> float:
    """Return the CPU time of all of a process's threads, without its children's.

    The process may have exited, but must not have been reaped.
    """
    fields = _stat(pid)
    return (int(fields[_USER_TICKS]) + int(fields[_SYSTEM_TICKS])) / os.sysconf("SC_CLK_TCK")


class Orphans:
    """The descendants whose parents end without reaping them, so that `wait4` omits their time."""

    def __init__(self) -> None:
        self._earlier_children = _children()

    def reap(self) -> float:
        """Wait for the orphans to end, and return their CPU time. Reap the command itself first."""
        seconds, deadline = 0.0, time.monotonic() + _ORPHAN_TIMEOUT
        while orphans := _children() - self._earlier_children:
            if time.monotonic() > deadline:
                raise WrongRunError(f"processes {sorted(orphans)} outlived their command")
            time.sleep(0.01)
            for pid in orphans:
                reaped, _, usage = os.wait4(pid, os.WNOHANG)
                if reaped:
                    seconds += usage.ru_utime + usage.ru_stime
        return seconds


@contextmanager
def adopting_orphans() -> Iterator[Orphans]:
    """Make this process, in place of init, the parent of its orphaned descendants."""
    _set_subreaper(True)
    try:
        yield Orphans()
    finally:
        _set_subreaper(False)


def _set_subreaper(is_on: bool) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(is_on), 0, 0, 0):
        raise OSError(ctypes.get_errno(), "prctl(PR_SET_CHILD_SUBREAPER) failed")


def _children() -> set[int]:
    return {pid for pid, fields in _all_stats() if int(fields[_PARENT]) == os.getpid()}


def _tree_stats(root: int) -> dict[int, list[bytes]]:
    stats, children = dict(_all_stats()), defaultdict(list)
    for pid, fields in stats.items():
        children[int(fields[_PARENT])].append(pid)
    tree = [root]
    for pid in tree:
        tree += children[pid]
    return {pid: stats[pid] for pid in tree if pid in stats}


def _all_stats() -> Iterator[tuple[int, list[bytes]]]:
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError):  # The process has just been reaped.
            if fields := _stat(pid):
                yield pid, fields


def _stat(pid: int) -> list[bytes]:
    return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
