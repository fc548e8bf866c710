"""What the sandbox is asked to run, and the facts that it reports."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import TypeAlias

from judge.model.quick_dataclass import quick_dataclass
from judge.model.source import SourceFile
from judge.sandbox.launcher import protocol

SYSTEM_LIBRARIES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
)
"""The paths that a dynamically linked program reads before it reaches its own code."""

GivenFiles: TypeAlias = tuple[tuple[str, bytes | Path], ...]
"""Files to put in the working folder: each one's path, and its bytes or the file to copy."""


@dataclass(frozen=True, slots=True)
class Resident:
    """Python code that the launcher loads once, so that a case costs a fork and no exec.

    The module `driver` defines `prepare(preload)`, which the launcher calls once, and
    `load(prelude, is_shared)`, which is called once for a batch. That returns a function which
    never returns. Each child calls it with the size of its request, or with 0 if it is shared.
    """

    driver: str
    import_path: tuple[str, ...]
    preload: tuple[str, ...] = ()
    fingerprint: str = ""
    """A hash of the preloaded modules' files, so that a launcher with stale ones is not reused."""


@dataclass(frozen=True, slots=True)
class Program:
    """A program to run, and all that it may access. `launcher.protocol` lists its descriptors."""

    command: tuple[str, ...]
    """The command, which starts with an absolute path. A resident program gets it as `argv`."""
    resident: Resident | None = None
    prelude: bytes = b""
    """The code that a resident program's driver loads once for a batch."""
    environment: tuple[tuple[str, str], ...] = ()
    """An executed program's whole environment. A resident one also has its launcher's."""
    directory: str = "/"
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    spawns: bool = False
    """Whether the program may start processes, as a compiler must."""
    announces_start: bool = False
    """Whether the program signals when its runtime is up. Usage before that is not charged."""
    reserve: int = 3 * 2**30
    """How many bytes beyond the memory limit may be mapped, unused, before allocations fail."""
    files: tuple[SourceFile, ...] = ()
    """A resident program's files, put in the folder where it starts. The first is the script."""
    data: GivenFiles = ()
    """The program's data files, copied into the working folder if the program starts in one."""


@quick_dataclass
class Job:
    """The input of one process, or of one turn of a shared process."""

    request: bytes = b""
    stdin: bytes | Path = b""
    files: GivenFiles = ()
    wanted_files: tuple[str, ...] = ()
    """The files to read back from the working folder, which exists if the limits have a `disk`."""


class Stop(IntEnum):
    """Why the launcher ended a process."""

    NONE = protocol.NOT_STOPPED
    CPU = protocol.CPU
    WALL = protocol.WALL
    MEMORY = protocol.MEMORY
    OUTPUT = protocol.OUTPUT
    THREADS = protocol.THREADS
    UNNEEDED = protocol.UNNEEDED
    """The other program of an interaction had already ended in a way that decided the case."""
    DISK = protocol.DISK
    FILES = protocol.FILES
    """The working folder had too many files. Like `DISK`, this may be found after the exit."""
    LONG_PATH = protocol.LONG_PATH
    """The working folder could not be measured, as a path in it was too long to name."""
    UNLISTABLE = protocol.UNLISTABLE
    """The working folder could not be measured, as a folder in it was writable but unreadable."""


@quick_dataclass
class Execution:
    """How one job's process ended, what it used and what it wrote. The streams are untrusted."""

    status: int
    """The exit code, or the negated number of the signal that ended the process."""
    stop: Stop
    cpu: float
    wall: float
    memory: int
    """The peak resident memory, in bytes."""
    output: int
    """The total bytes written to stdout, stderr and the answer stream."""
    stdout: bytes
    stderr: bytes
    answer: bytes
    files: tuple[bytes | str, ...] = ()
    """For each of the job's `wanted_files`, its bytes or why it is unreadable. Empty if stopped."""


@dataclass(frozen=True, slots=True)
class StartFailure:
    """The sandbox could not run a job."""

    reason: str
    is_unloadable: bool = False
    """Whether `execve` refused the executable. Only then could the program be to blame."""
