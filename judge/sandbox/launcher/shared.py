"""Run a batch's jobs in turn in one child, for as long as that child can be measured and trusted.

The child is given one job's input at a time, and says only that it has replied. This process then
copies its streams, and after that asks the kernel what it has used. So all the work behind a reply
is counted, and work between two jobs is charged to the second.

The child's whole life is held to one job's limits, so nothing that an earlier job computed or
stored can carry a later one past them.

This process forks only once, so it may hold inputs and answers afterwards.
"""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import os
import select
from time import monotonic

from judge.sandbox.launcher import files, protocol, usage
from judge.sandbox.launcher.batch import BatchProcess
from judge.sandbox.launcher.kernel import SIGKILL
from judge.sandbox.launcher.protocol import ANSWER, HEADER, REQUEST
from judge.sandbox.launcher.watch import SAMPLE_MS, Watch, poller_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Ending = tuple[int, int, float, float, int]
    """A job's wait status, stop reason, CPU time, wall time and memory."""

_UNSENT_BYTES = 2**16
_READ_BYTES = 2**16
"""The largest input that passes through this process's memory, which is quicker for small ones."""
_DONE = HEADER.pack(0, protocol.DONE, 0, 0, 0, 0, 0, 0, 0)


class SharedWatch(Watch):
    """Enforces the limits on a shared child, and measures each of its jobs."""

    pid = 0
    """The child's pid, or 0 once it has been reaped."""

    def follow(self, pid: int, ready: int, executes: bool, has_runtime: bool) -> None:
        """Start watching a child. Threads that its runtime has already started are allowed."""
        self.pid, self._ready = pid, ready
        self._status = usage.Status(pid, executes)
        self._own_threads = self._status.read()[2] if has_runtime else 1
        self._spent, self._highest, self._kept = 0.0, 0, 0
        self._stop, self._idle, self._peak = protocol.NOT_STOPPED, 0.0, 0
        self._poll_ready = poller_for(self._requests, ready)

    @property
    def is_half_spent(self) -> bool:
        """Whether earlier jobs used half the CPU or memory limit, so the next might lack room."""
        return self._spent > self._cpu / 2 or self._kept > self._memory / 2

    def await_reply(self, began: float, meanwhile: "Callable[[], object]") -> bool:
        """Wait for a reply. Return False if the child ends or passes a limit first."""
        self._idle, self._peak, sampled_at = 0.0, 0, began
        while not (events := self._poll_ready(SAMPLE_MS)):
            meanwhile()
            now = monotonic()
            self._idle += (now - sampled_at) * usage.idleness(self.pid, False)
            sampled_at = now
            if not self.sample():
                return False
        if events != [(self._ready, select.POLLIN)]:
            self._raise_if_hung_up(self.pid, events)
            return False
        return bool(os.read(self._ready, 4096))

    def sample(self) -> bool:
        """Return whether the child is within all its limits."""
        self._stop, memory = self._breach(usage.Usage(self.pid), 0.0)
        self._peak = max(self._peak, memory)
        return not self._stop

    def measure(self, began: float) -> "Ending | None":
        """Measure a job that has replied, or return None if the child must be ended to do so."""
        highest, resident, threads = self._status.read()
        spent = usage.exact_cpu(self.pid) - self._free_cpu
        if not highest or threads > self._own_threads:
            return None
        if spent > self._cpu or highest - self._free_memory > self._memory:
            return None
        # The kernel keeps one peak for a process. It is this job's only if it has risen.
        memory = (highest if highest > self._highest else resident) - self._free_memory
        cpu = spent - self._spent
        self._spent, self._highest, self._kept = spent, highest, resident - self._free_memory
        return 0, protocol.NOT_STOPPED, cpu, monotonic() - began, max(memory, self._peak)

    def finish_last(self, began: float, has_replied: bool) -> "Ending":
        """Wait for the child to end, killing it if it has replied, and measure its last job."""
        if has_replied:
            self._kill(self.pid)
        status, stop, spent, wall, memory = self.finish(self.pid, began)
        self.pid = 0
        stop = self._stop or stop or (protocol.CPU if spent > self._cpu else protocol.NOT_STOPPED)
        status = 0 if has_replied and status == SIGKILL else status
        return status, stop, spent - self._spent, wall, max(memory, self._peak)

    def signal(self, number: int) -> None:
        if self.pid:
            os.kill(self.pid, number)

    def end(self) -> None:
        if self.pid:
            self._kill(self.pid)
            os.wait4(self.pid, 0)

    def _breach(self, used: usage.Usage, idle: float) -> tuple[int, int]:
        """Check the limits, counting the idle time and any breach found before `finish` began."""
        breach, memory = super()._breach(used, self._idle + idle)
        return self._stop or breach, memory


