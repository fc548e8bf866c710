"""Start a launcher process, send it jobs and read their results."""

import contextlib
import fcntl
import marshal
import os
import socket
import subprocess
import sys
import time
from collections.abc import Generator, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeGuard

from judge.files.forks import NO_FORK, keep_from_forks
from judge.model.limits import Limits
from judge.sandbox import landlock, seccomp
from judge.sandbox.confinement import Confinement
from judge.sandbox.launcher import files, protocol
from judge.sandbox.launcher.kernel import IS_LINUX
from judge.sandbox.program import Execution, Job, Program, StartFailure, Stop

_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from judge.sandbox.launcher.main import main; main()"
)
# A resident program's whole environment. Libraries keep to one thread, as time is CPU time.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "USER": "solution",
    "PYTHONUTF8": "1",
    "PYTHONCOERCECLOCALE": "0",
    "LD_BIND_NOW": "1",  # Or each child would look up the same symbols again.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
# Settings of the judge's own without which this Python, or NumPy, may not work at all.
_PASSED_ON = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_EXIT_SECONDS = 0.3
_PIPE_BYTES = 2**19
_QUICK_SECONDS = 0.005
_QUICK_RUN = 48
"""The most quick jobs that the judge sleeps through before it reads their results."""


class LauncherLostError(Exception):
    """The launcher has died, or could not be set up."""


class Connection:
    """The judge's handle on one launcher process. Call `set_up` before running any batch."""

    def __init__(self) -> None:
        # If a step fails for lack of descriptors or processes, `undo` closes those opened so far.
        with NO_FORK, contextlib.ExitStack() as undo, contextlib.ExitStack() as theirs:
            self._inputs = _held(files.file_opener()(), undo)
            their_requests, requests = _held_ends(socket_pair(), theirs, undo)
            results, their_results = _held_ends(os.pipe(), undo, theirs)
            self._process = _start((their_requests, their_results, self._inputs))
            undo.pop_all()
            self._requests = open(requests, "wb", buffering=0)  # noqa: SIM115
            self._results = open(results, "rb", _PIPE_BYTES)  # noqa: SIM115
            keep_from_forks(self._requests, self._results)
        with contextlib.suppress(AttributeError, OSError):
            fcntl.fcntl(results, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def set_up(self, setup: dict[str, Any]) -> None:
        self._send(setup)
        self.receive()

    def pin_to(self, cores: set[int]) -> None:
        """Pin the launcher, and so its later batches, to these CPU cores."""
        with contextlib.suppress(OSError):
            os.sched_setaffinity(self._process.pid, cores)

    def run(
        self, batch: dict[str, Any], prelude: bytes, jobs: Sequence[Job]
    ) -> Iterator[Execution | StartFailure]:
        """Run the jobs and yield each result. To stop early, close the connection."""
        self._stage(batch, prelude, jobs)
        quickest = _QUICK_SECONDS
        for left in reversed(range(len(jobs))):
            began = time.monotonic()
            ending = self.receive()
            waited = time.monotonic() - began
            yield ending
            # Waking for each result of a stream of quick jobs would slow them by a tenth. So after
            # one that had to be waited for, let several more end.
            if left > 2 and _is_small(ending) and ending.cpu < _QUICK_SECONDS:
                quickest = min(quickest, ending.cpu)
                if waited > quickest / 8:
                    time.sleep(min(left, _QUICK_RUN) * quickest)

    def run_shared(
        self, batch: dict[str, Any], prelude: bytes, jobs: Sequence[Job]
    ) -> Generator[Execution | StartFailure, None, None]:
        """Run jobs in one child and yield each result. Closing the generator ends the child."""
        self._stage(batch | {"is_shared": True}, prelude, jobs)
        try:
            while ending := self._receive():
                yield ending
        except GeneratorExit:
            self._write(protocol.ENOUGH)
            with contextlib.suppress(LauncherLostError):  # The next batch will find that out.
                while self._receive():
                    pass
            raise
        self._write(protocol.ENOUGH)

    def start_piped(self, batch: dict[str, Any], prelude: bytes, given: Sequence[int]) -> None:
        """Start a program on `given`: its stdin, stdout and control socket. Then call `receive`."""
        self._stage(batch, prelude, ())
        with contextlib.suppress(BrokenPipeError, ValueError):
            channel = socket.socket(fileno=self._requests.fileno())
            try:
                channel.setblocking(True)
                socket.send_fds(channel, [b"."], given)
            finally:
                channel.detach()

    @property
    def results_descriptor(self) -> int:
        """A descriptor that becomes readable when the program from `start_piped` has ended."""
        return self._results.fileno()

    def hang_up(self) -> None:
        """Make the launcher kill its child and exit. Thread-safe."""
        self._requests.close()
        try:
            self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        self._results.close()
        self.hang_up()
        os.close(self._inputs)

    def _stage(self, batch: dict[str, Any], prelude: bytes, jobs: Sequence[Job]) -> None:
        """Write the prelude and the jobs' inputs to the inputs file, and send the batch message."""
        os.ftruncate(self._inputs, 0)
        with open(self._inputs, "wb", closefd=False) as inputs:
            inputs.seek(0)
            inputs.write(prelude)
            sizes = []
            for job in jobs:
                inputs.write(job.request)
                if isinstance(job.stdin, Path):
                    inputs.flush()
                    sizes.append((len(job.request), self._append_file(job.stdin)))
                else:
                    sizes.append((len(job.request), inputs.write(job.stdin)))
        self._send(batch | {"prelude": len(prelude), "jobs": sizes})

    def _append_file(self, path: Path) -> int:
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            files.copy(file.fileno(), 0, size, self._inputs)
        return size

    def _send(self, message: dict[str, Any]) -> None:
        data = marshal.dumps(message)
        self._write(protocol.LENGTH.pack(len(data)) + data)

    def _write(self, unsent: bytes) -> None:
        # If the launcher has gone, the read that follows will find that out.
        with contextlib.suppress(BrokenPipeError, ValueError):
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]

    def receive(self) -> Execution | StartFailure:
        ending = self._receive()
        assert ending
        return ending

    def _receive(self) -> Execution | StartFailure | None:
        header = protocol.HEADER.unpack(self._read(protocol.HEADER.size))
        status, stop, cpu, wall, memory, output, *sizes = header
        stdout, stderr, answer = map(self._read, sizes)
        if stop == protocol.DONE:
            return None
        if stop == protocol.FATAL:
            raise LauncherLostError(stderr.decode(errors="replace"))
        code = os.waitstatus_to_exitcode(status)
        if stop == protocol.NOT_STARTED:
            reason = stderr.decode(errors="replace").strip()
            return StartFailure(reason, code == protocol.EXEC_FAILED)
        return Execution(
            code, Stop(stop), max(0.0, cpu), wall, memory, output, stdout, stderr, answer
        )

    def _read(self, size: int) -> bytes:
        data = self._results.read(size)
        if len(data) < size:
            raise LauncherLostError("the launcher died")
        return data


