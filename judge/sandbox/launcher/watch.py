"""Wait for one child, and stop it when it passes a limit."""

import os
import select
import time

from judge.sandbox.launcher import protocol, usage
from judge.sandbox.launcher.kernel import IS_LINUX, SIGKILL

_SIGXCPU = 24
_SAMPLE_SECONDS = 0.01
_FIRST_SAMPLE_WITHOUT_PIDFD = 0.0005
_GRACE_SECONDS = 0.2
_START_SECONDS = 60.0
_MAXRSS_UNIT = 1024 if IS_LINUX else 1


class Watch:
    """Holds the children of one batch to its limits.

    It raises EOFError, with the child ended, as soon as the judge hangs up on `requests`.
    """

    def __init__(
        self, requests: int, has_group: bool, cpu: float, wall: float, memory: int, output: int
    ) -> None:
        self._requests = requests
        self._has_group = has_group
        self._cpu, self._wall, self._memory, self._output = cpu, wall, memory, output

    def begin(self, pid: int, began: float, free_memory: int) -> None:
        self._pid = pid
        self._began = began
        self._free_memory = free_memory
        self._free_cpu = 0.0
        self._peak = 0

    def await_start(self, ready: int, proceed: int) -> bool:
        """Wait until the child's runtime is up, and charge nothing of what that took."""
        if not self._wait_on([ready], _START_SECONDS) or not os.read(ready, 1):
            self._kill()
            return False
        self._free_cpu = usage.exact_cpu(self._pid)
        self._free_memory = usage.Usage(self._pid).resident
        self._began = time.monotonic()
        os.write(proceed, b".")
        return True

    def finish(self) -> tuple[int, int, float, float, int]:
        """Return the child's status, why it was stopped, and its CPU, wall time and memory."""
        try:
            ended, pause = [os.pidfd_open(self._pid)], _SAMPLE_SECONDS
        except (AttributeError, OSError):
            ended, pause = [], _FIRST_SAMPLE_WITHOUT_PIDFD
        stop, kill_at = protocol.NOT_STOPPED, 0.0
        while True:
            self._wait_on(ended, pause)
            reaped, status, used = os.wait4(self._pid, os.WNOHANG)
            if reaped:
                break
            pause = min(2 * pause, _SAMPLE_SECONDS)
            now = time.monotonic()
            breach = self._breach(now)
            if breach and not stop:
                stop, kill_at = breach, now + _GRACE_SECONDS
                if breach in (protocol.CPU, protocol.WALL):
                    os.kill(self._pid, _SIGXCPU)  # A driver's chance to say where it was.
            if stop and (now > kill_at or breach not in (protocol.CPU, protocol.WALL)):
                self._kill()
        wall = time.monotonic() - self._began
        if ended:
            os.close(ended[0])
        if self._has_group:
            self._kill_group()
        cpu = max(0.0, used.ru_utime + used.ru_stime - self._free_cpu)
        memory = max(self._peak, used.ru_maxrss * _MAXRSS_UNIT - self._free_memory)
        return os.waitstatus_to_exitcode(status), stop, cpu, wall, memory

    def _breach(self, now: float) -> int:
        used = usage.Usage(self._pid)
        memory = used.resident - self._free_memory
        # Shared pages stay allocated, but no longer count as resident, once they are unmapped.
        # So a process that has any is charged for every page that it has touched.
        if used.touched - self._free_memory > self._memory and used.has_shared_memory():
            memory = used.touched - self._free_memory
        self._peak = max(self._peak, memory)
        if memory > self._memory:
            return protocol.MEMORY
        if used.threads > protocol.MAX_THREADS:
            return protocol.THREADS
        if sum(os.fstat(stream).st_size for stream in (1, 2, protocol.ANSWER)) > self._output:
            return protocol.OUTPUT
        if used.cpu - self._free_cpu > self._cpu:
            return protocol.CPU
        # A busy machine must not turn a right answer into a late one.
        overdue = now - self._began - self._wall
        if overdue > 0 and overdue > usage.waited_for_core(self._pid):
            return protocol.WALL
        return protocol.NOT_STOPPED

    def _wait_on(self, descriptors: list[int], seconds: float) -> bool:
        ready = select.select([self._requests, *descriptors], (), (), seconds)[0]
        if self._requests in ready:
            self._kill()
            os.waitpid(self._pid, 0)
            raise EOFError
        return bool(ready)

    def _kill(self) -> None:
        os.kill(self._pid, SIGKILL)
        if self._has_group:
            self._kill_group()

    def _kill_group(self) -> None:
        try:  # noqa: SIM105
            os.killpg(self._pid, SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass  # No one is left in it.
