"""What a running process has used so far, from /proc. Where there is no /proc, nothing."""

import os
import time

_PAGE = os.sysconf("SC_PAGE_SIZE")
_TICK = os.sysconf("SC_CLK_TCK")
# Places in /proc/PID/stat, counted from the field after the process's name.
_STATE, _NOT_PASSED, _USER, _SYSTEM, _THREADS = 0, 7, 11, 12, 17


class Usage:
    cpu = 0.0
    resident = touched = threads = 0

    def __init__(self, pid: int) -> None:
        self._folder = f"/proc/{pid}"
        if not (fields := _read(f"{self._folder}/stat").rpartition(b")")[2].split()):
            return
        self.cpu = (int(fields[_USER]) + int(fields[_SYSTEM])) / _TICK
        self.touched = int(fields[_NOT_PASSED]) * _PAGE
        self.threads = int(fields[_THREADS])
        if fields[_STATE] == b"Z" and self.threads > 1:
            # The first thread has gone, and only the others show the process's memory.
            self._folder += "/task/" + "".join(_entries(f"{self._folder}/task")[-1:])
        # Page tables count, as reading sparse addresses makes many with no page behind them.
        status = _read(f"{self._folder}/status").split(b"\n")
        sizes = (line.split()[1] for line in status if line.startswith((b"VmRSS:", b"VmPTE:")))
        self.resident = sum(map(int, sizes)) * 1024

    def has_shared_memory(self) -> bool:
        return b" /dev/zero (deleted)" in _read(f"{self._folder}/maps")


def exact_cpu(pid: int) -> float:
    try:
        return time.clock_gettime(~pid << 3 | 2)  # The id that clock_getcpuclockid gives.
    except OSError:
        return 0.0


def waited_for_core(pid: int) -> float:
    """Return the longest that a thread has been ready to run while others had the cores."""
    threads = f"/proc/{pid}/task"
    figures = (_read(f"{threads}/{thread}/schedstat").split() for thread in _entries(threads))
    return max((int(fields[1]) / 1e9 for fields in figures if fields), default=0.0)


def own_size() -> tuple[int, int]:
    """Return the bytes of resident and of mapped data that a child of this process starts with."""
    if not (fields := _read("/proc/self/statm").split()):
        return 0, 0
    return (int(fields[1]) - int(fields[2])) * _PAGE, int(fields[5]) * _PAGE


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _entries(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
