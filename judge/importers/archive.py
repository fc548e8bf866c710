"""Safely unpack an untrusted zip file."""

import os
import shutil
import stat
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from judge.model.diagnostic import InputError, Location, quoted
from judge.model.limits import MB
from judge.workspace.discovery.tree import MAX_FOLDER_DEPTH

MAX_FILES = 200_000
_LONGEST_LINK = 4096
_ENCRYPTED, _NAMED_IN_UTF8 = 1, 0x800
_BY_HAND = "If you trust it, unpack it yourself and import the folder."


def allowance(size: int) -> int:
    """Return the most bytes that an input of `size` bytes may expand to when it is imported."""
    return min(max(512 * MB, 100 * size), 64 * 1024 * MB)


@dataclass(slots=True)
class Room:
    """The bytes and files that may still be unpacked. Nested zips share one such budget."""

    size: int
    files: int = MAX_FILES


def unpack(path: Path, folder: Path, origin: Location, room: Room | None = None) -> None:
    """Unpack a zip into an empty folder, writing nothing outside it and following no link."""
    try:
        if not path.is_file():
            raise InputError("it is neither a folder nor a zip file", origin)
        with ZipFile(path) as archive:
            entries = archive.infolist()
            packed, free = path.stat().st_size, shutil.disk_usage(folder).free
            why_refused = next(filter(None, map(_why_refused, entries)), "") or _take_room(
                entries, packed, free, room or Room(allowance(packed))
            )
            if why_refused:
                raise InputError(f"not imported: {why_refused}", origin, _BY_HAND)
            for entry in sorted(entries, key=_is_link):
                _extract(archive, entry, folder, origin)
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InputError(f"it is not a folder or a sound zip file: {error}", origin) from None
    except OSError as error:
        raise InputError(f"it cannot be unpacked: {error.strerror or error}", origin) from None


def _take_room(entries: list[ZipInfo], packed: int, free: int, room: Room) -> str:
    """Deduct the entries from the budget `room` and return "", or return why they do not fit."""
    # `zipfile` stops reading an entry at its `file_size`, so a zip cannot understate it.
    size = sum(entry.file_size for entry in entries)
    paths: set[tuple[str, ...]] = set()
    for parts in map(_parts, entries):
        paths.update(tuple(parts[:end]) for end in range(1, min(len(parts), MAX_FOLDER_DEPTH) + 1))
        if len(paths) > room.files:
            return f"it holds more than {room.files:,} files and folders"
    if size > min(allowance(packed), room.size):
        return f"its {packed / MB:,.1f}MB would unpack to {size // MB:,}MB"
    if 2 * size > free:
        return f"it needs {2 * size // MB:,}MB of temporary space, and {free // MB:,}MB are free"
    room.size, room.files = room.size - size, room.files - len(paths)
    return ""


def _why_refused(entry: ZipInfo) -> str:
    name, parts = f"the entry {quoted(entry.filename)}", _parts(entry)
    if ".." in parts or entry.filename.startswith(("/", "\\")) or entry.filename[1:2] == ":":
        return f"{name} leads out of the package"
    if len(parts) > MAX_FOLDER_DEPTH:
        return f"{name} is more than {MAX_FOLDER_DEPTH} folders deep"
    if entry.flag_bits & _ENCRYPTED:
        return f"{name} needs a password"
    # For bzip2 and LZMA, `zipfile` decompresses a whole block at once, with no size limit.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return f"{name} is compressed by a method other than deflate"
    return ""


def _extract(archive: ZipFile, entry: ZipInfo, folder: Path, origin: Location) -> None:
    parts = _parts(entry)
    if not parts or entry.filename.endswith(("/", "\\")):
        return
    target = folder.joinpath(*parts)
    above = target.parents[: len(parts) - 1]
    if any(path.is_symlink() or path.is_file() for path in above) or os.path.lexists(target):
        clash = f"not imported: the entry {quoted(entry.filename)} clashes with another"
        raise InputError(clash, origin, _BY_HAND)
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as source:
        if _is_link(entry):
            target.symlink_to(os.fsdecode(source.read(_LONGEST_LINK)))
        else:
            with target.open("xb") as copy:
                shutil.copyfileobj(source, copy, MB)
            saved = time.mktime((*entry.date_time, 0, 0, -1))
            os.utime(target, (saved, saved))


def _parts(entry: ZipInfo) -> list[str]:
    """Split an entry's name into path components, at slashes or Windows backslashes."""
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def _is_link(entry: ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)
