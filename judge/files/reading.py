"""Read a file, and decode its text however it was saved."""

import codecs
import os
import re
import stat
import sys
from pathlib import Path

from judge.model.diagnostic import InputError, Location
from judge.model.limits import MB, format_bytes
from judge.model.source import SourceFile

MAX_YAML_BYTES = 64 * MB
MAX_SOURCE_BYTES = 4 * MB

# The mark of UTF-32-LE begins with that of UTF-16-LE, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]+")
_CHUNK = 2**16


def read_yaml_text(path: str) -> str:
    return utf8_text(_read_bytes(path, MAX_YAML_BYTES))


def utf8_text(data: bytes) -> str:
    data = to_utf8(data)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise InputError(
            "the file is neither UTF-8 nor UTF-16, so its characters are uncertain",
            data.count(b"\n", 0, error.start) + 1,
            "save it as UTF-8",
        ) from None


def decode_pasted(data: bytes) -> str:
    """Read what is not UTF-8 as Windows-1252, byte by byte, since pasting mixes the two."""
    return _NOT_UTF8.sub(_as_windows_1252, to_utf8(data).decode(errors="surrogateescape"))


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def read_source(path: str, name: str) -> SourceFile:
    return SourceFile(name, to_utf8(_read_bytes(path, MAX_SOURCE_BYTES)))


def source_of_text(name: str, code: str) -> SourceFile:
    """A lone surrogate becomes bytes that are not UTF-8, for the compiler to refuse."""
    if not isinstance(code, str):
        raise TypeError(f"code must be a str, not {type(code).__name__}")
    return SourceFile(name, code.lstrip("\ufeff").encode(errors="surrogatepass"))


def read_data_file(path: str, name: str) -> SourceFile:
    """Read a program's file byte for byte, as it need not be text."""
    return SourceFile(name, _read_bytes(path, MAX_SOURCE_BYTES))


def case_data(text: str | bytes | Path) -> bytes | Path:
    """Return a case's text as every program reads it: a file's in UTF-8, with LF for line ends.

    A file that is already so is not loaded, and its path is returned.
    """
    if not isinstance(text, Path):
        return text.encode(errors="backslashreplace") if isinstance(text, str) else text
    try:
        if not _needs_converting(text):
            return text
        return to_utf8(_read_bytes(str(text), sys.maxsize)).replace(b"\r\n", b"\n")
    except OSError as error:
        raise InputError(
            f"the file cannot be read: {error.strerror}", Location(str(text))
        ) from None
    except InputError as error:
        raise error.at(str(text)) from None


def case_bytes(text: str | bytes | Path, limit: int = -1) -> bytes:
    """Return all of `case_data`, or at least its first `limit` bytes."""
    if isinstance(data := case_data(text), bytes):
        return data
    with data.open("rb") as file:
        return file.read(limit)


def case_text(text: str | bytes | Path) -> str:
    return text if isinstance(text, str) else case_bytes(text).decode(errors="replace")


def require_case_text(path: str) -> None:
    """Raise InputError unless `case_data` can read the file. Any bytes will do as UTF-8."""
    try:
        with open(path, "rb", buffering=0) as file:
            is_wide = _wide_encoding(file.read(4))
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None
    if is_wide:
        to_utf8(_read_bytes(path, sys.maxsize))


def _needs_converting(path: Path) -> bool:
    with path.open("rb") as file:
        chunk = file.read(_CHUNK)
        if _wide_encoding(chunk) or chunk.startswith(codecs.BOM_UTF8):
            return True
        # A search for one byte is many times quicker, and nearly always settles it.
        while not (b"\r" in chunk and b"\r\n" in chunk + file.peek(1)[:1]):
            if not (chunk := file.read(_CHUNK)):
                return False
    return True


def to_utf8(data: bytes) -> bytes:
    """Turn UTF-16 and UTF-32 into UTF-8, and drop a byte order mark. Leave other bytes alone."""
    if encoding := _wide_encoding(data):
        try:
            data = data.decode(encoding).encode()
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            is_cut = error.reason in ("truncated data", "unexpected end of data")
            what = "ends in the middle of a character" if is_cut else "does not go on so"
            message = f"the file begins as {encoding.upper()} and {what}"
            raise InputError(message, line, "save it as UTF-8") from None
    while data.startswith(codecs.BOM_UTF8):
        data = data[len(codecs.BOM_UTF8) :]
    return data


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, the zero halves of the first two characters give UTF-16 away.
    zeros = tuple(byte == 0 for byte in data[:4])
    if zeros in ((False, True, False, True), (False, True)):
        return "utf-16-le"
    return "utf-16-be" if zeros in ((True, False, True, False), (True, False)) else None


def _read_bytes(path: str, limit: int) -> bytes:
    try:
        # Looked at before it is opened, because opening a pipe waits for a writer.
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError("it is not a regular file")
        if status.st_size > limit:
            raise InputError(f"the file is larger than the limit of {format_bytes(limit)}")
        with open(path, "rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None
