"""Read a path that a request names, where `-` is standard input."""

import sys
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from judge.model.limits import MB, format_bytes
from judge.workspace.faults import Fault

STDIN = Path("-")


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_start(path: Path, limit: int) -> bytes:
    """Read a file, or as much of it as shows that it is over the limit."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            return take(file, limit)
    except OSError as error:
        raise Fault(f"the file cannot be read: {error.strerror}") from None


def take(file: IO[bytes] | BufferedIOBase, limit: int) -> bytes:
    """Like `read_start`, for an open file. One large `read` would reserve the whole limit."""
    data = bytearray()
    while len(data) <= limit and (chunk := file.read(MB)):
        data += chunk
    return bytes(data)


def within(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise Fault(f"the file is larger than the limit of {format_bytes(limit)}")
    return data
