"""Decode the bytes of a user's file. All text is decoded here, and libraries detect encodings."""

import codecs
import json
import re
from contextlib import suppress

from judge.files.forks import NO_FORK
from judge.model.diagnostic import InputError

_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_ADVICE = "save it as UTF-8"
# Python heeds a coding line if it is the first line, or the second after a comment or a blank.
_CODING_LINE = re.compile(
    rb"\A((?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*)([-\w.]+)"
)


def is_utf8(start: bytes) -> bool:
    """Whether a file's first bytes indicate plain UTF-8: no byte order mark, UTF-16 or UTF-32."""
    return json.detect_encoding(start) == "utf-8"


def guessed_encoding(start: bytes) -> str:
    """Name the UTF-16 or UTF-32 that a file is taken for by its zero bytes alone, or return ""."""
    encoding = json.detect_encoding(start)  # It names a byte order only if no mark gives one.
    return encoding.upper() if encoding.endswith(("-le", "-be")) else ""


def declaring_utf8(code: bytes) -> bytes:
    """Correct the coding line, if there is one, of Python code that has been encoded as UTF-8."""
    return _CODING_LINE.sub(rb"\1utf-8", code)


def python_as_utf8(code: bytes) -> bytes:
    """Convert Python code to UTF-8: by its coding line if that fits it, and else leniently."""
    if declared := _CODING_LINE.match(code):
        with suppress(LookupError, UnicodeError):
            return declaring_utf8(code.decode(declared[2].decode()).encode())
    return declaring_utf8(decode_leniently(code).encode())


def decode(data: bytes, errors: str = "strict") -> str:
    """Decode UTF-8, UTF-16 or UTF-32 without its byte order mark, or raise InputError."""
    try:
        return data.decode(json.detect_encoding(data), errors).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise _undecodable(error) from None


def to_utf8(data: bytes) -> bytes:
    """Return the bytes that a program is given for a text file: UTF-8, with no byte order mark.

    Stray bytes in a file of UTF-8 are passed on, for the program to make sense of.
    """
    if is_utf8(data):
        return data
    errors = "surrogateescape" if data.startswith(codecs.BOM_UTF8) else "strict"
    return decode(data, errors).encode(errors=errors)


def decode_leniently(data: bytes) -> str:
    """Decode Unicode text, with any Windows-1252 in it, as older spreadsheets and editors write.

    Each stretch that is not ASCII is decoded by itself, because pasting can mix the two.
    """
    return _NOT_ASCII.sub(_as_utf8, to_utf8(data)).decode()


def _as_utf8(stretch: re.Match[bytes]) -> bytes:
    with NO_FORK:
        from bs4 import UnicodeDammit  # Slow to import, and most runs never need it.

    return (UnicodeDammit(stretch[0], ["utf-8", "cp1252", "latin-1"]).unicode_markup or "").encode()


def _undecodable(error: UnicodeDecodeError) -> InputError:
    line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
    if error.encoding == "utf-8":
        message = "the file is neither UTF-8 nor UTF-16, so its characters are uncertain"
        return InputError(message, line, _ADVICE)
    is_cut = error.reason in ("truncated data", "unexpected end of data")
    what = "ends in the middle of a character" if is_cut else "does not go on so"
    return InputError(f"the file begins as {error.encoding[:6].upper()} and {what}", line, _ADVICE)
