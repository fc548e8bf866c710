"""Wait for one child, and stop it when it passes a limit."""

import os
import select
import time

from judge.sandbox.launcher import protocol, usage
from judge.sandbox.launcher.kernel import IS_LINUX, SIGKILL, descriptor_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from resource import struct_rusage

    from judge.sandbox.launcher.disk import DiskLimit

_SIGXCPU = 24
_PIDFD = protocol.ANSWER + 1
"""The descriptor that the child's pidfd gets: the lowest that is free while a child runs."""
SAMPLE_MS = 10
_GRACE_SECONDS = 0.2
_START_MS = 60_000
_MAXRSS_UNIT = 1024 if IS_LINUX else 1


class Watch:
    """Enforces the limits on the children of one batch, one child at a time.

    As soon as the judge hangs up on `requests`, it kills the child and raises EOFError.
    """

    disk: "DiskLimit | None" = None

    def __init__(
        self,
        requests: int,
        has_group: bool,
        spawns: bool,
        free_memory: int,
        cpu: float,
        wall: float,
        memory: int,
        output: int,
    ) -> None:
        self._requests = requests
        self._has_group, self._spawns = has_group, spawns
        self._cpu, self._wall, self._memory, self._output = cpu, wall, memory, output
        self._free_memory, self._free_cpu = free_memory, 0.0
        self._pidfd_open = descriptor_call("pidfd_open", os.getpid(), 0)
        self._poll = poller_for(requests, _PIDFD) if self._pidfd_open else poller_for(requests)

    def await_start(self, pid: int, ready: int) -> bool:
        """Wait for the child's runtime to start, which is not charged. Return False if it fails."""
        events = poller_for(self._requests, ready)(_START_MS)
        self._raise_if_hung_up(pid, events)
        if not events or not os.read(ready, 1):
            self._kill(pid)
            return False
        self._free_cpu = usage.exact_cpu(pid)
        self._free_memory = usage.Usage(pid).resident
        return True

    def finish(self, pid: int, began: float) -> tuple[int, int, float, float, int]:
        """Wait for the child. Return its wait status, stop reason, CPU, wall time and memory."""
        stop = peak = 0
        if self._pidfd_open:
            self._pidfd_open(pid, 0)
        if self._pidfd_open and (events := self._poll(SAMPLE_MS)) and events[0][0] == _PIDFD:
            _, status, used = os.wait4(pid, 0)
        else:
            status, used, stop, peak = self._supervise(pid, began)
        wall = time.monotonic() - began
        if self._pidfd_open:
            os.close(_PIDFD)
        if self._has_group:
            _kill_group(pid)
        cpu = used.ru_utime + used.ru_stime - self._free_cpu
        memory = used.ru_maxrss * _MAXRSS_UNIT - self._free_memory
        return status, stop, cpu, wall, memory if memory > peak else peak

    def _supervise(self, pid: int, began: float) -> tuple[int, "struct_rusage", int, int]:
        """Sample a child until it ends. Return its status, rusage, stop reason and peak memory."""
        stop, kill_at, peak = protocol.NOT_STOPPED, 0.0, 0
        pause = SAMPLE_MS if self._pidfd_open else 1
        idle, sampled_at = 0.0, began
        while True:
            reaped, status, used = os.wait4(pid, os.WNOHANG)
            if reaped:
                return status, used, stop, peak
            now, sample = time.monotonic(), usage.Usage(pid)
            # The kernel's own count of the wait for a core is lost with each thread that ends.
            if sample.state != b"R":
                idle += (now - sampled_at) * usage.idleness(pid, self._spawns)
            sampled_at = now
            breach, memory = self._breach(sample, idle)
            peak = max(peak, memory)
            is_late = breach in (protocol.CPU, protocol.WALL)
            if breach and not stop:
                stop, kill_at = breach, now + _GRACE_SECONDS
                if is_late:
                    os.kill(pid, _SIGXCPU)  # A driver's chance to say where it was.
            if stop and (now > kill_at or (breach and not is_late)):
                self._kill(pid)
            self._raise_if_hung_up(pid, self._poll(pause))
            pause = min(pause + 1, SAMPLE_MS)

    def _breach(self, used: usage.Usage, idle: float) -> tuple[int, int]:
        """Return the limit that the child has passed, if any, and its memory."""
        memory = used.resident - self._free_memory
        # Shared pages stay allocated, but no longer count as resident, once they are unmapped.
        # So a process that has any is charged for every page that it has touched.
        if used.touched - self._free_memory > self._memory and used.has_shared_memory():
            memory = used.touched - self._free_memory
        if memory > self._memory:
            return protocol.MEMORY, memory
        if used.threads > protocol.MAX_THREADS:
            return protocol.THREADS, memory
        if sum(os.fstat(stream).st_size for stream in (1, 2, protocol.ANSWER)) > self._output:
            return protocol.OUTPUT, memory
        if self.disk and (breach := self.disk.sampled_breach(used.pid)):
            return breach, memory
        if (cpu := used.cpu - self._free_cpu) > self._cpu:
            return protocol.CPU, memory
        # `cpu + idle` is how long the child would have taken with the machine to itself.
        if cpu + idle > self._wall:
            return protocol.WALL, memory
        return protocol.NOT_STOPPED, memory

    def _raise_if_hung_up(self, pid: int, events: list[tuple[int, int]]) -> None:
        if any(descriptor == self._requests for descriptor, _ in events):
            self._kill(pid)
            os.wait4(pid, 0)
            raise EOFError

    def _kill(self, pid: int) -> None:
        os.kill(pid, SIGKILL)
        if self._has_group:
            _kill_group(pid)


def _kill_group(leader: int) -> None:
    try:  # noqa: SIM105
        os.killpg(leader, SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass  # No one is left in it.


def poller_for(*descriptors: int) -> "Callable[[int], list[tuple[int, int]]]":
    poller = select.poll()
    for descriptor in descriptors:
        poller.register(descriptor, select.POLLIN)
    return poller.poll
