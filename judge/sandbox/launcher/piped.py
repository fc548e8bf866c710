"""Run one program whose stdin and stdout are pipes to another.

Only the judge sees both programs, so it decides when one has waited too long. It sends the pipes
after the batch, with a socket on which it learns the child's pid and can order a stop.
"""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import os
import struct
from time import monotonic

from judge.sandbox.launcher import files, protocol, usage
from judge.sandbox.launcher.batch import BatchProcess
from judge.sandbox.launcher.watch import Watch

_DESCRIPTORS = struct.Struct("3i")


class PipedWatch(Watch):
    """Enforces the limits on a piped child. Out of CPU time, it is paused until told to stop."""

    control = -1
    counts_stdout = False
    """Whether what the child writes to its stdout pipe counts towards the output limit."""
    _pid = _order = 0
    _is_paused = False

    def finish(self, pid: int, began: float) -> tuple[int, int, float, float, int]:
        # A copy of a pipe here would keep its reader from seeing end-of-file.
        for descriptor in (0, 1):
            os.close(descriptor)
            files.file_opener()()
        self._pid = pid
        os.write(self.control, protocol.PID.pack(pid))
        written = usage.written("self")
        status, stop, cpu, wall, memory = super().finish(pid, began)
        # The kernel adds a child's count to that of the parent which reaps it.
        if not stop and self.counts_stdout and usage.written("self") - written > self._output:
            stop = protocol.OUTPUT
        return status, stop, cpu, wall, memory

    def _breach(self, used: usage.Usage, idle: float) -> tuple[int, int]:
        breach, memory = super()._breach(used, 0.0)
        if self.counts_stdout and usage.written(self._pid) > self._output:
            breach = protocol.OUTPUT
        if breach not in (protocol.NOT_STOPPED, protocol.CPU):
            return breach, memory
        # A driver flushes stdout on SIGXCPU. That must wait until the other program has dealt
        # with what was written in time.
        if breach and not (self._is_paused or self._order):
            self._is_paused = True
            os.kill(self._pid, _signal.SIGSTOP)
            os.write(self.control, protocol.PID.pack(protocol.PAUSED))
        if not self._order and (order := self._read_order()):
            self._order = order
            os.kill(self._pid, _signal.SIGCONT)
        return self._order, memory

    def _read_order(self) -> int:
        try:
            return int.from_bytes(os.read(self.control, 1))
        except BlockingIOError:
            return protocol.NOT_STOPPED


class PipedProcess(BatchProcess):
    watch_type = PipedWatch
    _watch: PipedWatch

    def run_piped(self, requests: int, counts_stdout: bool) -> None:
        stdin, stdout, control = map(files.set_aside, _receive_descriptors(requests))
        os.set_blocking(control, False)
        self._watch.control, self._watch.counts_stdout = control, counts_stdout
        for descriptor, place in ((stdin, 0), (stdout, 1)):
            os.dup2(descriptor, place)
            os.close(descriptor)
        for _ in range(2, protocol.ANSWER + 1):
            files.file_opener()()
        if self._announces_start:
            self._run_announced()
        else:
            began = monotonic()
            self._report(self._watch.finish(os.fork() or self._become(0), began))


def _receive_descriptors(requests: int) -> tuple[int, ...]:
    import _socket  # Imported late, so that it does not make other jobs' forks larger.

    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, requests)
    try:
        _, attached, _, _ = channel.recvmsg(1, _socket.CMSG_SPACE(_DESCRIPTORS.size))
    finally:
        channel.detach()
    if not attached:
        raise EOFError
    return _DESCRIPTORS.unpack(attached[0][2])
