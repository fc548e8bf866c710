"""Warn of the files and YAML keys in a Kattis package that the conversion never read."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from judge.importers.kattis.package import Package
from judge.model.text import count, shorten
from judge.workspace.yaml.nodes import Node

_FILES_HELP = "Cases are read only from .in and .ans files in data/sample and data/secret."
KEYS_HELP = "These keys have no effect on the imported problem."
_NAMED = 3
"""The most unused files that are named per folder. Beyond that, they are counted by suffix."""


def note_unused(package: Package) -> None:
    """Add warnings for the package's unread files and keys. Call it after all other reading."""
    if parts := list(_unused_parts(package)):
        package.note("", f"not imported: {shorten('; '.join(parts), 500)}", _FILES_HELP)
    files: dict[tuple[str, ...], list[tuple[str, int]]] = defaultdict(list)
    for path, nodes in package.settings.items():
        if keys := dict(_unused_keys(package, nodes, "")):
            files[tuple(keys)].append((path, min(keys.values())))
    for names, ((path, line), *others) in files.items():
        more = f", here and in {count(len(others), 'other file')}" if others else ""
        package.note(path, f"ignored{more}: {shorten(', '.join(names), 300)}", KEYS_HELP, line)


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


def _unused_keys(
    package: Package, nodes: dict[str, Node], prefix: str
) -> Iterator[tuple[str, int]]:
    """Yield each unread key with its line. A nested key is named as `section.key`."""
    for key, node in nodes.items():
        if node in package.opened:
            yield from _unused_keys(package, node.value, f"{prefix}{key}.")
        elif not (node in package.heeded or node.is_null):
            yield prefix + key, node.key.line
