"""Create anonymous files, and copy between files without reading them into this process."""

import fcntl
import os

from judge.sandbox.launcher.kernel import descriptor_call, partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FIRST_PRIVATE = 10
_CHUNK = 2**20


def _unlinked_file() -> int:
    path = f"/tmp/judge-{os.urandom(16).hex()}"
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink(path)
    os.set_inheritable(descriptor, True)
    return descriptor


def file_opener() -> "Callable[[], int]":
    """Return a function that opens an empty, inheritable file on the lowest free descriptor."""
    create = descriptor_call("memfd_create", b"judge", 0)
    return partial(create, b"judge", 0) if create else _unlinked_file


def set_aside(descriptor: int) -> int:
    """Move a descriptor above the low numbers that a child is given, and return its new number."""
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, _FIRST_PRIVATE)
    os.close(descriptor)
    return moved


def copy(source: int, offset: int, size: int, target: int) -> None:
    """Append part of a file to `target`."""
    while size:
        try:
            copied = os.sendfile(target, source, offset, size)
        except OSError:  # Outside Linux, sendfile writes only to sockets.
            copied = os.write(target, os.pread(source, min(size, _CHUNK), offset))
        if not copied:
            raise OSError("a file shrank while it was being copied")
        offset += copied
        size -= copied


def read_exactly(descriptor: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(descriptor, size - len(data))):
            raise EOFError
        data += more
    return data
