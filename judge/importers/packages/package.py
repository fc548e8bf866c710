"""Read a problem package's files, never following a link out of the package."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from judge.files.reading import MAX_SOURCE_BYTES, read_file
from judge.files.text import decode_leniently
from judge.importers.archive import MAX_FILES, allowance
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.limits import MB
from judge.model.verdict import Expectation
from judge.workspace.discovery.tree import Entry, Tree, is_within

_LEADS_OUT = "it is a link that leads out of the package"
_LFS_POINTER = b"version https://git-lfs"


class UnsupportedError(InputError):
    """The package may be valid, but needs a feature that this judge does not have."""


class Package:
    """Reads one package's files, and tracks what was used and the warnings to show.

    Paths are relative to the package, with forward slashes.
    """

    def __init__(self, folder: Path, label: str, name: str) -> None:
        self._tree = Tree(folder)
        self._label = label
        self.root = Path(self._tree.root)
        self.id = identifier(name)
        self._notes: dict[Diagnostic, None] = {}
        self.used: set[str] = set()
        """The files and whole folders that were read, or that a note says were left out."""

    @property
    def notes(self) -> tuple[Diagnostic, ...]:
        return tuple(self._notes)

    @property
    def verdict_folders(self) -> tuple[str, ...]:
        """The workspace's folders in which an import may put the package's solutions."""
        return tuple(f"solutions/{self.id}/{verdict.name.lower()}" for verdict in Expectation)

    def place(self, path: str = "", line: int | None = None) -> Location:
        return Location(posixpath.normpath(posixpath.join(self._label, path)), line)

    def note(self, path: str, message: str, help: str = "", line: int | None = None) -> None:
        self.used.add(path)
        self._notes[Diagnostic(message, self.place(path, line), help)] = None

    def note_loss(self, what: str, error: InputError, help: str = "") -> None:
        """Record as a warning an error that loses only one part of the problem."""
        cause = error.diagnostic
        self._notes[Diagnostic(f"{what}: {cause.message}", cause.location, help)] = None

    @contextmanager
    def reading(self, path: str) -> Iterator[None]:
        """Attach `path` as the location of any InputError raised in the block."""
        try:
            yield
        except InputError as error:
            raise error.at(self.place(path).path) from None

    def entry(self, path: str) -> Entry | None:
        """Return the file or folder at `path`, or None. Raise if a link leaves the package."""
        if not os.path.lexists(self.root / path):
            return None
        real = os.path.realpath(self.root / path)
        if not is_within(real, str(self.root)):
            raise InputError(_LEADS_OUT, self.place(path))
        return Entry(path, real, os.path.isdir(real))

    def children(self, path: str) -> list[Entry]:
        folder = self.entry(path)
        entries = self._tree.children(folder) if folder and folder.is_folder else []
        return [item.blocked(self._why_refused(item)) if item.is_link else item for item in entries]

    def tops(self) -> list[Entry]:
        """List the files and folders at the top level of the package."""
        entries = self._tree.children(Entry("", str(self.root), is_folder=True))
        return [replace(entry, path=entry.name) for entry in entries]

    def walk(self, top: Entry) -> list[Entry]:
        """List the files below `top` at any depth. An unusable entry has its `error` set."""
        if top.error or not top.is_folder:
            return [top]
        entries = list(islice(self._tree.walk(top, self._why_refused), MAX_FILES + 1))
        if len(entries) > MAX_FILES:
            raise InputError(f"it holds more than {MAX_FILES:,} files", self.place(top.path))
        return entries

    def text(self, path: str) -> str:
        """Return a small file's text, or "" if there is no such file."""
        if (entry := self.entry(path)) is None:
            return ""
        self.used.add(path)
        with self.reading(path):
            return decode_leniently(read_file(entry.real, MAX_SOURCE_BYTES)).replace("\r\n", "\n")

    def data_file(self, entry: Entry) -> Path:
        """Return where a case's input or answer is. Raise InputError if it is not the data."""
        if entry.error:
            raise InputError(entry.error, self.place(entry.path))
        if not os.path.isfile(entry.real):  # `open` on a named pipe would wait for a writer.
            raise InputError("it is not a regular file", self.place(entry.path))
        self.used.add(entry.path)
        with open(entry.real, "rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                message = "it is a Git LFS pointer, and not the data"
                raise InputError(message, self.place(entry.path), "Run `git lfs pull`.")
        return Path(entry.real)

    def require_bounded(self, paths: Collection[Path], folder: str) -> None:
        """Raise InputError if copying files, some of them many times, would take too much room."""
        sizes = {path: path.stat().st_size for path in paths}
        total, distinct = sum(map(sizes.__getitem__, paths)), sum(sizes.values())
        if total > max(distinct, allowance(distinct)):
            message = f"its links would turn {distinct // MB:,}MB of data into {total // MB:,}MB"
            raise InputError(message, self.place(folder))

    def _why_refused(self, link: Entry) -> str:
        return link.error or ("" if is_within(link.real, str(self.root)) else _LEADS_OUT)


def identifier(name: str, default: str = "problem") -> str:
    """Make an id with no dot or leading underscore, so it can never name a hooks file."""
    words = re.findall(r"[^\W_]+(?:[-_][^\W_]+)*", unicodedata.normalize("NFC", name))
    return "_".join(words) or default
