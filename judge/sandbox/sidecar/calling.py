"""Call functions in a sidecar: a helper process with a timeout and a memory limit."""

import contextlib
import pickle
import signal
from collections.abc import Callable
from typing import TypeVar

from judge.sandbox.helper_process import Process, start_helper
from judge.sandbox.resource_limits import with_limits

_Returned = TypeVar("_Returned")
_SERVING = "judge.sandbox.sidecar.serving"
_started_early: dict[int, Process] = {}
"""The process that waits for the next sidecar to start, by its memory limit."""


class SidecarLostError(Exception):
    """The sidecar died during a call. The message is a predicate: `did not finish in 5 s`."""

    def __init__(self, status: int, seconds: float) -> None:
        late, other = f"did not finish in {seconds:g} s", f"ended its process, with status {status}"
        self.is_late = status == -signal.SIGALRM
        self.has_crashed = -status in (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT)
        super().__init__(late if self.is_late else with_limits(other))


class Sidecar:
    """Calls functions in a helper process, which starts on first use and restarts if it dies."""

    def __init__(self, seconds: float, memory: int = 0) -> None:
        """`seconds` is each call's timeout. `memory`, unless 0, limits the process's bytes."""
        self._seconds, self._memory = seconds, memory
        self._process: Process | None = None
        self._is_killed = False

    def call(self, function: Callable[..., _Returned], *args: object) -> _Returned:
        """Call `function` in the sidecar process. Return its result, or raise its exception."""
        if self._process and self._process.poll() is not None:
            self.close()
        process = self._process = self._process or self._waiting_process() or self._start()
        if self._is_killed:
            process.kill()
        assert process.stdin and process.stdout
        try:
            pickle.dump((function, args, self._seconds), process.stdin)
            process.stdin.flush()
            returned: _Returned
            returned, error = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = process.wait()
            self.close()
            raise SidecarLostError(status, self._seconds) from None
        if error:
            raise error
        return returned

    def start_early(self, module: str) -> None:
        """Start a process that imports `module`, for the next sidecar with this memory limit."""
        with contextlib.suppress(OSError):  # The first call will try again, and report it.
            _started_early[self._memory] = self._start(module)

    def kill(self) -> None:
        """Kill the call that another thread is making, and make every later call fail."""
        self._is_killed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(BrokenPipeError), process:
                process.kill()

    def _waiting_process(self) -> "Process | None":
        process = _started_early.pop(self._memory, None)
        return process if process and process.poll() is None else None

    def _start(self, *modules: str) -> Process:
        # A fixed hash seed, so that a generator which iterates over a set is repeatable.
        return start_helper(_SERVING, self._memory, *modules, PYTHONHASHSEED="0")
