"""List the files of a workspace, and note where its symbolic links lead."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.model.diagnostic import InputError
from judge.model.text import natural_key

CONTENT_FOLDERS = ("problems", "testcases", "solutions")
MAX_FOLDER_DEPTH = 32
MAX_FOLDER_LINKS = 1000
"""The most folder links that one walk follows. Even without a loop, links can multiply paths."""

_IGNORED_NAMES = frozenset({"__pycache__", "__macosx", "thumbs.db", "desktop.ini"})
_IGNORED_ENDS = (".md", "~", ".bak", ".orig", ".swp", ".swo")
YAML_SUFFIXES = (".yaml", ".yml")
PAIR_SUFFIXES = (".in", ".ans", ".out")


@dataclass(frozen=True, slots=True)
class Entry:
    """A file or a folder of the workspace."""

    path: str
    """The path relative to the workspace, with forward slashes."""
    real: str
    """The absolute path, with every link resolved."""
    is_folder: bool = False
    is_link: bool = False
    error: str = ""
    """Why the file or folder cannot be used, or empty if it can."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def below(self, folder: "Entry") -> str:
        return self.path[len(folder.path) + 1 :]

    def usable_path(self) -> str:
        """Return the real path, or raise InputError if the entry has an error."""
        if self.error:
            raise InputError(self.error)
        return self.real

    def blocked(self, error: str) -> "Entry":
        return Entry(self.path, self.real, self.is_folder, self.is_link, error)


class Tree:
    """Lists and walks a workspace's folders, and records where links lead out of it."""

    def __init__(self, root: Path) -> None:
        self.root = os.path.realpath(root)
        self.outside: set[Path] = set()
        """The folders outside the workspace to which the links seen so far lead."""
        self.left_out: set[str] = set()
        """The workspace-relative paths that `walk` skips."""

    def top(self, name: str) -> Entry:
        """Return the entry for a top-level folder, such as `problems`, which need not exist."""
        path = os.path.join(self.root, name)
        if os.path.islink(path):
            return self._noted(_follow(name, path))
        return Entry(name, path, is_folder=True)

    def file(self, path: str) -> str | None:
        """Return the real path of a regular file of the workspace, even one that is ignored."""
        if not os.path.isfile(place := os.path.join(self.root, path)):
            return None
        return self._noted(Entry(path, os.path.realpath(place), is_link=True)).real

    def children(self, folder: Entry) -> list[Entry]:
        """List a folder in natural order. If that fails, return the folder itself with an error."""
        return [self._noted(entry) for entry in _list(folder)]

    def walk(
        self, folder: Entry, why_refused: Callable[[Entry], str] = lambda link: ""
    ) -> Iterator[Entry]:
        """Yield each file at any depth, and each folder that is not entered, with its `error` set.

        `why_refused` returns a reason not to follow a link, or an empty string to follow it.
        """
        pending = [(entry, [folder.real]) for entry in reversed(_list(folder))]
        links = 0
        while pending:
            entry, above = pending.pop()
            if entry.path in self.left_out:
                continue
            if entry.is_link and not entry.error:
                entry = entry.blocked(why_refused(entry))
            if entry.error or not entry.is_folder:
                yield self._noted(entry)
            elif entry.is_link and any(is_within(top, entry.real) for top in (self.root, *above)):
                yield entry.blocked("it is a link to a folder that holds it")
            elif len(above) > MAX_FOLDER_DEPTH:
                yield entry.blocked(f"folders nest more than {MAX_FOLDER_DEPTH} deep")
            elif entry.is_link and (links := links + 1) > MAX_FOLDER_LINKS:
                yield entry.blocked(f"more than {MAX_FOLDER_LINKS:,} links lead to folders")
            else:
                inside = [*above, entry.real]
                pending += [(child, inside) for child in reversed(_list(self._noted(entry)))]

    def _noted(self, entry: Entry) -> Entry:
        if entry.is_link and not entry.error and not is_within(entry.real, self.root):
            self.outside.add(Path(entry.real if entry.is_folder else os.path.dirname(entry.real)))
        return entry


def _list(folder: Entry) -> list[Entry]:
    if folder.error:
        return [folder]
    try:
        with os.scandir(folder.real) as items:
            entries = [_entry(folder, item) for item in items if not is_ignored(item.name)]
    except FileNotFoundError:
        return []
    except OSError as error:
        return [folder.blocked(f"the folder cannot be read: {error.strerror}")]
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def _entry(folder: Entry, item: "os.DirEntry[str]") -> Entry:
    path = f"{folder.path}/{item.name}"
    if not item.name.isascii() and re.search("[\ud800-\udfff]", item.name):
        encoding = sys.getfilesystemencoding().upper()
        return Entry(path, item.path, error=f"its name is not {encoding}")
    if item.is_symlink():
        return _follow(path, item.path)
    if item.is_file() or item.is_dir():
        return Entry(path, item.path, item.is_dir())
    return Entry(path, item.path, error="it is not a regular file")


def _follow(path: str, link: str) -> Entry:
    if not (is_folder := os.path.isdir(link)) and not os.path.isfile(link):
        end = "no regular file" if os.path.exists(link) else "nothing"
        return Entry(path, link, is_link=True, error=f"it is a link that leads to {end}")
    return Entry(path, os.path.realpath(link), is_folder, is_link=True)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def is_ignored(name: str) -> bool:
    """Whether a name is that of a hidden file, a cache, an editor's backup or a document."""
    name = name.lower()
    if name[0] == "." or name in _IGNORED_NAMES or name[0] == name[-1] == "#":
        return True
    return name.endswith(_IGNORED_ENDS)
