"""Tell from /proc whether a process is waiting, and whether that may be for its pipes."""

import os
import re
from typing import NamedTuple

from judge.sandbox.launcher import usage

_HAS_PROC = os.path.exists("/proc/self/task")
# The kernel function in which a thread sleeps. Some kernels hide it, and give 0.
_ON_PIPE = re.compile(rb"pipe_(?:read|write|wait)")
_MAYBE_ON_PIPE = re.compile(rb"pipe|poll|select|^0?$")
_SLEEPS = re.compile(rb"^voluntary_ctxt_switches:\s*(\d+)", re.MULTILINE)


class Waiting(NamedTuple):
    idleness: float = 0.0
    """1 if all of its threads are asleep, and 0 if one has work to do."""
    waits: tuple[tuple[str, int], ...] = ()
    """The threads that may be waiting for a pipe, each with how often it has gone to sleep."""
    is_on_pipe: bool = False
    """Whether one surely is."""
    threads: int = 0


def waiting_of(pid: int) -> Waiting:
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
        if b"\nState:\tS" in status and _MAYBE_ON_PIPE.search(place):
            sleeps = _SLEEPS.search(status)
            waits.append((thread, int(sleeps[1]) if sleeps else 0))
            is_on_pipe |= bool(_ON_PIPE.search(place))
    return Waiting(idleness, tuple(waits), is_on_pipe, threads) if threads else Waiting()
