"""Find the toolchains on this machine. Only queries, such as `--version`, are run here."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from judge.files import states
from judge.model.diagnostic import InputError, JudgeError
from judge.sandbox.resource_limits import is_shortage

_TIMEOUT_SECONDS = 30
_ABSOLUTE_PATH = re.compile("/[^,:=]*")


def setting(variable: str) -> tuple[str, ...]:
    """Return the words of an environment variable, split as a shell would."""
    try:
        return tuple(shlex.split(os.environ.get(variable, "")))
    except ValueError as error:
        raise InputError(f"cannot read ${variable}: {error}", help="mend its quotes") from None


def find(variable: str, *names: str) -> tuple[str, ...] | None:
    """Return the command that `variable` gives, or else the first of `names` that is installed."""
    chosen = setting(variable)
    for name, *arguments in [chosen] if chosen else [(name,) for name in names]:
        if path := shutil.which(name):
            return os.path.abspath(path), *arguments
    return None


def prefixes(executables: Iterable[str]) -> list[str]:
    """Return the parent of each executable's `bin` folder, before and after following links."""
    paths = (form for path in map(Path, executables) for form in (path, path.resolve()))
    return [str(path.parents[1]) for path in paths if path.parent.name == "bin"]


def advice(variable: str, what: str) -> str:
    """Return advice to install `what`, or to correct the environment variable if that is set."""
    if chosen := os.environ.get(variable):
        return f"install {what}, or correct {variable}, which is '{chosen}'"
    return f"install {what}"


def ask(
    *command: str, environment: tuple[tuple[str, str], ...] = (), directory: str | None = None
) -> str:
    """Return the output of a query such as `gcc --version`, or "" if the command fails.

    Raise JudgeError if it failed because the machine is short of memory or another resource.
    """
    try:
        return _cached_output(command, environment, directory, stamps(command))
    except (OSError, subprocess.SubprocessError) as error:
        output = getattr(error, "output", None) or b""
        cause = output[:300].decode(errors="replace") or error
        failure = JudgeError(f"{command[0]} could not run: {cause}")
        if is_shortage(failure):
            raise failure from None
        return ""


@lru_cache(maxsize=64)
def _cached_output(
    command: tuple[str, ...],
    environment: tuple[tuple[str, str], ...],
    directory: str | None,
    _stamps: object,
) -> str:
    """Run a query. `_stamps` is only a cache key, so that a replaced tool is asked again."""
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "LC_ALL": "C", "NODE_OPTIONS": "", **dict(environment)},
        cwd=directory,
        timeout=_TIMEOUT_SECONDS,
        check=True,
    ).stdout.decode(errors="replace")


def stamp(path: str | Path) -> tuple[str, int, int]:
    """Return a file's real path, size and modification time, which survive copying a machine."""
    state = states.stamp(str(path))
    return os.path.realpath(path), state.size, state.modified


def stamps(words: Iterable[str]) -> tuple[tuple[str, int, int], ...]:
    """Return the `stamp` of each file that a command names, as in `ccache g++` or `-cp /a.jar`."""
    paths = (path for arg in words for path in (*_ABSOLUTE_PATH.findall(arg), shutil.which(arg)))
    return tuple(stamp(path) for path in paths if path and os.path.isfile(path))
