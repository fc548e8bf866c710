"""Start, observe and stop one of the two programs of an interaction."""

import os
import re
import select
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from io import FileIO
from typing import NamedTuple, TypeAlias

from judge.model.limits import Limits
from judge.sandbox.interaction.streams import Relay
from judge.sandbox.launcher import protocol, usage
from judge.sandbox.program import Execution, Job, Program, StartFailure, Stop
from judge.sandbox.runner import Sandbox

LONGEST_SAMPLE_SECONDS = 0.2
"""The most idle time that is charged to a program between two looks at it.

A longer gap means that the judge itself was not running, as after Ctrl-Z or under heavy load.
"""
_HAS_PROC = os.path.exists("/proc/self/task")
# These match `wchan`, the kernel function in which a thread sleeps.
_ON_PIPE = re.compile(rb"pipe_(?:read|write|wait)")
_MAYBE_ON_PIPE = re.compile(rb"pipe|poll|select")
_UNNAMED = (b"", b"0")
_SLEEPS = re.compile(rb"^voluntary_ctxt_switches:\s*(\d+)", re.MULTILINE)
_Handler: TypeAlias = tuple[int, int, Callable[[], None]]
"""A descriptor, the poll event to wait for, and the function to call when it occurs."""


class Waiting(NamedTuple):
    """A snapshot of whether a process is asleep, and whether it is waiting for a pipe."""

    idleness: float = 0.0
    """1 if all of the process's threads are asleep, and 0 if one has work to do."""
    waits: tuple[tuple[str, int], ...] = ()
    """The threads that may be waiting for a pipe, each with how often it has gone to sleep."""
    is_on_pipe: bool = False
    """Whether some thread is certainly blocked on a pipe."""
    threads: int = 0


def _may_be_on_pipe(place: bytes) -> bool:
    # A kernel that names places gives none for a thread that is just falling asleep or waking.
    return not _kernel_names_places() if place in _UNNAMED else bool(_MAYBE_ON_PIPE.search(place))


@cache
def _kernel_names_places() -> bool:
    """Whether this kernel tells where a thread sleeps, which some do not."""
    woken = threading.Event()
    (sleeper := threading.Thread(target=woken.wait, daemon=True)).start()
    try:
        for doublings in range(7):
            time.sleep(0.001 * 2**doublings)
            if usage.read(f"/proc/self/task/{sleeper.native_id}/wchan") not in _UNNAMED:
                return True
        return False
    finally:
        woken.set()


def _waiting_of(pid: int) -> Waiting:
    if not _HAS_PROC:
        return Waiting(1.0, (("", 0),))
    if not (idleness := usage.idleness(pid, with_children=False)):
        return Waiting()
    waits, is_on_pipe, threads = [], False, 0
    for thread in usage.entries(f"/proc/{pid}/task"):
        folder = f"/proc/{pid}/task/{thread}"
        status = usage.read(f"{folder}/status")
        threads += b"\nState:\tS" in status or b"\nState:\tD" in status
        place = usage.read(f"{folder}/wchan")
        if b"\nState:\tS" in status and _may_be_on_pipe(place):
            sleeps = _SLEEPS.search(status)
            waits.append((thread, int(sleeps[1]) if sleeps else 0))
            is_on_pipe |= bool(_ON_PIPE.search(place))
    return Waiting(idleness, tuple(waits), is_on_pipe, threads) if threads else Waiting()


@dataclass(frozen=True, slots=True)
class Party:
    """A program with its sandbox and limits. Two that run at once need a sandbox each."""

    sandbox: Sandbox
    program: Program
    limits: Limits
    job: Job = Job()  # noqa: RUF009 (it is frozen)
    """The files for the program's working folder. The job's request and stdin are ignored."""


class Side:
    """One running program of an interaction, which the judge can observe and stop."""

    def __init__(
        self, party: Party, stdin: FileIO, stdout: FileIO, counts_stdout: bool, closer: ExitStack
    ) -> None:
        self.limits = party.limits
        self.ending: Execution | StartFailure | None = None
        self.is_paused = False
        """Whether the program is out of CPU time, and is suspended until `stop` is called."""
        self.is_stopping = False
        self.idle = 0.0
        """The seconds of waiting that count towards the program's wall limit."""
        self.pid = 0
        self._control, theirs = socket.socketpair()
        closer.enter_context(self._control)
        # The launcher's end stays open here too, so that `stop` never writes to a closed socket.
        descriptors = (stdin.fileno(), stdout.fileno(), closer.enter_context(theirs).fileno())
        sandbox, program = party.sandbox, party.program
        started = sandbox.started(program, party.limits, party.job, descriptors, counts_stdout)
        self._process = closer.enter_context(started)

    @property
    def is_running(self) -> bool:
        return not (self.ending or self.is_paused or self.is_stopping)

    @property
    def working_folder(self) -> str:
        assert self._process.folder, "only a program whose limits have a `disk` has one"
        return str(self._process.folder.path)

    def total_cpu(self) -> float:
        """Return the program's CPU seconds so far, or 0 before it starts or once it is gone."""
        return usage.exact_cpu(self.pid) if self.pid else 0.0

    def waiting(self) -> Waiting:
        """Sample what the program is waiting for. While its runtime starts, it counts as busy."""
        return _waiting_of(self.pid) if self.pid and self.is_running else Waiting()

    def stop(self, reason: Stop) -> None:
        if not (self.ending or self.is_stopping):
            self.is_stopping = True
            self._control.send(bytes([Stop.CPU if self.is_paused else reason]))

    def handlers(self) -> Iterator[_Handler]:
        if not self.ending:
            yield self._control.fileno(), select.POLLIN, self._take_notice
            yield self._process.launcher.results_descriptor, select.POLLIN, self._take_ending

    def _take_notice(self) -> None:
        (notice,) = protocol.PID.unpack(self._control.recv(protocol.PID.size))
        if notice == protocol.PAUSED:
            self.is_paused = True
        else:
            self.pid = notice

    def _take_ending(self) -> None:
        self.ending = self._process.ending()


def serve(sides: Iterable[Side], relays: Iterable[Relay | None], seconds: float | None) -> bool:
    """Wait up to `seconds` for events on the sides and relays, and handle them. False if none."""
    handlers = [(*wait, relay.advance) for relay in relays if relay and (wait := relay.awaited)]
    handlers += (handler for side in sides for handler in side.handlers())
    poller = select.poll()
    for descriptor, event, _ in handlers:
        poller.register(descriptor, event)
    ready = dict(poller.poll(None if seconds is None else max(0, seconds) * 1000))
    for descriptor, _, handle in handlers:
        if descriptor in ready:
            handle()
    return bool(ready)
