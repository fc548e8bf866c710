"""Private temporary folders. If a run is killed, the next run removes those that it left.

Each is locked while it is in use, and the kernel releases a lock when its process dies.
"""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from judge.files.locking import try_lock, wait_for_lock

_PREFIX = "judge-scratch-"
_AS_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


class Scratch:
    """A temporary folder that is created on first use, and again if something has removed it."""

    def __init__(self) -> None:
        self._held: tuple[Path, int] | None = None

    @property
    def path(self) -> Path:
        while not (self._held and _is_at(*self._held)):
            self.close()
            path = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
            # Until it is locked, another run may take it for a leftover.
            with suppress(FileNotFoundError):
                self._held = path, os.open(path, _AS_FOLDER)
                wait_for_lock(self._held[1])
        return self._held[0]

    def close(self) -> None:
        if held := self._held:
            self._held = None
            with suppress(OSError):
                remove(held[0])
            os.close(held[1])


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Provide a temporary folder for a `with` block, first removing those left by killed runs."""
    remove_leftovers()
    with closing(Scratch()) as scratch:
        yield scratch.path


def remove_leftovers() -> None:
    """Remove this user's scratch folders that no living process holds."""
    with suppress(OSError):
        parent = tempfile.gettempdir()
        for path in (Path(parent, name) for name in os.listdir(parent) if name.startswith(_PREFIX)):
            with suppress(OSError):
                descriptor = os.open(path, _AS_FOLDER)
                try:
                    is_own = os.fstat(descriptor).st_uid == os.geteuid()
                    if is_own and try_lock(descriptor, without_locks=False):
                        remove(path)
                finally:
                    os.close(descriptor)


def remove(top: Path) -> None:
    """Remove a file or a folder tree, whatever its depth and permissions. Follow no links."""
    try:
        if not stat.S_ISDIR(top.lstat().st_mode):
            return top.unlink()
    except FileNotFoundError:
        return None
    # Each inner folder is first moved to the top, so that no path grows too long to name.
    while entries := _unlink_files(top):
        for folder in entries:
            for inner in _unlink_files(folder):
                inner.rename(top / os.urandom(12).hex())
            folder.rmdir()
    return top.rmdir()


def _unlink_files(folder: Path) -> list[Path]:
    """Delete a folder's files, and return its subfolders, made accessible to their owner."""
    folder.chmod(0o700)
    inner = []
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry, 0o700)
            inner.append(Path(entry))
        else:
            os.unlink(entry)
    return inner


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.lstat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
