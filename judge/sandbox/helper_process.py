"""Start a process that runs trusted code for the judge, and talks to it over two pipes."""

import os
import select
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeAlias

from judge.files.forks import NO_FORK, keep_from_forks

Process: TypeAlias = "subprocess.Popen[bytes]"
_TAKE_PATH = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]"


def start_helper(module: str, *arguments: int | str, **environment: str) -> Process:
    """Start a Python process that calls `serve(*arguments)` of one of the judge's modules."""
    # With this path the helper imports the same `judge` package as this process.
    path = [*filter(None, map(str, sys.path)), str(Path(__file__).parents[2])]
    code = f"{_TAKE_PATH}; from {module} import serve; serve{arguments}"
    with NO_FORK:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", code, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
            start_new_session=True,  # Out of reach of Ctrl-C, which the judge handles.
        )
        keep_from_forks(process.stdin, process.stdout)
    return process


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a helper, return the pipes from and to the judge, and silence the standard streams."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    # What the helper prints could be a hidden case's values, so it goes nowhere.
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    return pipes


def hangup_poller(pipe: IO[bytes]) -> Callable[[int | None], object]:
    """Return a function that waits some milliseconds, and is true once the judge closes `pipe`."""
    poller = select.poll()
    poller.register(pipe, select.POLLHUP)
    return poller.poll
