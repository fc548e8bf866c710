"""Time whole commands, in turn with one another, and check what each run did."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from bench.harness.goals import WrongRunError
from bench.harness.memory import MemoryWatch

WORKERS = 2
_TIMEOUT = 1800
"""Seconds after which a command is assumed to hang, and is stopped."""


@dataclass(frozen=True, slots=True)
class Command:
    """A command to be timed, with its setup and the check of its result."""

    label: str
    argv: Sequence[str | Path]
    folder: Path
    env: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[], object] = lambda: None
    """A callback that runs before each run, untimed."""
    fault: Callable[[str], str | None] = lambda output: None
    """An untimed callback that checks a run's output, and returns what is wrong, or None."""
    watches_memory: bool = False


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    cpu_seconds: float
    memory_mb: float


@dataclass(frozen=True, slots=True)
class Timing:
    label: str
    runs: tuple[Run, ...]

    @property
    def seconds(self) -> float:
        return median(run.seconds for run in self.runs)

    @property
    def best(self) -> float:
        return min(run.seconds for run in self.runs)


def turns(rounds: Sequence[int]) -> list[int]:
    """Return command indices in running order, with each command's rounds spread evenly.

    A drift in the machine's speed then affects all commands alike.
    """
    moments = [
        ((turn + 0.5) / count, index) for index, count in enumerate(rounds) for turn in range(count)
    ]
    return [index for _, index in sorted(moments)]


def run(command: Command) -> Run:
    """Run a command once. Raise WrongRunError if it fails or gives a wrong verdict."""
    command.prepare()
    with TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.argv,
            cwd=command.folder,
            env={**os.environ, **command.env},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        alarm = threading.Timer(_TIMEOUT, _stop, [process.pid])
        try:
            alarm.start()
            with MemoryWatch(process.pid, command.watches_memory) as memory:
                _, status, usage = os.wait4(process.pid, 0)
                seconds = time.perf_counter() - start
        except BaseException:
            _stop(process.pid)
            process.wait()
            raise
        finally:
            alarm.cancel()
        code = process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace")
    if fault := f"exit code {code}" if code else command.fault(output):
        raise WrongRunError(f"{command.label}: {fault}\n{output[-2000:]}")
    memory_mb = max(usage.ru_maxrss * 1024, memory.peak) / 2**20
    return Run(seconds, usage.ru_utime + usage.ru_stime, memory_mb)


def _stop(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)
