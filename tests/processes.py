"""Start the judge in the background, and watch the processes below it."""

import subprocess
import time
from contextlib import contextmanager

import psutil

from tests.workspaces import COMMAND, environment


@contextmanager
def started(workspace, *arguments, env=None):
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        cwd=workspace.root,
        env=environment(**env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def eventually(condition, seconds=90):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def named(pid, name):
    """Return the processes below `pid` that gave themselves a name, as `NAMED` does."""
    found = []
    for process in descendants(pid):
        try:
            if process.name() == name and is_alive(process):
                found.append(process)
        except psutil.NoSuchProcess:
            continue
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


# A solution to `double` that, on its second case, names itself and sleeps for a while.
NAMED = """
    import ctypes, time
    def twice(n):
        if n == 2:
            ctypes.CDLL(None).prctl(15, b"sleeper")
            time.sleep({seconds})
        return 2 * n
    """
