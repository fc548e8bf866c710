"""Read a file, however it was saved and whatever it turns out to be."""

import codecs
import os
import stat
import sys
from pathlib import Path

from judge.model.limits import MB, format_bytes
from judge.model.source import SourceFile
from judge.workspace.faults import Fault

MAX_YAML_BYTES = 64 * MB
MAX_SOURCE_BYTES = 4 * MB

# The mark of UTF-32-LE begins with that of UTF-16-LE, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_yaml_text(path: str) -> str:
    data = to_utf8(_read_bytes(path, MAX_YAML_BYTES))
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise Fault(
            "the file is neither UTF-8 nor UTF-16, so its characters are uncertain",
            data.count(b"\n", 0, error.start) + 1,
            "save it as UTF-8",
        ) from None


def read_source(path: str, name: str) -> SourceFile:
    return SourceFile(name, to_utf8(_read_bytes(path, MAX_SOURCE_BYTES)))


def read_stream(path: Path) -> bytes:
    """Read the whole of an `.in` or `.ans` file."""
    return to_utf8(_read_bytes(str(path), sys.maxsize))


def to_utf8(data: bytes) -> bytes:
    """Turn UTF-16 and UTF-32 into UTF-8, and drop a byte order mark. Leave other bytes alone."""
    if encoding := _wide_encoding(data):
        try:
            data = data.decode(encoding).encode()
        except UnicodeDecodeError:
            raise Fault(
                f"the file begins as {encoding.upper()} and does not go on so",
                help="save it as UTF-8",
            ) from None
    while data.startswith(codecs.BOM_UTF8):
        data = data[len(codecs.BOM_UTF8) :]
    return data


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, the zero halves of the first two characters give UTF-16 away.
    zeros = tuple(byte == 0 for byte in data[:4])
    if zeros == (False, True, False, True):
        return "utf-16-le"
    return "utf-16-be" if zeros == (True, False, True, False) else None


def _read_bytes(path: str, limit: int) -> bytes:
    try:
        # Looked at before it is opened, because opening a pipe waits for a writer.
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise Fault("it is not a regular file")
        if status.st_size > limit:
            raise Fault(f"the file is larger than the limit of {format_bytes(limit)}")
        with open(path, "rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise Fault(f"the file cannot be read: {error.strerror}") from None
