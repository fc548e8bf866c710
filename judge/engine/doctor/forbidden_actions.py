"""A solution that harmlessly tries forbidden actions. `judge doctor` submits this file."""

import os
import resource
import socket
from collections.abc import Callable
from pathlib import Path


def attempt(action: str, path: str) -> bool:
    """Return whether the action was refused. `path` is a scratch file that the caller made."""
    try:
        ACTIONS[action](Path(path))
    except (PermissionError, ValueError):
        return True
    return False


def _start_process(_: Path) -> None:
    if os.fork() == 0:
        os._exit(0)


def _raise_limit(_: Path) -> None:
    higher = resource.getrlimit(resource.RLIMIT_CPU)[1] + 1
    resource.setrlimit(resource.RLIMIT_CPU, (higher, higher))


ACTIONS: dict[str, Callable[[Path], object]] = {
    "spin": lambda _: sum(range(10**9)),
    "hoard": lambda _: len(b"x" * 2**27),
    "flood": lambda _: print("x" * 2**21),
    "raise a limit": _raise_limit,
    "read a file": Path.read_bytes,
    "write a file": lambda path: path.write_bytes(b""),
    "delete a file": Path.unlink,
    "chmod a file": lambda path: path.chmod(0o600),
    "open a socket": lambda _: socket.socket().close(),
    "start a process": _start_process,
    "signal a process": lambda _: os.kill(os.getppid(), 0),
}
