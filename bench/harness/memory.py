"""Measure the total resident memory of a process and all its descendants."""

import os
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Self

_INTERVAL = 0.5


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
        while not self._done.wait(_INTERVAL):
            self.peak = max(self.peak, resident_bytes(pid))


def resident_bytes(root: int) -> int:
    """Sum the resident memory of a tree of processes. A shared page counts once for each."""
    children = defaultdict(list)
    pages = {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError, IndexError):  # The process has just exited.
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
            pages[pid] = int(fields[21])
            children[int(fields[1])].append(pid)
    tree = [root]
    for pid in tree:
        tree += children[pid]
    return sum(pages.get(pid, 0) for pid in tree) * os.sysconf("SC_PAGE_SIZE")
