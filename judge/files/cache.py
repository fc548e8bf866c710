"""The cache on disk, in which each entry is identified by a hash of all that went into it.

An entry is renamed into place when complete, and is never edited. The hash is the entry's name,
except that a `.pickle` file is sealed with it, and is replaced when it changes. A build's headers
and libraries are known only afterwards, so a `.read` file lists those that each source's last build
read.
"""

import hashlib
import json
import os
import pickle
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from judge.files.forks import NO_FORK, keep_from_forks
from judge.files.locking import try_lock, wait_for_lock
from judge.files.states import FileState
from judge.model.fingerprint import Hasher
from judge.model.result import FilesRead

_MANIFEST = "manifest.json"
# Errors that mean an entry is damaged. Others, such as EMFILE, do not.
_DAMAGE = (FileNotFoundError, NotADirectoryError, PermissionError, ValueError, TypeError)
_ENTRY = re.compile("[0-9a-f]{40}")
_SEAL_BYTES = 32
_DAY = 24 * 3600
# The names of the cache's files, and how long an unused one is kept.
_LIFETIMES = {
    re.compile(r"[0-9a-f]{40}(\.read|\.misses|\.lock|\.pickle)?"): 30 * _DAY,
    re.compile(r"scratch-\w{8}|[0-9a-f]{40}\.turn"): _DAY,
}


class Cache:
    """The on-disk cache of builds, reference answers and parsed cases, which processes share."""

    def __init__(self, part: str = "") -> None:
        """Open the cache, or the sub-cache named `part`. Raise OSError if none is writable."""
        usual, spare = cache_folders()
        self._folder = usual if _is_usable(usual) else _private(spare)
        if part:
            self._folder /= part
            self._folder.mkdir(exist_ok=True)

    def entry(self, key: str, read: FilesRead) -> Path:
        """Return the folder of the build that has this key and read these files."""
        return self._folder / key_of(key, read.fingerprint)

    def answers(self, key: str) -> Path:
        """Return the folder for a reference's answers, creating it if needed."""
        (folder := self._folder / key).mkdir(exist_ok=True)
        os.utime(folder)
        return folder

    def value(self, name: str, key: str) -> Any:
        """Return the value that `keep_value` stored, or None if it is damaged or has another key.

        Raise OSError if there is none.
        """
        with (path := self._folder / f"{name}.pickle").open("rb") as file:
            seal, data = file.read(_SEAL_BYTES), file.read()
        os.utime(path)
        return pickle.loads(data) if seal == _seal(key, data) else None

    def keep_value(self, name: str, key: str, value: object) -> None:
        """Store a value under `name`, in place of any other. `key` hashes what it was made from."""
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with self.scratch() as scratch:
            with (draft := scratch / f"{name}.pickle").open("wb") as file:
                file.writelines((_seal(key, data), data))
            draft.replace(self._folder / draft.name)

    def paths_read(self, key: str) -> list[str]:
        """Return the paths that the last build with this key read, or [] if there was none."""
        try:
            paths = (listing := self._folder / f"{key}.read").read_bytes().split(b"\0")
            os.utime(listing)
        except _DAMAGE:
            return []
        return list(map(os.fsdecode, paths))

    def note_paths_read(self, key: str, paths: Iterable[str], scratch: Path) -> None:
        (draft := scratch / f"{key}.read").write_bytes(b"\0".join(map(os.fsencode, paths)))
        draft.replace(self._folder / draft.name)

    def count_miss(self, key: str) -> int:
        """Record a cache miss for `key`, and return the number of misses so far."""
        with (self._folder / f"{key}.misses").open("ab", buffering=0) as tally:
            tally.write(b".")
            return tally.tell()

    def forget_misses(self, key: str) -> None:
        (self._folder / f"{key}.misses").unlink(missing_ok=True)

    @contextmanager
    def claim(self, key: str) -> Iterator[bool]:
        """Try to lock `key` against other processes, and yield whether that succeeded."""
        with open_lock(self._folder / f"{key}.lock") as lock:
            yield try_lock(lock.fileno())

    @contextmanager
    def turn(self, key: str) -> Iterator[IO[bytes]]:
        """Wait until no other thread or process has its turn at `key`.

        Yield a file in which to leave a note for the next one. It is removed if it stays empty.
        """
        with open_lock(path := self._folder / f"{key}.turn") as note:
            wait_for_lock(note.fileno())
            note.seek(0)
            try:
                yield note
            finally:
                if not note.seek(0, os.SEEK_END):
                    path.unlink(missing_ok=True)

    def keep_latest(self, count: int) -> None:
        """Remove all but the `count` most recently used entries."""
        entries = [path for path in self._folder.iterdir() if _ENTRY.fullmatch(path.name)]
        for entry in sorted(entries, key=os.path.getmtime, reverse=True)[count:]:
            shutil.rmtree(entry, ignore_errors=True)

    def holds(self, entry: Path) -> bool:
        """Whether an entry exists, with every file as it was stored. Marks it as used."""
        try:
            stored = dict(json.loads((entry / _MANIFEST).read_bytes()))
            is_whole = all(_checksum(entry / name) == stored[name] for name in stored)
            os.utime(entry)
        except _DAMAGE:
            return False
        return is_whole

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        _prune(self._folder)
        with tempfile.TemporaryDirectory("", "scratch-", self._folder, True) as folder:
            yield Path(folder)

    def store(self, made: Path, entry: Path) -> None:
        """Move the finished build `made` to `entry`, unless another process stored it first."""
        (made / _MANIFEST).unlink(missing_ok=True)  # A build may have copied another entry's.
        files = (path for path in made.rglob("*") if path.is_file())
        checksums = {str(path.relative_to(made)): _checksum(path) for path in files}
        (made / _MANIFEST).write_text(json.dumps(checksums))
        if entry.exists() and not self.holds(entry):
            with suppress(FileNotFoundError):
                entry.rename(made.with_name("damaged"))
        try:
            made.rename(entry)
        except OSError:
            if not self.holds(entry):
                raise


