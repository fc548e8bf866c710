"""The process that runs one batch: it holds the one program, and forks a child for each job."""

import os
import resource
import sys
from time import monotonic

from judge.sandbox.launcher import files, kernel, protocol
from judge.sandbox.launcher.child import plan_child
from judge.sandbox.launcher.disk import DiskLimit
from judge.sandbox.launcher.protocol import ANSWER, HEADER
from judge.sandbox.launcher.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

_EMPTY = (0, 0)
_KEPT_BYTES = 2**16
"""The most bytes sent back of a stream that is only displayed, not judged."""
_CUT, _END_BYTES = b"\n...\n", 2**12
"""A cut stderr keeps this much of its end, where a testlib program gives its ruling."""
_TOOL_STACK = 2**26
"""The stack limit for build tools. A linker may reserve this much for a thread on each core."""


class BatchProcess:
    """Runs a batch's jobs, each in a newly forked child, and sends their results to the judge."""

    watch_type = Watch
    is_shared = False

    def __init__(
        self,
        channels: tuple[int, int, int],
        driver: "ModuleType | None",
        call_filter: kernel.Filter | None,
        warm_size: tuple[int, int],
        *,
        child: "dict[str, Any]",
        limits: tuple[float, float, int, int],
        reserve: int,
        spawns: bool,
        announces_start: bool,
        wants_stdout: bool,
        prelude: int,
        jobs: list[tuple[int, int]],
        disk: tuple[str, int, int] | None = None,
    ) -> None:
        """`prelude` and `jobs` are the sizes of the prelude, requests and stdins in the inputs."""
        requests, self._results, self._inputs = channels
        self._prelude, self._jobs = prelude, jobs
        self._announces_start, self._wants_stdout = announces_start, wants_stdout
        cpu, _, memory, self._output_limit = limits
        free_memory, free_data = warm_size
        # These rlimits are backstops, for when this process cannot watch or is too slow to.
        backstops = [
            # The kernel counts CPU time in whole ticks, and so overcounts on a busy machine.
            (resource.RLIMIT_CPU, int(2 * cpu) + (10 if announces_start else 2)),
            (resource.RLIMIT_FSIZE, max(self._output_limit, disk[1] if disk else 0) + 1),
        ]
        if kernel.IS_LINUX:
            backstops.append((resource.RLIMIT_DATA, free_data + memory + reserve))
            backstops.append((resource.RLIMIT_STACK, _TOOL_STACK if spawns else 2 * memory))
        self._start_failures, self._child_failures = map(files.set_aside, os.pipe())
        os.set_blocking(self._start_failures, False)
        sys.argv = child["command"]
        self._executes = driver is None
        main = driver.load(os.pread(self._inputs, prelude, 0), self.is_shared) if driver else None
        self._become = plan_child(
            main, call_filter, self._child_failures, self.is_shared, limits=backstops, **child
        )
        self._watch = self.watch_type(requests, child["has_group"], spawns, free_memory, *limits)
        self._watch.disk = DiskLimit(*disk) if disk else None

    def run(self) -> None:
        inputs, watch, become = self._inputs, self._watch, self._become
        open_file, copy, lseek, fork = files.file_opener(), files.copy, os.lseek, os.fork
        offset = self._prelude
        for request, stdin in self._jobs:
            # In order, these take descriptors 0 to 4.
            for size, start in (
                (stdin, offset + request),
                _EMPTY,
                _EMPTY,
                (request, offset),
                _EMPTY,
            ):
                descriptor = open_file()
                if size:
                    copy(inputs, start, size, descriptor)
                    lseek(descriptor, 0, 0)
            offset += request + stdin
            if self._announces_start:
                self._run_announced()
            else:
                began = monotonic()
                self._report(watch.finish(fork() or become(request), began))
            os.closerange(0, ANSWER + 1)

    def _start_on_pipes(self) -> tuple[int, int, int, int]:
        """Fork a child with READY and PROCEED pipes. Return its pid and the ends that stay here."""
        ready, announce, wait, proceed = map(files.set_aside, (*os.pipe(), *os.pipe()))
        os.dup2(announce, protocol.READY)
        os.dup2(wait, protocol.PROCEED)
        os.close(announce)
        pid = os.fork() or self._become(0)
        os.closerange(protocol.READY, protocol.PROCEED + 1)
        return pid, ready, wait, proceed

    def _run_announced(self) -> None:
        """Run one job of a program that signals when its runtime has started."""
        pid, ready, wait, proceed = self._start_on_pipes()
        started = self._watch.await_start(pid, ready)
        began = monotonic()
        os.write(proceed, protocol.ALONE)
        ending = self._watch.finish(pid, began)
        for descriptor in (ready, wait, proceed):
            os.close(descriptor)
        if started:
            self._report(ending)
        else:
            self._report_no_start()

    def _report_no_start(self) -> None:
        # Only the runtime has run, so its output is safe to hold in this process's memory.
        output = self._start_failure() or os.pread(2, 500, 0) or os.pread(1, 500, 0)
        send_failure(self._results, b"the language's runtime did not start: " + output)

    def _report(self, ending: tuple[int, int, float, float, int]) -> None:
        results = self._results
        if ending[0] and (reason := self._start_failure()):
            send_failure(results, reason, status=ending[0])
            return
        stdout, stderr, answer = os.lseek(1, 0, 2), os.lseek(2, 0, 2), os.lseek(ANSWER, 0, 2)
        output, whole_stderr = stdout + stderr + answer, stderr
        if output > _KEPT_BYTES or output > self._output_limit:
            stdout, stderr, answer = self._kept(stdout, stderr, answer)
        os.write(results, HEADER.pack(*ending, output, stdout, stderr, answer))
        files.copy(1, 0, stdout, results)
        if stderr == whole_stderr:
            files.copy(2, 0, stderr, results)
        else:
            files.copy(2, 0, stderr - len(_CUT) - _END_BYTES, results)
            os.write(results, _CUT)
            files.copy(2, whole_stderr - _END_BYTES, _END_BYTES, results)
        files.copy(ANSWER, 0, answer, results)

    def _kept(self, stdout: int, stderr: int, answer: int) -> tuple[int, int, int]:
        """Given the sizes of the three streams, return how many bytes of each to send back."""
        is_over = stdout + stderr + answer > self._output_limit
        stdout = stdout if self._wants_stdout and not is_over else min(stdout, _KEPT_BYTES)
        return stdout, min(stderr, _KEPT_BYTES), 0 if is_over else answer

    def _start_failure(self) -> bytes:
        """Return why a child could not start, if so. The program cannot write to this pipe."""
        try:  # The child closes its end before the program starts.
            return os.read(self._start_failures, _KEPT_BYTES)
        except BlockingIOError:
            return b""


def send_failure(results: int, reason: bytes, status: int = 0, fatal: bool = False) -> None:
    stop = protocol.FATAL if fatal else protocol.NOT_STARTED
    os.write(results, HEADER.pack(status, stop, 0, 0, 0, 0, 0, len(reason), 0) + reason)
