"""Hash any value of the model. Every field counts, a new one too, unless it is marked."""

import hashlib
import marshal
import pickle
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from judge.model.source import Source

NOT_IN_FINGERPRINT = MappingProxyType({"in_fingerprint": False})
"""The `metadata` of a field that cannot change a result, such as a title."""

# This version writes equal values alike, however their parts are shared.
_MARSHAL_VERSION = 2
_SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_CONTAINERS = frozenset({list, tuple, dict, set, frozenset})
_REMEMBERED = 256


class Contents(NamedTuple):
    """A value's hash, and its parts on which something outside of it bears."""

    digest: str
    paths: tuple[Path, ...]
    """The hash tells only where in the value each one is. What a file holds is for the caller."""
    sources: tuple[Source, ...]


def digest_of(plain: Any) -> str:
    """Hash numbers, texts, and built-in containers of them."""
    return hashlib.sha256(marshal.dumps(plain, _MARSHAL_VERSION)).hexdigest()[:24]


class Hasher:
    """Finds the contents of values. It is quick on those that share parts, as cases do."""

    def __init__(self) -> None:
        # The value is kept beside its contents, so that no other can come to have its id.
        self._seen: dict[int, tuple[object, Contents]] = {}

    def scan(self, value: Any) -> Contents:
        paths: list[Path] = []
        sources: list[Source] = [value] if type(value) is Source else []
        plain = [
            it if type(it) in _SCALARS else self._plain(it, paths, sources) for it in _parts(value)
        ]
        return Contents(digest_of((type(value).__name__, plain)), tuple(paths), tuple(sources))

    def _plain(self, value: Any, paths: list[Path], sources: list[Source]) -> object:
        if type(value) in _CONTAINERS:
            try:
                return (marshal.dumps(value, _MARSHAL_VERSION),)
            except ValueError:
                pass  # It holds something that is not plain.
        if isinstance(value, Path):
            paths.append(value)
            return ()
        if id(value) not in self._seen:
            contents = self.scan(value)
            if len(self._seen) >= _REMEMBERED:
                self._seen.clear()
            self._seen[id(value)] = value, contents
        contents = self._seen[id(value)][1]
        paths += contents.paths
        sources += contents.sources
        return [contents.digest]


def _parts(value: Any) -> list[Any]:
    if (names := _field_names(type(value))) is not None:  # type: ignore[arg-type]
        return [getattr(value, name) for name in names]
    if isinstance(value, Mapping):
        return [part for item in value.items() for part in item]
    if isinstance(value, Set):
        return sorted(value, key=ascii)
    if isinstance(value, list | tuple):
        return list(value)
    return [value if isinstance(value, Path) else pickle.dumps(value)]


@cache
def _field_names(kind: type) -> tuple[str, ...] | None:
    if not is_dataclass(kind):
        return None
    return tuple(it.name for it in fields(kind) if it.metadata != NOT_IN_FINGERPRINT)
