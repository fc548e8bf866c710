"""Read and write a spec's `entry`, which says which folders are solutions."""

import posixpath
from collections.abc import Mapping
from typing import TypeAlias

from judge.model.diagnostic import InputError, quoted
from judge.workspace.spec.mentions import Mention, read_mentions
from judge.workspace.yaml.emit import section, word
from judge.workspace.yaml.nodes import Node

EntryFiles: TypeAlias = Mapping[str, tuple[Mention, ...]]
"""A glob over folders' names -> the files, best first, of which one makes a folder a solution."""

ANY_FOLDER = "*"


def read_entry(node: Node) -> EntryFiles:
    by_glob = node.value if type(node.value) is dict else {ANY_FOLDER: node}
    return {glob.rstrip("/"): _read_files(child) for glob, child in by_glob.items()}


def entry_lines(main_files: Mapping[str, str]) -> list[str]:
    """Write the main file of each of some folders."""
    return section("entry", [f"{word(it)}: {word(file)}" for it, file in main_files.items()])


def _read_files(node: Node) -> tuple[Mention, ...]:
    files = read_mentions(node, "entry", "a file's name")
    for file in files:
        if posixpath.normpath(file.name) != file.name or file.name.startswith(("/", ".")):
            message = f"{quoted(file.name)}, under entry, is not a path inside a folder"
            raise InputError(message, file.line, "write it like main.py or src/main.rs")
        if "*" in file.name:
            message = f"{quoted(file.name)}, under entry, is a glob"
            raise InputError(message, file.line, "list the names that a main file may have")
    return files
