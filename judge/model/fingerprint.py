"""Hash model values into fingerprints. Every field counts unless marked `NOT_IN_FINGERPRINT`."""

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
"""Field `metadata` that leaves out of fingerprints what cannot change a result, such as a title."""
IN_FINGERPRINT_IF_SET = MappingProxyType({"in_fingerprint": "unless it has its default"})
"""Field `metadata` for a field that a release adds, so that stored fingerprints stay valid."""

# Unlike later versions, marshal 2 writes equal values alike, however their parts are shared.
_MARSHAL_VERSION = 2
_SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_CONTAINERS = frozenset({list, tuple, dict, set, frozenset})
PLAIN_TYPES = _SCALARS | _CONTAINERS
_CACHE_SIZE = 256


class Contents(NamedTuple):
    """A value's hash, and the paths and sources in it, which depend on files and toolchains."""

    digest: str
    paths: tuple[Path, ...]
    """The paths in the value. `digest` covers neither their names nor their files' contents."""
    sources: tuple[Source, ...]


def plain_bytes(plain: Any) -> bytes:
    """Marshal plain data so that equal values give equal bytes. Raise ValueError for other data."""
    return marshal.dumps(plain, _MARSHAL_VERSION)


def digest_of(plain: Any) -> str:
    """Hash plain data: numbers, strings, bytes, and built-in containers of them."""
    return hashlib.sha256(plain_bytes(plain)).hexdigest()[:24]


class Hasher:
    """Hashes model values. It caches parts by identity, since many cases share the same parts."""

    def __init__(self) -> None:
        # Keyed by `id`. The value is stored too, so that no other object can reuse its id.
        self._seen: dict[int, tuple[object, Contents]] = {}

    def scan(self, value: Any) -> Contents:
        paths: list[Path] = []
        sources: list[Source] = [value] if type(value) is Source else []
        plain = [
            part if type(part) in _SCALARS else self._plain(part, paths, sources)
            for part in _parts(value)
        ]
        return Contents(digest_of((type(value).__name__, plain)), tuple(paths), tuple(sources))

    def _plain(self, value: Any, paths: list[Path], sources: list[Source]) -> object:
        if type(value) in _CONTAINERS:
            try:
                return (plain_bytes(value),)
            except ValueError:
                pass  # `marshal` refuses a container that holds anything but plain data.
        if isinstance(value, Path):
            paths.append(value)
            return ()
        if id(value) not in self._seen:
            contents = self.scan(value)
            if len(self._seen) >= _CACHE_SIZE:
                self._seen.clear()
            self._seen[id(value)] = value, contents
        contents = self._seen[id(value)][1]
        paths += contents.paths
        sources += contents.sources
        return [contents.digest]


def source_digest(source: Source) -> str:
    """Hash a program's code alone, whatever the machine and the problem."""
    return Hasher().scan(source).digest


def _parts(value: Any) -> list[Any]:
    if (names := field_names(type(value))) is not None:  # type: ignore[arg-type]
        added = _added_fields(type(value))  # type: ignore[arg-type]
        parts = [getattr(value, name) for name in names if name not in added]
        for name, default in added.items():
            parts += [name, getattr(value, name)] if getattr(value, name) != default else []
        return parts
    if isinstance(value, Mapping):
        return [part for item in value.items() for part in item]
    if isinstance(value, Set):
        return sorted(value, key=ascii)
    if isinstance(value, list | tuple):
        return list(value)
    return [value if isinstance(value, Path) else pickle.dumps(value)]


@cache
def field_names(kind: type) -> tuple[str, ...] | None:
    """Return the fields of a dataclass that count in its fingerprint, or None for other types."""
    if not is_dataclass(kind):
        return None
    return tuple(field.name for field in fields(kind) if field.metadata != NOT_IN_FINGERPRINT)


@cache
def _added_fields(kind: type) -> dict[str, object]:
    """Return the default of each field of a dataclass that is marked `IN_FINGERPRINT_IF_SET`."""
    marked = (field for field in fields(kind) if field.metadata == IN_FINGERPRINT_IF_SET)
    return {field.name: field.default for field in marked}
