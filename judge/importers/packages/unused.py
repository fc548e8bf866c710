"""Warn of the files in a package that the conversion never read."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from judge.importers.packages.package import Package
from judge.model.text import count, shorten

_NAMED = 3
"""The most unused files that are named per folder. Beyond that, they are counted by suffix."""


def note_unused_files(package: Package, help: str) -> None:
    """Add a warning that names the unread files. Call it after all other reading."""
    if parts := list(_unused_parts(package)):
        package.note("", f"not imported: {shorten('; '.join(parts), 500)}", help)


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


def _summarised(folder: str, paths: Sequence[str]) -> Sequence[str]:
    if len(paths) <= _NAMED:
        return paths
    suffixes = Counter(posixpath.splitext(path)[1] or "other" for path in paths)
    kinds = ", ".join(f"{number:,} {suffix}" for suffix, number in suffixes.most_common())
    return [f"{count(len(paths), 'file')} in {folder}/ ({kinds})"]