def key_of(*ingredients: object) -> str:
    digest = Hasher().scan(ingredients).digest
    return hashlib.blake2b(digest.encode(), digest_size=20).hexdigest()


@cache
def own_digest(package: str = "") -> str:
    """Return a hash of the judge's own files, or of one subpackage's.

    The version number cannot stand in for it, since many commits have the same version.
    """
    digest = hashlib.sha256()
    for folder, folders, files in os.walk(Path(__file__).parents[1] / package):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(name for name in files if not name.startswith(".")):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:
                digest.update(file.read())
    return digest.hexdigest()


def cache_folders() -> tuple[Path, Path]:
    """Return the preferred cache folder, and the fallback for when that is not writable."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    root = os.environ.get("JUDGE_CACHE") or f"{os.environ.get('XDG_CACHE_HOME') or usual}/judge"
    spare = Path(os.environ.get("TMPDIR") or "/tmp").resolve() / f"judge-builds-{os.getuid()}"
    return Path(os.path.realpath(os.path.expanduser(f"{root}/builds"))), spare


def open_lock(path: Path) -> IO[bytes]:
    """Open a file that is to be locked, so that no fork of this process inherits the lock."""
    with NO_FORK:
        keep_from_forks(lock := path.open("a+b", buffering=0))
    return lock


def _seal(key: str, data: bytes) -> bytes:
    """Hash a stored value together with its key and this Python's version."""
    digest = hashlib.sha256(f"{sys.version} {key}".encode())
    digest.update(data)
    return digest.digest()


def _checksum(file: Path) -> str:
    """Return a hash of a file's bytes, marked if it is executable, as a copied cache may not be."""
    mark = "x" if file.stat().st_mode & stat.S_IXUSR else "-"
    return mark + FileState(str(file)).digest


def _is_usable(folder: Path) -> bool:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        forbids_programs = os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0)
    except OSError:
        return False
    # Java cannot be given a class path that has a colon in it.
    return os.access(folder, os.W_OK | os.X_OK) and not forbids_programs and ":" not in str(folder)


def _private(folder: Path) -> Path:
    """Create a folder under /tmp or the like. Raise OSError if another user could write in it."""
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    info = folder.lstat()
    if not stat.S_ISDIR(info.st_mode) or info.st_uid != os.getuid() or info.st_mode & 0o022:
        raise OSError(f"others can write in {folder}; set JUDGE_CACHE to a folder of your own")
    return folder


@cache
def _prune(folder: Path) -> None:
    for path in folder.iterdir():
        for pattern, lifetime in _LIFETIMES.items():
            with suppress(OSError):
                if pattern.fullmatch(path.name) and time.time() - path.lstat().st_mtime > lifetime:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
