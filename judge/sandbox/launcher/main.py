"""The launcher's life: confine itself, warm up, then run batches until the judge hangs up."""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import gc
import marshal
import os
import resource
import sys
import time

from judge.sandbox.launcher import files, kernel, protocol, usage
from judge.sandbox.launcher.child import SETUP_FAILED, Child, limit_launcher
from judge.sandbox.launcher.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PRELOAD_SECONDS = 60
_KEPT_BYTES = 2**16
"""How much comes back of a stream that is only there to be shown."""


class Launcher:
    def __init__(self, requests: int, results: int, inputs: int) -> None:
        self._requests, self._results, self._inputs = requests, results, inputs
        self._faults, self._child_faults = map(files.set_aside, os.pipe())
        os.set_blocking(self._faults, False)
        self._resident_main = None
        self._filter: kernel.Filter | None = None
        self._free_memory = self._free_data = 0

    def serve(self) -> None:
        try:
            self._set_up(**self._receive())
            os.write(self._results, protocol.HEADER.pack(0, 0, 0, 0, 0, 0, 0, 0, 0))
            while True:
                self._run_batch(**self._receive())
        except EOFError:
            pass
        except Exception as error:
            self._send_fault(f"the launcher failed: {error}".encode())

    def _receive(self) -> "Any":
        (size,) = protocol.LENGTH.unpack(files.read_exactly(self._requests, protocol.LENGTH.size))
        return marshal.loads(files.read_exactly(self._requests, size))

    def _set_up(
        self,
        resident: tuple[str, list[str], list[str]] | None,
        drops_privileges: bool,
        has_landlock: bool,
        ruleset: tuple[bytes, list[tuple[str, int]]] | None,
        own_filter: tuple[bytes, int | None] | None,
        child_filter: tuple[bytes, int | None] | None,
    ) -> None:
        # Python ignores the first two, and whoever started the judge may have ignored the others.
        for number in (_signal.SIGPIPE, _signal.SIGXFSZ, _signal.SIGXCPU, _signal.SIGALRM):
            _signal.signal(number, _signal.SIG_DFL)
        _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        limit_launcher()
        if resident:
            __import__(resident[0])
            driver = sys.modules[resident[0]]
            sys.path[:] = resident[1]
        # A solution chooses which modules are preloaded, so they load in confinement.
        if drops_privileges:
            kernel.drop_privileges(keep_file_access=has_landlock)
        if ruleset:
            descriptor = kernel.create_ruleset(*ruleset)
            kernel.enter_ruleset(descriptor)
            os.close(descriptor)
        if own_filter:
            kernel.Filter(*own_filter).load()
        if child_filter:
            self._filter = kernel.Filter(*child_filter)
        if resident:
            _signal.alarm(_PRELOAD_SECONDS)
            driver.prepare(resident[2])
            _signal.alarm(0)
            self._resident_main = driver.main
            self._free_memory, self._free_data = usage.own_size()
        # A collection in a child would otherwise touch, and so copy, every inherited object.
        gc.freeze()
        os.closerange(0, protocol.PROCEED + 1)

    def _run_batch(
        self,
        child: "dict[str, Any]",
        limits: tuple[float, float, int, int],
        reserve: int,
        announces_start: bool,
        wants_stdout: bool,
        prelude: int,
        jobs: list[tuple[int, int]],
    ) -> None:
        """Run each job. `inputs` holds the prelude, and then each job's request and stdin."""
        cpu, _, memory, output = limits
        # These are backstops, for when the launcher cannot watch or is too slow to.
        backstops = [
            (resource.RLIMIT_CPU, int(cpu) + (10 if announces_start else 2)),
            (resource.RLIMIT_FSIZE, output + 1),
        ]
        if kernel.IS_LINUX:
            backstops.append((resource.RLIMIT_DATA, self._free_data + memory + reserve))
            backstops.append((resource.RLIMIT_STACK, 2 * memory))
        steps = Child(
            self._resident_main, self._filter, self._child_faults, limits=backstops, **child
        )
        watch = Watch(self._requests, child["has_group"], *limits)
        offset = prelude
        for request, stdin in jobs:
            for _ in range(protocol.ANSWER + 1):
                files.nameless_file()
            self._fill(protocol.REQUEST, (0, prelude), (offset, request))
            if stdin:
                self._fill(0, (offset + request, stdin))
            offset += request + stdin
            started = self._start(steps, watch, announces_start)
            self._report(watch.finish(), started, output, wants_stdout)
            os.closerange(0, protocol.ANSWER + 1)
        steps.close()

    def _fill(self, descriptor: int, *parts: tuple[int, int]) -> None:
        for offset, size in parts:
            files.copy(self._inputs, offset, size, descriptor)
        os.lseek(descriptor, 0, os.SEEK_SET)

    def _start(self, steps: Child, watch: Watch, announces_start: bool) -> bool:
        """Fork a child. Return False if its runtime failed to come up."""
        handshake = None
        if announces_start:
            ready, announce, wait, proceed = map(files.set_aside, (*os.pipe(), *os.pipe()))
            handshake = (announce, wait)
        began = time.monotonic()
        if not (pid := os.fork()):
            steps.become(handshake)
        watch.begin(pid, began, self._free_memory)
        if not handshake:
            return True
        os.close(announce)
        started = watch.await_start(ready, proceed)
        for descriptor in (ready, wait, proceed):
            os.close(descriptor)
        return started

    def _report(
        self,
        ending: tuple[int, int, float, float, int],
        started: bool,
        limit: int,
        wants_stdout: bool,
    ) -> None:
        if ending[0] == SETUP_FAILED and (reason := self._setup_fault()):
            self._send_fault(reason)
            return
        if not started:
            # Only the runtime has run, so these words are safe to hold.
            said = os.pread(2, 500, 0) or os.pread(1, 500, 0)
            self._send_fault(b"the language's runtime did not start: " + said)
            return
        stdout = os.lseek(1, 0, os.SEEK_END)
        stderr = os.lseek(2, 0, os.SEEK_END)
        answer = os.lseek(protocol.ANSWER, 0, os.SEEK_END)
        output = stdout + stderr + answer
        if output > limit or not wants_stdout:
            stdout = min(stdout, _KEPT_BYTES)
        stderr = min(stderr, _KEPT_BYTES)
        if output > limit:
            answer = 0
        os.write(self._results, protocol.HEADER.pack(*ending, output, stdout, stderr, answer))
        files.copy(1, 0, stdout, self._results)
        files.copy(2, 0, stderr, self._results)
        files.copy(protocol.ANSWER, 0, answer, self._results)

    def _setup_fault(self) -> bytes:
        """Read the pipe that a child closes before the program starts, and so cannot misuse."""
        try:
            return os.read(self._faults, _KEPT_BYTES)
        except BlockingIOError:
            return b""

    def _send_fault(self, reason: bytes) -> None:
        header = protocol.HEADER.pack(0, protocol.FAULT, 0, 0, 0, 0, 0, len(reason), 0)
        os.write(self._results, header + reason)


def main() -> None:
    Launcher(*(files.set_aside(int(descriptor)) for descriptor in sys.argv[2:])).serve()
    os._exit(0)
