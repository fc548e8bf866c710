"""Time whole commands, and check what each run did."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from bench.harness.goals import WrongRunError
from bench.harness.processes import MemoryWatch, adopting_orphans, own_cpu_seconds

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
    counts_orphans: bool = False
    """Whether the CPU time includes descendants that the command does not reap."""


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    cpu_seconds: float
    """The CPU time of the command's process and of its descendants."""
    own_cpu_seconds: float
    """The CPU time of the command's process alone, with all its threads."""
    memory_mb: float


@dataclass(frozen=True, slots=True)
class Timing:
    """The runs of one command, one from each round."""

    label: str
    runs: tuple[Run, ...]

    @property
    def times(self) -> list[float]:
        return [run.seconds for run in self.runs]

    @property
    def seconds(self) -> float:
        return median(self.times)

    @property
    def cpu_seconds(self) -> float:
        return median(run.cpu_seconds for run in self.runs)

    @property
    def memory_mb(self) -> float:
        return median(run.memory_mb for run in self.runs)

    def rates(self, count: int) -> list[float]:
        """Return each run's rate, where a run does `count` pieces of work."""
        return [count / seconds for seconds in self.times]


def run(command: Command) -> Run:
    """Run a command once. Raise WrongRunError if it fails or gives a wrong verdict."""
    command.prepare()
    adoption = adopting_orphans() if command.counts_orphans else nullcontext()
    with TemporaryFile() as log, adoption as orphans:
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
                os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
                seconds = time.perf_counter() - start
            own_seconds = own_cpu_seconds(process.pid)
            _, status, usage = os.wait4(process.pid, 0)
        except BaseException:
            _stop(process.pid)
            process.wait()
            raise
        finally:
            alarm.cancel()
        code = process.returncode = os.waitstatus_to_exitcode(status)
        cpu_seconds = usage.ru_utime + usage.ru_stime + (orphans.reap() if orphans else 0)
        log.seek(0)
        output = log.read().decode(errors="replace")
    if fault := f"exit code {code}" if code else command.fault(output):
        raise WrongRunError(f"{command.label}: {fault}\n{output[-2000:]}")
    memory_mb = max(usage.ru_maxrss * 1024, memory.peak) / 2**20
    return Run(seconds, cpu_seconds, own_seconds, memory_mb)


def _stop(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)