def _held(descriptor: int, closer: contextlib.ExitStack) -> int:
    """Move a descriptor above 2, as a daemon may have closed 0 to 2. `closer` will close it."""
    try:
        moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, 3)
    finally:
        os.close(descriptor)
    closer.callback(os.close, moved)
    return moved


def socket_pair() -> tuple[int, int]:
    """Return a pair of blocking sockets, which, unlike a pipe, can carry descriptors."""
    first, second = socket.socketpair()
    # A program may have set a default timeout, under which new sockets do not block.
    for end in (first, second):
        end.setblocking(True)
    return first.detach(), second.detach()


def _held_ends(
    ends: tuple[int, int], reader: contextlib.ExitStack, writer: contextlib.ExitStack
) -> tuple[int, int]:
    reading, writing = ends
    try:
        reading = _held(reading, reader)
    except OSError:
        os.close(writing)
        raise
    return reading, _held(writing, writer)


def _start(descriptors: tuple[int, ...]) -> "subprocess.Popen[bytes]":
    package_parent = str(Path(__file__).parents[2])
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-SsP", "-c", _BOOT, package_parent, *map(str, descriptors)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        pass_fds=descriptors,
        cwd="/",
        env=_ENVIRONMENT | passed_on,
        # Out of reach of Ctrl-C and of the terminal. The launcher exits when `requests` closes.
        start_new_session=True,
    )


def is_quick(ending: Execution | StartFailure) -> bool:
    return _is_small(ending) and ending.wall < _QUICK_SECONDS


def _is_small(ending: Execution | StartFailure) -> TypeGuard[Execution]:
    return isinstance(ending, Execution) and ending.output < 4096


def launcher_key(confinement: Confinement, program: Program) -> Hashable:
    """Return the settings that a launcher fixes at start. Programs with equal keys share one."""
    if not program.resident:
        return _needs(program)
    rules = ruleset[1] if (ruleset := _ruleset(confinement, program)) else ()
    return _needs(program), program.resident, program.environment, tuple(rules)


def setup_message(confinement: Confinement, program: Program) -> dict[str, Any]:
    resident = program.resident
    needs, machine = _needs(program), os.uname().machine
    has_landlock = confinement.landlock_abi > 0
    own_filter = child_filter = None
    if confinement.has_seccomp:
        own_filter = seccomp.launcher_filter(machine, needs, has_landlock)
        child_filter = seccomp.child_filter(machine, needs)
    return {
        "resident": resident and (resident.driver, resident.import_path, resident.preload),
        "environment": dict(program.environment),
        "drops_privileges": IS_LINUX and confinement.mode != "off",
        "has_landlock": has_landlock,
        # The launcher watches its children through /proc.
        "ruleset": _ruleset(confinement, program, "/proc") if resident else None,
        "own_filter": own_filter,
        "child_filter": child_filter,
    }


def batch_message(
    confinement: Confinement, program: Program, limits: Limits, wants_stdout: bool
) -> dict[str, Any]:
    return {
        "child": {
            "command": list(program.command),
            "environment": dict(program.environment),
            "directory": program.directory,
            "has_group": program.spawns or not confinement.has_seccomp,
            "ruleset": _ruleset(confinement, program),
        },
        "limits": (limits.time, limits.wall, limits.memory, limits.output),
        "reserve": program.reserve,
        "spawns": program.spawns,
        "announces_start": program.announces_start,
        "wants_stdout": wants_stdout,
    }


def _ruleset(confinement: Confinement, program: Program, *also: str) -> landlock.Ruleset | None:
    abi = confinement.landlock_abi
    return landlock.ruleset(program, confinement.denied_paths, abi, also) if abi else None


def _needs(program: Program) -> seccomp.Needs:
    return seccomp.Needs(program.resident is None, program.spawns, bool(program.writable))