class SharedProcess(BatchProcess):
    """Runs a batch's jobs in turn in one child, and sends their results to the judge."""

    watch_type = SharedWatch
    is_shared = True
    _watch: SharedWatch

    def run_shared(self, requests: int) -> None:
        self._unsent = bytearray()
        try:
            self._start()
        except EOFError:  # The judge wants no more, and the watch has ended the child.
            self._watch.pid = 0
        self._unsent += _DONE
        self._send()
        self._watch.end()
        files.read_exactly(requests, len(protocol.ENOUGH))

    def _start(self) -> None:
        """Start the child, with its first job's input in place."""
        watch, open_file = self._watch, files.file_opener()
        for _ in range(ANSWER + 1):
            open_file()
        self._offset = self._prelude
        self._has_requests, self._has_stdins = map(any, zip(*self._jobs, strict=True))
        self._place_input(*self._jobs[0])
        began = monotonic()
        pid, ready, _, proceed = self._start_on_pipes()
        if self._announces_start and not watch.await_start(pid, ready):
            watch.finish(pid, began)
            self._report_no_start()
            return
        if self._executes:
            os.close(self._child_failures)
            select.select([self._start_failures], [], [])  # The exec closes the child's end.
        watch.follow(pid, ready, self._executes, self._announces_start)
        if self._announces_start:
            began = monotonic()
            os.write(proceed, protocol.SHARED)
        self._take_turns(proceed, began)

    def _take_turns(self, proceed: int, began: float) -> None:
        watch, sampled_at, waiting = self._watch, began, self._jobs[:0:-1]
        while has_replied := watch.await_reply(began, self._send_what_fits):
            if not self._report_reply(began):
                break
            if not waiting or watch.is_half_spent:
                return
            # Quick jobs are never sampled as they run, so together they could pass a limit unseen.
            if (began := monotonic()) - sampled_at > SAMPLE_MS / 1000:
                self._send()
                if not watch.sample():
                    return
                began = sampled_at = monotonic()
            self._place_input(*waiting.pop())
            os.write(proceed, protocol.SHARED)
        self._send()
        ending = watch.finish_last(began, has_replied)
        # Cut off what is left of earlier replies. The child may have set any offset.
        os.ftruncate(ANSWER, min(_reply_size(), os.fstat(ANSWER).st_size))
        self._report(ending)

    def _place_input(self, request: int, stdin: int) -> None:
        """Put the next job's request and stdin, which have these sizes, in the child's files."""
        if self._has_requests:
            self._refill(REQUEST, request)
        if self._has_stdins:
            self._refill(0, stdin)

    def _refill(self, descriptor: int, size: int) -> None:
        """Make a file hold just the next `size` bytes of the inputs, and rewind it."""
        if size > _READ_BYTES:
            os.lseek(descriptor, 0, 0)  # The child shares this offset, and has moved it.
            files.copy(self._inputs, self._offset, size, descriptor)
        else:
            os.pwrite(descriptor, os.pread(self._inputs, size, self._offset), 0)
        os.ftruncate(descriptor, size)
        os.lseek(descriptor, 0, 0)
        self._offset += size

    def _report_reply(self, began: float) -> bool:
        """Read a job's streams and queue its result. Return False if the child must end first."""
        lseek, pread = os.lseek, os.pread
        stdout, stderr, answer = lseek(1, 0, 2), lseek(2, 0, 2), _reply_size()
        if (output := stdout + stderr + answer) > self._output_limit:
            return False
        printed = errors = b""
        if has_printed := stdout or stderr:
            stdout, stderr, _ = self._kept(stdout, stderr, answer)
            printed, errors = pread(1, stdout, 0), pread(2, stderr, 0)
        reply = pread(ANSWER, answer, 0)
        if not (ending := self._watch.measure(began)):
            return False
        for descriptor in (1, 2) if has_printed else ():
            os.ftruncate(descriptor, 0)
            lseek(descriptor, 0, 0)
        lseek(ANSWER, 0, 0)
        header = HEADER.pack(*ending, output, len(printed), len(errors), len(reply))
        self._unsent += header + printed + errors + reply
        if len(self._unsent) > _UNSENT_BYTES:
            self._send()
        return True

    def _send(self) -> None:
        """Send the queued results. They queue as waking the judge costs more than a quick job."""
        self._send_what_fits()
        if not self._unsent:
            return
        # The judge may keep this process waiting, and nothing watches the child meanwhile.
        self._watch.signal(_signal.SIGSTOP)
        while self._unsent:
            del self._unsent[: os.write(self._results, self._unsent)]
        self._watch.signal(_signal.SIGCONT)

    def _send_what_fits(self) -> None:
        os.set_blocking(self._results, False)
        try:
            del self._unsent[: os.write(self._results, self._unsent)]
        except BlockingIOError:
            pass
        finally:
            os.set_blocking(self._results, True)


def _reply_size() -> int:
    """Return how far the child has written in the answer file, whose offset this process shares.

    Between jobs that file is only rewound. If it were emptied, each reply would allocate a page.
    """
    return os.lseek(ANSWER, 0, os.SEEK_CUR)
