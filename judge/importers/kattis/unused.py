"""Warn of the files and YAML keys in a Kattis package that the conversion never read."""

from collections import defaultdict
from collections.abc import Iterator

from judge.importers.kattis.package import Package
from judge.importers.packages.unused import note_unused_files
from judge.model.text import count
from judge.workspace.yaml.nodes import Node

_FILES_HELP = "Cases are read only from .in and .ans files in data/sample and data/secret."
KEYS_HELP = "These keys have no effect on the imported problem."


def note_unused(package: Package) -> None:
    """Add warnings for the package's unread files and keys. Call it after all other reading."""
    note_unused_files(package, _FILES_HELP)
    files: dict[tuple[str, ...], list[tuple[str, int]]] = defaultdict(list)
    for path, nodes in package.settings.items():
        if keys := dict(_unused_keys(package, nodes, "")):
            files[tuple(keys)].append((path, min(keys.values())))
    for names, ((path, line), *others) in files.items():
        more = f", here and in {count(len(others), 'other file')}" if others else ""
        package.note(path, f"ignored{more}: {', '.join(names)}", KEYS_HELP, line)


def _unused_keys(
    package: Package, nodes: dict[str, Node], prefix: str
) -> Iterator[tuple[str, int]]:
    """Yield each unread key with its line. A nested key is named as `section.key`."""
    for key, node in nodes.items():
        if node in package.opened:
            yield from _unused_keys(package, node.value, f"{prefix}{key}.")
        elif not (node in package.heeded or node.is_null):
            yield prefix + key, node.key.line
