"""Keep builds on disk, each in a folder named by a hash of all that went into it.

An entry is made under another name and then renamed, so whoever finds one finds it whole. It never
changes. Which headers and libraries go into a build is known only afterwards, so beside the entries
is a list of those that each source's last build read.
"""

import hashlib
import json
import os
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
from typing import IO

from judge.files.locking import try_lock
from judge.model.fingerprint import Hasher
from judge.model.result import FilesRead
from judge.sandbox.forks import NO_FORK, keep_from_forks

_MANIFEST = "manifest.json"
# Any other error, such as a lack of descriptors, says nothing against an entry that is in use.
_DAMAGE = (FileNotFoundError, NotADirectoryError, PermissionError, ValueError, TypeError)
_ENTRY = re.compile("[0-9a-f]{40}")
_DAY = 24 * 3600
# What the judge names its files, and for how long it keeps one that is not used.
_LIFETIMES = {
    re.compile(r"[0-9a-f]{40}(\.read|\.misses|\.lock)?"): 30 * _DAY,
    re.compile(r"scratch-\w{8}"): _DAY,
}


class Cache:
    def __init__(self, part: str = "") -> None:
        """A `part` is a cache of its own. Raise OSError if there is nowhere to write."""
        usual, spare = cache_folders()
        self._folder = usual if _is_usable(usual) else _private(spare)
        if part:
            self._folder /= part
            self._folder.mkdir(exist_ok=True)

    def entry(self, key: str, read: FilesRead) -> Path:
        """Return where the build belongs that was made from a `key_of` and from these files."""
        return self._folder / key_of(key, read.fingerprint)

    def answers(self, key: str) -> Path:
        """Return the folder for a reference's answers. Unlike an entry, it grows."""
        (folder := self._folder / key).mkdir(exist_ok=True)
        os.utime(folder)
        return folder

    def paths_read(self, key: str) -> list[str]:
        """Return what the last build with this key read, or nothing if there was none."""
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
        """Note that a build went without an entry, and return how many have."""
        with (self._folder / f"{key}.misses").open("ab", buffering=0) as tally:
            tally.write(b".")
            return tally.tell()

    def forget_misses(self, key: str) -> None:
        (self._folder / f"{key}.misses").unlink(missing_ok=True)

    @contextmanager
    def claim(self, key: str) -> Iterator[bool]:
        """Give True if no other process is making this entry, and keep others from starting."""
        with open_lock(self._folder / f"{key}.lock") as lock:
            yield try_lock(lock.fileno())

    def keep_latest(self, count: int) -> None:
        """Remove all entries but those that were last used."""
        entries = [it for it in self._folder.iterdir() if _ENTRY.fullmatch(it.name)]
        for entry in sorted(entries, key=os.path.getmtime, reverse=True)[count:]:
            shutil.rmtree(entry, ignore_errors=True)

    def holds(self, entry: Path) -> bool:
        """Whether an entry is there, with none of its files lost to a cleaner or a power cut."""
        try:
            sizes = dict(json.loads((entry / _MANIFEST).read_bytes()))
            is_whole = all((entry / name).stat().st_size == size for name, size in sizes.items())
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
        """Move a folder from a scratch folder to its place, unless another process was quicker."""
        (made / _MANIFEST).unlink(missing_ok=True)  # A build may have copied another entry's.
        files = (path for path in made.rglob("*") if path.is_file())
        sizes = {str(path.relative_to(made)): path.stat().st_size for path in files}
        (made / _MANIFEST).write_text(json.dumps(sizes))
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


def cache_folders() -> tuple[Path, Path]:
    """Return the folder that is wanted, and the one to use if that cannot be written."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    root = os.environ.get("JUDGE_CACHE") or f"{os.environ.get('XDG_CACHE_HOME') or usual}/judge"
    spare = Path(os.environ.get("TMPDIR") or "/tmp").resolve() / f"judge-builds-{os.getuid()}"
    return Path(os.path.realpath(os.path.expanduser(f"{root}/builds"))), spare


def open_lock(path: Path) -> IO[bytes]:
    """Open a file that is to be locked, so that no fork of this process inherits the lock."""
    with NO_FORK:
        keep_from_forks(lock := path.open("wb", buffering=0))
    return lock


def _is_usable(folder: Path) -> bool:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        forbids_programs = os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0)
    except OSError:
        return False
    # Java cannot be given a class path that has a colon in it.
    return os.access(folder, os.W_OK | os.X_OK) and not forbids_programs and ":" not in str(folder)


def _private(folder: Path) -> Path:
    """Make a folder in a shared place, where another user could have left programs for us."""
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o022:
        raise OSError(f"others can write in {folder}; set JUDGE_CACHE to a folder of your own")
    return folder


@cache
def _prune(folder: Path) -> None:
    for path in folder.iterdir():
        lifetime = next((it for name, it in _LIFETIMES.items() if name.fullmatch(path.name)), None)
        with suppress(OSError):
            if lifetime and time.time() - path.lstat().st_mtime > lifetime:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
