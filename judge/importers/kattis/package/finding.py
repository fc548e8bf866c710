"""Find the packages that a path holds, unpacking zip files on the way."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.importers.bundle import Omission
from judge.importers.kattis.package import archive
from judge.importers.kattis.package.files import Package, is_package
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.workspace.discovery.tree import is_ignored, natural_key

_SEARCH_DEPTH = 3
_SHAPE = "A package is a folder that holds problem.yaml and data/, or a zip file of one."


@dataclass(frozen=True, slots=True)
class Found:
    package: Package
    """One from an archive lasts only until the next is asked for."""
    is_asked_for: bool
    """False if it is one of several that a path holds."""


_Finds = Iterator[Found | Diagnostic]


def packages_at(path: Path) -> _Finds:
    if os.path.isdir(path):
        yield from _read_folder(path, str(path), Path(os.path.abspath(path)).name)
    elif not os.path.exists(path):
        yield Diagnostic("there is no such file or folder", Location(str(path)))
    elif path.name == "problem.yaml":
        yield from packages_at(path.parent)
    else:
        yield from _read_archive(path, str(path), is_asked_for=True)


def _read_archive(path: Path, label: str, is_asked_for: bool) -> _Finds:
    with tempfile.TemporaryDirectory(prefix="judge-import-") as scratch:
        try:
            archive.unpack(path, Path(scratch), Location(label))
        except InputError as error:
            yield error.diagnostic
            return
        # An archive in an archive stays shut, so that sizes cannot multiply.
        yield from _read_folder(Path(scratch), label, path.stem, is_asked_for, is_unpacked=True)


def _read_folder(
    folder: Path, label: str, name: str, is_asked_for: bool = True, is_unpacked: bool = False
) -> _Finds:
    found = list(_search(folder, _SEARCH_DEPTH))
    if not found:
        kind = Diagnostic if is_asked_for else Omission
        yield kind("it holds no problem package", Location(label), _SHAPE)
    # One problem of a contest may be left out, but not the only one that was asked for.
    is_asked_for = is_asked_for and len(found) == 1
    for path in found:
        shown = os.path.normpath(os.path.join(label, path.relative_to(folder)))
        if path != folder and path.is_symlink():
            yield Omission("it is a link, which an import does not follow", Location(shown))
        elif path.is_dir():
            yield Found(Package(path, shown, name if path == folder else path.name), is_asked_for)
        elif is_unpacked:
            help = "Unpack the outer one, and import the folder."
            yield Diagnostic("it is an archive within an archive", Location(shown), help)
        else:
            yield from _read_archive(path, shown, is_asked_for)


def _search(folder: Path, depth: int) -> Iterator[Path]:
    """Give the packages and the archives at or below a folder."""
    if is_package(folder):
        yield folder
        return
    try:
        names = [name for name in os.listdir(folder) if depth and not is_ignored(name)]
    except OSError:
        return
    for name in sorted(names, key=natural_key):
        path = folder / name
        if os.path.isfile(path):
            if path.suffix.lower() in archive.SUFFIXES:
                yield path
        else:
            yield from _search(path, 0 if os.path.islink(path) else depth - 1)
