"""The judge's side of a sidecar."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from judge.sandbox.forks import NO_FORK, keep_from_forks
from judge.sandbox.resource_limits import with_limits

_Returned = TypeVar("_Returned")


class SidecarLostError(Exception):
    """A call ended its process. The message says how, as a phrase that lacks its subject."""

    def __init__(self, status: int, seconds: float) -> None:
        late, other = f"did not finish in {seconds:g} s", f"ended its process, with status {status}"
        self.is_late = status == -signal.SIGALRM
        self.has_crashed = -status in (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT)
        super().__init__(late if self.is_late else with_limits(other))


class Sidecar:
    """Its process starts at the first call, and again after one has ended it."""

    def __init__(self, seconds: float, memory: int = 0) -> None:
        """Each call may take `seconds`. With `memory`, allocations beyond those bytes fail."""
        self._seconds, self._memory = seconds, memory
        self._process: subprocess.Popen[bytes] | None = None
        self._is_killed = False

    def call(self, function: Callable[..., _Returned], *args: object) -> _Returned:
        """Return what the function returns there, or raise what it raises."""
        if self._process and self._process.poll() is not None:
            self.close()
        process = self._process = self._process or self._start()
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

    def kill(self) -> None:
        """End a call that is under way in another thread, and every later one."""
        self._is_killed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(BrokenPipeError), process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        # On this path it finds this very package, however the judge found it.
        path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[3])])
        with NO_FORK:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "judge.sandbox.sidecar", str(self._memory)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # A fixed hash seed, so that a generator which iterates over a set is repeatable.
                env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONPATH": path},
                start_new_session=True,
            )
            keep_from_forks(process.stdin, process.stdout)
        return process
