"""Read a Kattis package's YAML settings, and substitute its constants."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from judge.files.reading import MAX_SOURCE_BYTES, read_yaml_text
from judge.importers.packages import package as base
from judge.importers.packages.package import UnsupportedError
from judge.model.diagnostic import (
    Diagnostics,
    InputError,
    Location,
    did_you_mean,
    quoted,
)
from judge.model.types import DOUBLE
from judge.workspace.yaml.fields import read_amount, read_mapping, read_text
from judge.workspace.yaml.nodes import Node, parse
from judge.workspace.yaml.values import read_value

_MENTION = re.compile(r"\{\{([\w.]+)\}\}")
_MAX_SCORE = 10**15
_T = TypeVar("_T")


class Package(base.Package):
    """A Kattis package, which also tracks which of its YAML keys were used."""

    def __init__(self, folder: Path, label: str, name: str) -> None:
        super().__init__(folder, label, name)
        self.settings: dict[str, dict[str, Node]] = {}
        """The top-level mapping of each YAML file that was read, by the file's path."""
        self.heeded: set[Node] = set()
        """The YAML values that were read, or that a note mentions."""
        self.opened: set[Node] = set()
        """The YAML mappings that were read key by key, so that some keys may be unused."""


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
