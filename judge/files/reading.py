"""Read the files that users give the judge, within a limit on their size."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from judge.files.text import declaring_utf8, decode, guessed_encoding, is_utf8, to_utf8
from judge.model.diagnostic import InputError, Location
from judge.model.limits import MB, format_bytes
from judge.model.source import SourceFile

MAX_YAML_BYTES = 64 * MB
MAX_SOURCE_BYTES = 4 * MB
EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
"""The first bytes of a compiled program, on Linux and on macOS."""
STDIN = Path("-")
"""On a command line, the path that stands for standard input."""

_CHUNK = 2**16


def read_file(path: str | Path, limit: int = sys.maxsize) -> bytes:
    """Read a regular file of at most `limit` bytes, or raise InputError."""
    with _reading():
        # `open` on a named pipe would wait for a writer, so `stat` comes first.
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError("it is not a regular file")
        require_within(status.st_size, limit)
        with open(path, "rb") as file:
            return file.read(status.st_size)


def read_argument(path: Path, limit: int = sys.maxsize) -> bytes:
    """Read a file named on the command line, which may be a pipe or `STDIN`, within `limit`."""
    if path != STDIN and os.path.isfile(path):
        return read_file(path, limit)
    data = read_start(path, limit)
    require_within(len(data), limit)
    return data


def read_start(path: Path, limit: int) -> bytes:
    """Read all of a file or of `STDIN`, or enough to show that it is over `limit` bytes."""
    with _reading(), nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
        data = io.BytesIO()
        data.writelines(pieces_of(file, limit))
        return data.getvalue()


def pieces_of(file: IO[bytes] | io.BufferedIOBase, limit: int) -> Iterator[bytes]:
    """Yield a file's chunks until over `limit` bytes. `read(limit)` would allocate them all."""
    while limit >= 0 and (piece := file.read(MB)):
        limit -= len(piece)
        yield piece


def require_within(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"the file is larger than the limit of {format_bytes(limit)}")


def read_yaml_text(path: str) -> str:
    return decode(read_file(path, MAX_YAML_BYTES))


def read_source(path: str, name: str) -> SourceFile:
    """Read a file of a program's code, as UTF-8."""
    data = read_file(path, MAX_SOURCE_BYTES)
    return SourceFile(name, data) if is_utf8(data) else _converted(name, to_utf8(data))


def read_data_file(path: str, name: str) -> SourceFile:
    """Read one of a program's data files unchanged, since it need not be text."""
    return SourceFile(name, read_file(path, MAX_SOURCE_BYTES))


def source_of_text(name: str, code: str) -> SourceFile:
    """Wrap a string of code as a file. Raise InputError if it is larger than a file may be."""
    if not isinstance(code, str):
        raise TypeError(f"code must be a str, not {type(code).__name__}")
    # Lone surrogates are kept, for the compiler to reject.
    data = code.lstrip("\ufeff").encode(errors="surrogatepass")
    if len(data) > MAX_SOURCE_BYTES:
        message = f"the code is larger than the limit of {format_bytes(MAX_SOURCE_BYTES)}"
        raise InputError(message, Location(name))
    return _converted(name, data)


def _converted(name: str, code: bytes) -> SourceFile:
    """Wrap code that the judge encoded as UTF-8, whatever its own coding line said."""
    return SourceFile(name, declaring_utf8(code) if name.endswith(".py") else code)


def case_data(text: str | bytes | Path) -> bytes | Path:
    """Return a case's input or answer as programs get it. Files become UTF-8 with LF line ends.

    A file that needs no conversion is not loaded: its path is returned instead.
    """
    if not isinstance(text, Path):
        return text.encode(errors="backslashreplace") if isinstance(text, str) else text
    try:
        return to_utf8(read_file(text)).replace(b"\r\n", b"\n") if _needs_converting(text) else text
    except InputError as error:
        raise error.at(str(text)) from None


def case_bytes(text: str | bytes | Path, limit: int = -1) -> bytes:
    """Return a case's input or answer as bytes: all of it, or at least the first `limit` bytes."""
    if isinstance(data := case_data(text), bytes):
        return data
    with data.open("rb") as file:
        return file.read(limit)


def case_text(text: str | bytes | Path) -> str:
    """Return a case's input or answer as a string, for a hook or a report."""
    return text if isinstance(text, str) else case_bytes(text).decode(errors="replace")


def check_case_text(path: str) -> str:
    """Return a case file's `guessed_encoding`. Raise InputError unless it converts to UTF-8."""
    with _reading(), open(path, "rb", buffering=0) as file:
        if not is_utf8(start := file.read(4)):
            to_utf8(read_file(path))
    return guessed_encoding(start)


def _needs_converting(path: Path) -> bool:
    with _reading(), path.open("rb") as file:
        chunk = file.read(_CHUNK)
        if not is_utf8(chunk):
            return True
        # Searching for `\r` alone is many times faster, and nearly always finds nothing.
        while not (b"\r" in chunk and b"\r\n" in chunk + file.peek(1)[:1]):
            if not (chunk := file.read(_CHUNK)):
                return False
    return True


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None
