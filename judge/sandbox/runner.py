"""Run jobs in confinement, on launchers that are kept warm and replaced when they die."""

import os
import threading
from collections import deque
from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from judge.files.states import stamp
from judge.model.chunks import in_chunks
from judge.model.limits import Limits
from judge.sandbox.confinement import Confinement
from judge.sandbox.connection import (
    Connection,
    LauncherLostError,
    batch_message,
    is_quick,
    launcher_key,
    setup_message,
)
from judge.sandbox.folders.scratch import remove_leftovers
from judge.sandbox.folders.working import ProgramFolders, WorkingFolder
from judge.sandbox.program import Execution, Job, Program, StartFailure

_WARM_LAUNCHERS = 12
BYTES_AT_ONCE = 2**25


class AbortedError(Exception):
    """The sandbox was aborted from another thread."""


@dataclass(frozen=True, slots=True)
class Started:
    """A running program whose stdin and stdout are pipes."""

    launcher: Connection
    folder: WorkingFolder | None

    def ending(self) -> Execution | StartFailure:
        ending = self.launcher.receive()
        return self.folder.ended(ending) if self.folder else ending


class Sandbox:
    """Runs one worker's programs in confinement, one process at a time.

    There is a launcher for each set of preloaded modules, so what a solution finds in its process
    never depends on which solutions ran before it.
    """

    def __init__(self, confinement: Confinement, core: int | None = None) -> None:
        """`core` is a CPU core to pin quick jobs to. No other sandbox may be given the same one."""
        self._core = core
        self._was_quick = False
        self.confinement = self._usual = confinement
        self._launchers: dict[Hashable, Connection] = {}
        self._lock = threading.Lock()
        self._aborted = False
        self._folders = ProgramFolders()
        remove_leftovers()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def deny_also(self, paths: frozenset[Path]) -> None:
        """Deny later runs these paths too, replacing the paths of the previous call."""
        usual = self._usual
        denied = usual.denied_paths | paths
        self.confinement = replace(usual, denied_paths=denied) if paths else usual

    def run(
        self, program: Program, limits: Limits, jobs: Iterable[Job], wants_stdout: bool = True
    ) -> Generator[Execution | StartFailure, None, None]:
        """Run each job in a fresh process. Closing the generator abandons the rest.

        Without `wants_stdout`, only the start of stdout comes back. While the generator is
        suspended its launcher is busy, so a nested run needs a sandbox of its own.
        """
        program, for_launcher = self._folders.place(program, limits)
        batch = batch_message(self.confinement, program, limits, wants_stdout)
        key = launcher_key(self.confinement, for_launcher)
        # Stage about BYTES_AT_ONCE of input at a time, and a job with a working folder alone.
        for part in in_chunks(jobs, staged_size, -1 if limits.disk else BYTES_AT_ONCE):
            waiting, retried = deque(part), False
            while waiting:
                try:
                    launcher = self._launcher(key, for_launcher)
                    self._choose_cores(launcher, program)
                    endings: Iterable[Execution | StartFailure] = (
                        [self._run_in_folder(launcher, batch, program, limits, waiting[0])]
                        if limits.disk
                        else launcher.run(batch, program.prelude, list(waiting))
                    )
                    for ending in endings:
                        waiting.popleft()
                        retried, self._was_quick = False, is_quick(ending)
                        yield ending
                except (LauncherLostError, OSError) as error:
                    self._discard_failed(key)
                    if retried:
                        waiting.popleft()
                        yield StartFailure(str(error))
                    retried = not retried
                except BaseException:
                    if waiting:
                        self._discard(key)
                    raise

    def run_shared(
        self, program: Program, limits: Limits, jobs: Sequence[Job], wants_stdout: bool
    ) -> Generator[Execution | StartFailure, None, None]:
        """Run the first job in a fresh process, and then as many more as that process can take.

        A job's files are not used. `launcher.shared` explains how the limits apply.
        """
        placed, for_launcher = self._folders.place(program, limits)
        batch = batch_message(self.confinement, placed, limits, wants_stdout)
        key = launcher_key(self.confinement, for_launcher)
        has_run = False
        try:
            launcher = self._launcher(key, for_launcher)
            self._choose_cores(launcher, placed)
            with closing(launcher.run_shared(batch, placed.prelude, jobs)) as endings:
                for ending in endings:
                    has_run, self._was_quick = True, is_quick(ending)
                    yield ending
        except (LauncherLostError, OSError):
            self._discard_failed(key)
            if not has_run:
                yield from self.run(program, limits, jobs[:1], wants_stdout)
        except GeneratorExit:
            raise
        except BaseException:
            self._discard(key)
            raise

    @contextmanager
    def started(
        self,
        program: Program,
        limits: Limits,
        job: Job,
        descriptors: Sequence[int],
        counts_stdout: bool,
    ) -> Iterator[Started]:
        """Start a program on pipes. Call `Started.ending` before leaving the `with` block."""
        program, for_launcher = self._folders.place(program, limits)
        batch = batch_message(self.confinement, program, limits, wants_stdout=False)
        key = launcher_key(self.confinement, for_launcher)
        batch["counts_piped_stdout"] = counts_stdout
        try:
            launcher = self._launcher(key, for_launcher)
            self._was_quick = False
            self._choose_cores(launcher, program)
            filled = self._folders.filled(program, limits, job) if limits.disk else nullcontext()
            with filled as folder:
                batch["disk"] = folder and folder.limit
                launcher.start_piped(batch, program.prelude, descriptors)
                yield Started(launcher, folder)
        except BaseException:
            self._discard_failed(key)
            raise

    def abort(self) -> None:
        """Kill every process now, and make `run` raise AbortedError. Thread-safe."""
        with self._lock:
            self._aborted = True
            for launcher in self._launchers.values():
                launcher.hang_up()

    def close(self) -> None:
        with self._lock:
            while self._launchers:
                self._launchers.popitem()[1].close()
            self._folders.close()

    def _run_in_folder(
        self,
        launcher: Connection,
        batch: dict[str, Any],
        program: Program,
        limits: Limits,
        job: Job,
    ) -> Execution | StartFailure:
        """Run a job in a working folder, filled only now so that no preloaded module can see it."""
        with self._folders.filled(program, limits, job) as folder:
            (ending,) = launcher.run(batch | {"disk": folder.limit}, program.prelude, [job])
            return folder.ended(ending)

    def _launcher(self, key: Hashable, program: Program) -> Connection:
        """Return the launcher that suits a program, starting it if need be."""
        with self._lock:
            if self._aborted:
                raise AbortedError
            warm = self._launchers.pop(key, None)
            launcher = self._launchers[key] = warm or Connection()
            if len(self._launchers) > _WARM_LAUNCHERS:
                self._launchers.pop(next(iter(self._launchers))).close()
        if warm:
            return launcher
        try:
            launcher.set_up(setup_message(self.confinement, program))
        except LauncherLostError:
            if not (program.resident and program.resident.preload):
                raise
            # A module crashed or hung as it loaded. Let that happen in the program's own process.
            self._discard(key)
            with self._lock:
                if self._aborted:
                    raise AbortedError from None
                launcher = self._launchers[key] = Connection()
            bare = replace(program, resident=replace(program.resident, preload=()))
            launcher.set_up(setup_message(self.confinement, bare))
        return launcher

    def _choose_cores(self, launcher: Connection, program: Program) -> None:
        """Keep a stream of quick jobs on one core, whose caches and page tables are then warm."""
        if self._core is not None:
            stays = self._was_quick and not program.announces_start
            launcher.pin_to({self._core} if stays else os.sched_getaffinity(0))

    def _discard_failed(self, key: Hashable) -> None:
        self._discard(key)
        if self._aborted:
            raise AbortedError from None

    def _discard(self, key: Hashable) -> None:
        with self._lock:
            if launcher := self._launchers.pop(key, None):
                launcher.close()


def staged_size(job: Job) -> int:
    """Return the bytes that a job takes in a launcher's file of inputs."""
    if isinstance(job.stdin, bytes):
        return len(job.request) + len(job.stdin)
    return len(job.request) + stamp(str(job.stdin)).size
