"""Turn the paths that a program may read and write into Landlock rules."""

import os
import struct
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from judge.sandbox.program import Program

Ruleset: TypeAlias = tuple[bytes, list[tuple[str, int]]]
"""The kernel's `landlock_ruleset_attr`, and the access granted below each path."""

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_FOR_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _READ_FILE | _READ_DIR
_WRITE = (
    _READ | _WRITE_FILE | _TRUNCATE | _MAKE_DIR | _MAKE_FILE | _REMOVE_DIR | _REMOVE_FILE | _REFER
)
# ABI version -> the number of file access rights that it has.
_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}
_ALL_TCP = _ALL_SCOPES = 0b11
_READABLE_DEVICES = ("/dev/zero", "/dev/random", "/dev/urandom")


def ruleset(
    program: Program, denied_paths: frozenset[Path], abi: int, also: tuple[str, ...] = ()
) -> Ruleset:
    """Build rules that grant the program's paths, and `also` for reading, except `denied_paths`."""
    known = (1 << _RIGHTS[min(abi, 5)]) - 1
    read = _READ if program.resident else _READ | _EXECUTE
    grants = [(path, read) for path in (*program.readable, *_READABLE_DEVICES, *also)]
    grants += [(path, _WRITE) for path in (*program.writable, os.devnull)]
    # A compiler's folders are the user's, and may have changed since it last ran.
    parts = _parts if program.spawns else _cached_parts
    rules = [
        (part, access & known if is_folder else access & known & _FOR_FILES)
        for path, access in grants
        for part, is_folder in parts(path, denied_paths)
    ]
    if program.resident:
        # Python lists a folder to import from it, even one that a denied path has split.
        rules += [(path, _READ_DIR) for path in program.resident.import_path if os.path.isdir(path)]
    handled = struct.pack("QQQ", known, _ALL_TCP if abi >= 4 else 0, _ALL_SCOPES if abi >= 6 else 0)
    return handled, rules


def _parts(path: str, denied_paths: frozenset[Path]) -> list[tuple[str, bool]]:
    return [(str(part), part.is_dir()) for part in _without(Path(path).resolve(), denied_paths)]


_cached_parts = lru_cache(maxsize=256)(_parts)


def _without(path: Path, denied_paths: frozenset[Path]) -> Iterator[Path]:
    """Yield the largest subtrees of `path` with no denied path in them, as Landlock cannot deny."""
    if path in denied_paths:
        return
    if not any(denied.is_relative_to(path) for denied in denied_paths):
        yield path
        return
    try:
        entries = sorted(path.iterdir())
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return
    for entry in entries:
        if not entry.is_symlink():
            yield from _without(entry, denied_paths)
