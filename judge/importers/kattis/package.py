"""Read a Kattis package's files and YAML settings, never following a link out of the package."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from judge.files.reading import MAX_SOURCE_BYTES, read_file, read_yaml_text
from judge.files.text import decode_leniently
from judge.importers.archive import MAX_FILES
from judge.model.diagnostic import (
    Diagnostic,
    Diagnostics,
    InputError,
    Location,
    did_you_mean,
    quoted,
)
from judge.model.types import DOUBLE
from judge.workspace.discovery.tree import Entry, Tree, is_within
from judge.workspace.yaml.fields import read_amount, read_mapping, read_text
from judge.workspace.yaml.nodes import Node, parse
from judge.workspace.yaml.values import read_value

_LEADS_OUT = "it is a link that leads out of the package"
_MENTION = re.compile(r"\{\{([\w.]+)\}\}")
_MAX_SCORE = 10**15
_T = TypeVar("_T")


class UnsupportedError(InputError):
    """The package may be valid, but needs a feature that this judge does not have."""


def is_package(folder: Path) -> bool:
    """Whether a folder is a problem package. One made for DOMjudge may lack `problem.yaml`."""
    signs = ("problem.yaml", "domjudge-problem.ini", "data/secret")
    return any(os.path.lexists(folder / sign) for sign in signs)


class Package:
    """Reads one package's files, and tracks what was used and the warnings to show.

    Paths are relative to the package, with forward slashes.
    """

    def __init__(self, folder: Path, label: str, name: str) -> None:
        self._tree = Tree(folder)
        self._label = label
        self.root = Path(self._tree.root)
        self.id = _identifier(name)
        self._notes: dict[Diagnostic, None] = {}
        self.used: set[str] = set()
        """The files and whole folders that were read, or that a note says were left out."""
        self.settings: dict[str, dict[str, Node]] = {}
        """The top-level mapping of each YAML file that was read, by the file's path."""
        self.heeded: set[Node] = set()
        """The YAML values that were read, or that a note mentions."""
        self.opened: set[Node] = set()
        """The YAML mappings that were read key by key, so that some keys may be unused."""

    @property
    def notes(self) -> tuple[Diagnostic, ...]:
        return tuple(self._notes)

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

    def _why_refused(self, link: Entry) -> str:
        return link.error or ("" if is_within(link.real, str(self.root)) else _LEADS_OUT)


def _identifier(name: str) -> str:
    """Make a problem id with no dot or leading underscore, so it can never name a hooks file."""
    words = re.findall(r"[^\W_]+(?:[-_][^\W_]+)*", unicodedata.normalize("NFC", name))
    return "_".join(words) or "problem"


def substitute(text: str, constants: Mapping[str, str]) -> str:
    """Replace each `{{name}}` in the text with its constant. Unknown names are left alone."""
    if sum(len(constants.get(name, "")) for name in _MENTION.findall(text)) > MAX_SOURCE_BYTES:
        raise InputError("its constants would make the file too large")
    return _MENTION.sub(lambda match: constants.get(match[1], match[0]), text)


@dataclass(frozen=True, slots=True)
class Settings:
    """A YAML mapping in a package, which tracks the keys read. A null value counts as absent."""

    package: Package
    path: str
    nodes: Mapping[str, Node]

    @classmethod
    def load(cls, package: Package, path: str, constants: Mapping[str, str] | None = None) -> Self:
        """Load a package's YAML file. A missing file gives empty settings."""
        if (entry := package.entry(path)) is None:
            return cls(package, path, {})
        package.used.add(path)
        with package.reading(path):
            diagnostics = Diagnostics()
            root = parse(substitute(read_yaml_text(entry.real), constants or {}), diagnostics)
            if diagnostics.errors:
                raise diagnostics.errors[0]
            package.settings[path] = read_mapping(root, "the file")
            return cls(package, path, package.settings[path])

    def __contains__(self, key: str) -> bool:
        return key in self.nodes and not self.nodes[key].is_null

    def place(self, key: str) -> Location:
        return self.package.place(self.path, self.nodes[key].key.line if key in self else None)

    def note(self, key: str, message: str, help: str = "") -> None:
        self.package.heeded.add(self.nodes[key])
        self.package.note(self.path, message, help, self.place(key).line)

    def note_unknown(self, known: Collection[str]) -> None:
        for key in self.nodes:
            if key not in known:
                help = did_you_mean(key, known)
                self.note(key, f"the unknown key {quoted(key)} is ignored", help)

    def is_section(self, key: str) -> bool:
        return key in self and type(self.nodes[key].value) is dict

    def section(self, key: str) -> "Settings":
        if self.is_section(key):
            self.package.opened.add(self.nodes[key])
        return Settings(self.package, self.path, self.read(key, read_mapping, {}))

    def text(self, key: str, default: str = "") -> str:
        return self.read(key, read_text, default)

    def score(self, key: str, default: float) -> float:
        return self.read(key, _read_score, default)

    def words(self, key: str) -> tuple[str, ...]:
        """Read a key's value as words: from a YAML list, or from space-separated text."""
        return self.read(key, _read_words, ())

    def read(self, key: str, reader: Callable[[Node, str], _T], default: _T) -> _T:
        if key not in self:
            return default
        self.package.heeded.add(self.nodes[key])
        with self.package.reading(self.path):
            return reader(self.nodes[key], key)


def _read_score(node: Node, key: str) -> float:
    if read_value(node, DOUBLE, key) < 0:
        raise UnsupportedError(f"{key} is negative, which is not supported", node.line)
    if (score := read_amount(node, key)) > _MAX_SCORE:
        raise InputError(f"{key} must be at most {_MAX_SCORE:,}", node.line)
    return score


def _read_words(node: Node, key: str) -> tuple[str, ...]:
    if type(node.value) is list:
        return tuple(read_text(item, f"an item of {key}") for item in node.value)
    return tuple(read_text(node, key).split())
