"""Find the toolchains on this machine. The only thing run here is a question, such as a version."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from judge.files import states
from judge.model.diagnostic import InputError, JudgeError
from judge.sandbox.resource_limits import is_shortage

_ANSWER_SECONDS = 30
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


def advice(variable: str, what: str) -> str:
    """Say what to install, unless the trouble is a variable that leads nowhere."""
    if chosen := os.environ.get(variable):
        return f"install {what}, or correct {variable}, which is '{chosen}'"
    return f"install {what}"


def ask(
    *command: str, environment: tuple[tuple[str, str], ...] = (), directory: str | None = None
) -> str:
    """Return what a tool says about itself, or nothing if it fails.

    Raise JudgeError if this machine has no room for the question.
    """
    try:
        return _answer(command, environment, directory, stamps(command))
    except (OSError, subprocess.SubprocessError) as error:
        said = getattr(error, "output", None) or b""
        cause = said[:300].decode(errors="replace") or error
        failure = JudgeError(f"{command[0]} could not run: {cause}")
        if is_shortage(failure):
            raise failure from None
        return ""


@lru_cache(maxsize=64)
def _answer(
    command: tuple[str, ...],
    environment: tuple[tuple[str, str], ...],
    directory: str | None,
    _stamps: object,
) -> str:
    """An answer is remembered until the tool is replaced. A failure is not."""
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "LC_ALL": "C", "NODE_OPTIONS": "", **dict(environment)},
        cwd=directory,
        timeout=_ANSWER_SECONDS,
        check=True,
    ).stdout.decode(errors="replace")


def stamp(path: str | Path) -> tuple[str, int, int]:
    """Return what changes when an installed file is replaced, but not when a machine is copied."""
    found = states.stamp(str(path))
    return os.path.realpath(path), found.size, found.modified


def stamps(words: Iterable[str]) -> tuple[tuple[str, int, int], ...]:
    """Stamp the files that a command names, as in `ccache g++` or `-cp /a.jar:/b.jar`."""
    named = (it for word in words for it in (*_ABSOLUTE_PATH.findall(word), shutil.which(word)))
    return tuple(stamp(path) for path in named if path and os.path.isfile(path))


@cache
def own_digest(package: Path = Path(__file__).parent) -> str:
    """Hash the judge's files, by default its drivers and recipes, which no build may outlive."""
    digest = hashlib.sha256()
    for folder, folders, files in os.walk(package):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(name for name in files if not name.startswith(".")):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:
                digest.update(file.read())
    return digest.hexdigest()
