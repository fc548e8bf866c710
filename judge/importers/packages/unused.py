"""Warn of the files in a package that the conversion never read."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from judge.importers.packages.package import Package

_MOST_NAMED = 20
"""The number of unread files, of one suffix in one top folder, above which they are counted."""


def note_unused_files(package: Package, help: str) -> None:
    """Add a warning that names the unread files. Call it after all other reading."""
    if parts := list(_unused_parts(package)):
        package.note("", f"not imported: {'; '.join(parts)}", help)


def _unused_parts(package: Package) -> Iterator[str]:
    touched = {path.partition("/")[0] for path in package.used}
    for top in package.tops():
        if top.name not in touched:
            yield f"{top.name}/" if top.is_folder else top.name
        elif top.is_folder:
            paths = [file.path for file in package.walk(top) if not _is_used(package, file.path)]
            yield from _summarised(top.name, paths)


def _is_used(package: Package, path: str) -> bool:
    while path and path not in package.used:
        path = posixpath.dirname(path)
    return bool(path)


def _summarised(folder: str, paths: Sequence[str]) -> Iterator[str]:
    suffixes = {path: posixpath.splitext(path)[1] for path in sorted(paths)}
    numbers = Counter(suffixes.values())
    yield from (path for path, suffix in suffixes.items() if numbers[suffix] <= _MOST_NAMED)
    for suffix, number in numbers.items():
        if number > _MOST_NAMED:
            ending = f"that end in {suffix}" if suffix else "with no suffix"
            yield f"{number:,} files in {folder}/ {ending}"
