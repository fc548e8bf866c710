"""Set up a program's folders, and read the untrusted files that it leaves in the working one."""

import os
import shutil
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.model.limits import MAX_FILES, MB, Limits
from judge.model.source import SourceFile
from judge.sandbox.folders.scratch import Scratch, remove
from judge.sandbox.launcher.disk import DiskLimit
from judge.sandbox.program import Execution, GivenFiles, Job, Program, StartFailure, Stop


class ProgramFolders:
    """One sandbox's folders. Their paths never change, as a preloaded module may remember them."""

    def __init__(self) -> None:
        self._scratch = Scratch()
        self._written: tuple[Path, tuple[SourceFile, ...]] | None = None

    def place(self, program: Program, limits: Limits) -> tuple[Program, Program]:
        """Return the program with its folders set: first for each child, then for the launcher."""
        if not (program.files or limits.disk):
            return program, program
        top = self._scratch.path
        # The launcher is granted the parent, as a grant is lost when its folder is recreated.
        child, launcher = program, replace(program, readable=(*program.readable, str(top)))
        if program.files:
            code = self._write_program(top / "program", program.files)
            child = replace(
                child,
                command=(str(code / program.files[0].name), *program.command[1:]),
                directory=str(code),
                readable=(*program.readable, str(code)),
            )
        if limits.disk:
            work = str(_emptied(top / "work"))
            environment = (*program.environment, ("HOME", work), ("TMPDIR", work))
            child = replace(
                child, environment=environment, directory=work, writable=(*program.writable, work)
            )
            launcher = replace(
                launcher, environment=environment, writable=(*program.writable, str(top))
            )
        return child, launcher

    @contextmanager
    def filled(self, program: Program, limits: Limits, job: Job) -> Iterator["WorkingFolder"]:
        """Make the working folder for one job, and leave it empty afterwards."""
        path = _emptied(self._scratch.path / "work")
        try:
            yield WorkingFolder(path, _with_data(job, program.data), limits)
        finally:
            _emptied(path)

    def close(self) -> None:
        self._scratch.close()

    def _write_program(self, folder: Path, files: tuple[SourceFile, ...]) -> Path:
        if self._written != (folder, files) or not (folder / files[0].name).exists():
            self._written = None
            _write(_emptied(folder), ((file.name, file.data) for file in files))
            self._written = folder, files
        return folder


class WorkingFolder:
    """One job's working folder: it writes the given files, and later reads the wanted ones."""

    def __init__(self, path: Path, job: Job, limits: Limits) -> None:
        self.path, self._output_limit, self._wanted = path, limits.output, job.wanted_files
        _write(path, job.files)
        given = list(path.rglob("*")) if job.files else []
        size = sum(file.stat().st_size for file in given if file.is_file())
        self.limit = str(path), size + limits.disk, len(given) + MAX_FILES
        """The arguments for a `DiskLimit`. The files that the job was given do not count."""

    def ended(self, ending: Execution | StartFailure) -> Execution | StartFailure:
        """Add the wanted files to a finished process's result, or note a broken disk limit."""
        if isinstance(ending, StartFailure) or ending.stop:
            return ending
        if stop := DiskLimit(*self.limit).breach():
            return replace(ending, stop=Stop(stop))
        # The file that grew too large had no name, and has gone with the process.
        if ending.status == -signal.SIGXFSZ and ending.output <= self._output_limit:
            return replace(ending, stop=Stop.DISK)
        if shutil.disk_usage(self.path).free < min(MB, self.limit[1]):
            return StartFailure(f"the disk that holds {self.path.parents[1]} is full")
        return replace(ending, files=tuple(map(self._read, self._wanted)))

    def _read(self, name: str) -> bytes | str:
        """Return a wanted file's bytes, or a phrase that says why it cannot be read."""
        try:
            with ExitStack() as opened:
                descriptor = None
                *folders, file = str(self.path), *PurePosixPath(name).parts
                above = ((folder, stat.S_IFDIR) for folder in folders)
                for part, kind in (*above, (file, stat.S_IFREG)):
                    # `stat` comes before `open`, as opening a device can have effects.
                    status = os.stat(part, dir_fd=descriptor, follow_symlinks=False)
                    if stat.S_IFMT(status.st_mode) != kind:
                        return "is not a regular file"
                    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
                    descriptor = os.open(part, flags, dir_fd=descriptor)
                    opened.callback(os.close, descriptor)
                assert descriptor is not None
                # A hard link may be to a file that only the judge can read.
                if status.st_nlink > 1 or not os.path.samestat(status, os.fstat(descriptor)):
                    return "is not a regular file"
                with open(descriptor, "rb", closefd=False) as opened_file:
                    return opened_file.read(min(status.st_size, self.limit[1]))
        except FileNotFoundError:
            return "was not written"
        except PermissionError:
            return "has a mode that lets nobody read it"


def _with_data(job: Job, data: GivenFiles) -> Job:
    """Add a program's data files to a job, except those that clash with a given or wanted file."""
    if not data:
        return job
    taken = {PurePosixPath(name) for name in (*dict(job.files), *job.wanted_files)}
    above = {folder for path in taken for folder in path.parents}

    def is_clear(path: PurePosixPath) -> bool:
        return path not in above and taken.isdisjoint((path, *path.parents))

    kept = (file for file in data if is_clear(PurePosixPath(file[0])))
    return replace(job, files=(*job.files, *kept))


def _emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(0o700)
    return folder


def _write(folder: Path, files: Iterable[tuple[str, bytes | Path]]) -> None:
    for name, content in files:
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, path)
        else:
            path.write_bytes(content)
