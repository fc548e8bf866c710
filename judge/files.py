"""Decode a file however it was saved, and write one whole or not at all."""

import codecs
import os
import re
import shutil
import stat
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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
_LONGEST_NAME = 200
_LEFTOVER = re.compile(r"\.(.+)\.judge-(draft|old)", re.DOTALL)
# Room for a gradebook's first line, which names every problem.
_SIGNATURE_BYTES = MB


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


def write_whole(files: Mapping[Path, bytes | Iterator[bytes] | Path]) -> None:
    """Write all of the files, with their folders, or raise OSError and change nothing.

    A `Path` as the content is copied. A file that is replaced keeps its permissions.
    """
    backups = []
    with ExitStack() as undo:
        for path, content in files.items():
            _write_draft(path, content, undo)
        for left, path in zip(range(len(files), 0, -1), files, strict=True):
            # No step follows the last, so that file is replaced in one step, and is never absent.
            if left > 1 and os.path.lexists(path):
                backups.append(path.replace(draft_path(path, "old")))
                undo.callback(backups[-1].replace, path)
            draft_path(path).replace(path)
            undo.callback(path.unlink)
        undo.pop_all()
    for backup in backups:
        backup.unlink()


def draft_path(path: Path, role: str = "draft") -> Path:
    """Where a file is written first. The name is fixed, so the next write clears a killed one's."""
    name = os.fsencode(path.name)
    stem = path.name if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
    return path.with_name(f".{stem}.judge-{role}")


def clear_drafts(folder: Path) -> None:
    """Undo what a killed `write_whole` left below a folder, in which none may be under way."""
    for parent, _, names in os.walk(folder, topdown=False):
        leftovers = [found for found in map(_LEFTOVER.fullmatch, names) if found]
        for found in leftovers:
            path, original = Path(parent, found[0]), Path(parent, found[1])
            if found[2] == "old" and not os.path.lexists(original):
                path.rename(original)
            else:
                path.unlink()
        if leftovers:
            depth = len(Path(parent).relative_to(folder).parts)
            for each in (Path(parent), *Path(parent).parents)[:depth]:
                _remove_if_empty(each)


def _write_draft(path: Path, content: bytes | Iterator[bytes] | Path, undo: ExitStack) -> None:
    for folder in reversed([folder for folder in path.parents if not folder.exists()]):
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)
    draft = draft_path(path)
    draft.unlink(missing_ok=True)
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        if isinstance(content, Path):
            with content.open("rb") as original:
                shutil.copyfileobj(original, file, MB)
        else:
            file.writelines([content] if isinstance(content, bytes) else content)
    if path.exists():
        shutil.copymode(path, draft)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def writing_output(path: Path) -> Iterator[None]:
    """Turn a failure to write in the output folder into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror or error}",
            Location(str(path)),
            "check the folder's permissions and the disk's free space, or choose another --out",
        ) from error


def require_output_folder(path: Path) -> None:
    if os.path.lexists(path) and not path.is_dir():
        raise InputError("is not a folder", Location(str(path)), "choose another --out")


def is_judges_own(path: Path, signature: bytes) -> bool:
    """Go by a pattern for the file's start, which stays true when a folder is copied."""
    if path.is_symlink() or not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return re.match(signature, file.read(_SIGNATURE_BYTES)) is not None
    return False


def require_replaceable(path: Path, signature: bytes) -> None:
    if os.path.lexists(path) and not is_judges_own(path, signature):
        message = "the judge did not write this file, and will not replace it"
        raise InputError(message, Location(str(path)), "move it away, or choose another --out")
