"""Find the toolchains on this machine. The only thing run here is a question, such as a version."""

import hashlib
import os
import shlex
import shutil
import subprocess
from functools import cache
from pathlib import Path

from judge.model.diagnostic import InputError

_ANSWER_SECONDS = 30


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


@cache
def ask(*command: str) -> str:
    """Return what a tool says about itself, or nothing if it fails."""
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "LC_ALL": "C", "NODE_OPTIONS": ""},
            timeout=_ANSWER_SECONDS,
            check=True,
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return ""


def stamp(path: str | Path) -> tuple[str, int, int]:
    """Return what changes when an installed file is replaced."""
    found = os.stat(path)
    return os.path.realpath(path), found.st_size, found.st_mtime_ns


@cache
def own_digest() -> str:
    """Hash the drivers and recipes, so that no build outlives the judge that made it."""
    digest = hashlib.blake2b(digest_size=16)
    for path in sorted(Path(__file__).parent.rglob("*.*")):
        if "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()
