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
"""What a dynamically linked program reads before it reaches its own code."""

GivenFiles: TypeAlias = tuple[tuple[str, bytes | Path], ...]
"""Paths in the working folder, each with its bytes or with the file to copy."""


@dataclass(frozen=True, slots=True)
class Resident:
    """Python code that the launcher loads once, so that a case costs a fork and no exec.

    The module `driver` defines `prepare(preload)`, which the launcher calls once, and
    `load(prelude)`, which is called once for a batch. That returns the function which each child
    calls with the size of its request, or with 0 if the child is shared, and which never returns.
    """

    driver: str
    import_path: tuple[str, ...]
    preload: tuple[str, ...] = ()
    fingerprint: str = ""
    """Of those modules' files, so that a launcher which has loaded older ones is not used."""


@dataclass(frozen=True, slots=True)
class Program:
    """A process to start, and all that it may touch. `protocol` lists its descriptors."""

    command: tuple[str, ...]
    """Its first word is an absolute path; for a resident program, this is only `sys.argv`."""
    resident: Resident | None = None
    prelude: bytes = b""
    """For a resident driver, the code to run."""
    environment: tuple[tuple[str, str], ...] = ()
    """All that an executed program gets. A resident one gets this beside its launcher's."""
    directory: str = "/"
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    spawns: bool = False
    """Whether it may start processes, as a compiler must."""
    announces_start: bool = False
    """Whether it says when its runtime is up. Nothing before that is charged."""
    reserve: int = 3 * 2**30
    """Bytes beyond the memory limit that it may map, untouched, before allocations are refused."""
    files: tuple[SourceFile, ...] = ()
    """For a resident program, files to read in the folder where it starts. It is the first."""
    data: GivenFiles = ()
    """Its own files that a working folder gets too, since it then starts there."""


@quick_dataclass
class Job:
    """What one process is given."""

    request: bytes = b""
    stdin: bytes | Path = b""
    files: GivenFiles = ()
    wanted_files: tuple[str, ...] = ()
    """Both are in the working folder, which a job has if its limits have a `disk`."""


class Stop(IntEnum):
    """Why the launcher ended a process."""

    NONE = protocol.NOT_STOPPED
    CPU = protocol.CPU
    WALL = protocol.WALL
    MEMORY = protocol.MEMORY
    OUTPUT = protocol.OUTPUT
    THREADS = protocol.THREADS
    UNNEEDED = protocol.UNNEEDED
    """The program that it was talking to had ended in a way that decided the case."""
    DISK = protocol.DISK
    FILES = protocol.FILES
    """Its working folder had too many. This and `DISK` may also be found once it has ended."""


@quick_dataclass
class Execution:
    """One process, as seen from outside. Its three streams are untrusted bytes."""

    status: int
    """The exit code, or minus the signal that ended it."""
    stop: Stop
    cpu: float
    wall: float
    memory: int
    """Peak resident bytes."""
    output: int
    """Bytes written to the three streams together."""
    stdout: bytes
    stderr: bytes
    answer: bytes
    files: tuple[bytes | str, ...] = ()
    """Unless it was stopped, the bytes of each of the job's `wanted_files`, or why it has none."""


@dataclass(frozen=True, slots=True)
class StartFailure:
    """The sandbox could not run a job."""

    reason: str
    is_unloadable: bool = False
    """The kernel refused the executable. Only in this case could the program be to blame."""
