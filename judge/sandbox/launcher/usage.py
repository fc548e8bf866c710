"""Read a running process's resource usage from /proc. Without /proc, the usage reads as zero."""

import os
import time

from judge.sandbox.launcher.files import set_aside

_PAGE = os.sysconf("SC_PAGE_SIZE")
_TICK = os.sysconf("SC_CLK_TCK")
# Places in /proc/PID/stat, counted from the field after the process's name.
_STATE, _NOT_PASSED, _USER, _SYSTEM, _THREADS = 0, 7, 11, 12, 17
# A thread's state -> the share of its time that is idle. R is running or waiting for a core. D is
# mostly waiting for the disk, but a process can also enter it at will, so it is not quite free.
_IDLENESS = {b"R": 0.0, b"D": 0.1}


class Usage:
    """One sample of a process's CPU time, memory, thread count and state."""

    cpu = 0.0
    resident = touched = threads = 0
    state = b""

    def __init__(self, pid: int) -> None:
        self.pid, self._folder = pid, f"/proc/{pid}"
        if not (fields := _stat(self._folder)):
            return
        self.cpu = (int(fields[_USER]) + int(fields[_SYSTEM])) / _TICK
        self.touched = int(fields[_NOT_PASSED]) * _PAGE
        self.threads, self.state = int(fields[_THREADS]), fields[_STATE]
        if self.state == b"Z" and self.threads > 1:
            # The first thread has gone, and only the others show the process's memory.
            self._folder += "/task/" + "".join(entries(f"{self._folder}/task")[-1:])
        # Page tables count, as reading sparse addresses makes many with no page behind them.
        status = read(f"{self._folder}/status").split(b"\n")
        sizes = (line.split()[1] for line in status if line.startswith((b"VmRSS:", b"VmPTE:")))
        self.resident = sum(map(int, sizes)) * 1024

    def has_shared_memory(self) -> bool:
        return b" /dev/zero (deleted)" in read(f"{self._folder}/maps")


class Status:
    """A process's /proc/PID/status, kept open to be read often."""

    def __init__(self, pid: int, may_execute: bool) -> None:
        self._file = _opened(f"/proc/{pid}/status")
        # An exec resets the peak. It also leaves the open `maps` empty, which gives it away.
        self._maps = _opened(f"/proc/{pid}/maps") if may_execute else None

    def read(self) -> tuple[int, int, int]:
        """Return the process's peak and current resident bytes, and its threads; 0s if unknown."""
        try:
            text = os.pread(self._file, 8192, 0)
            # A process chooses its name, but a line break in that is escaped.
            sizes = text[text.index(b"\nVmHWM:") :].split(None, 5)
            threads = text[text.index(b"\nThreads:") :].split(None, 2)
            if self._maps and not os.pread(self._maps, 1, 0):
                return 0, 0, 0
        except (OSError, ValueError):
            return 0, 0, 0
        return int(sizes[1]) * 1024, int(sizes[4]) * 1024, int(threads[1])


def exact_cpu(pid: int) -> float:
    try:
        return time.clock_gettime(~pid << 3 | 2)  # The id that clock_getcpuclockid gives.
    except OSError:
        return 0.0


def written(pid: int | str) -> int:
    """Return the bytes that a process and the children it has reaped wrote, to pipes as well."""
    return int(read(f"/proc/{pid}/io").partition(b"wchar:")[2].partition(b"\n")[0] or 0)


def idleness(pid: int | str, with_children: bool) -> float:
    """Return 1 if all of a process's threads are asleep, and 0 if one has work to do."""
    least = 1.0
    for thread in entries(f"/proc/{pid}/task"):
        folder = f"/proc/{pid}/task/{thread}"
        fields = _stat(folder)
        # A thread that has gone since the folder was listed had work to do.
        least = min(least, _IDLENESS.get(fields[_STATE], 1.0) if fields else 0.0)
        for child in read(f"{folder}/children").split() if with_children else ():
            least = min(least, idleness(child.decode(), with_children))
        if not least:
            break
    return least


def own_size() -> tuple[int, int]:
    """Return the bytes of resident and of mapped data that a child of this process starts with."""
    if not (fields := read("/proc/self/statm").split()):
        return 0, 0
    return (int(fields[1]) - int(fields[2])) * _PAGE, int(fields[5]) * _PAGE


def _opened(path: str) -> int:
    try:
        return set_aside(os.open(path, os.O_RDONLY))
    except OSError:
        return -1


def _stat(folder: str) -> list[bytes]:
    return read(f"{folder}/stat").rpartition(b")")[2].split()


def read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def entries(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
