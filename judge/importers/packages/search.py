"""Find the problem packages in the given folders and zip files, and convert each one."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from judge.importers import archive
from judge.importers.bundle import Bundle, ImportRequest, Omission
from judge.importers.packages.package import UnsupportedError
from judge.importers.reading import unfollowed
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import Diagnostic, Diagnostics, InputError, Location
from judge.model.text import natural_key
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.tree import MAX_FOLDER_DEPTH, is_ignored
from judge.workspace.language_entries import read_languages

_OTHER_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar")


@dataclass(frozen=True, slots=True)
class Signs:
    """The files by which a format's packages are recognised."""

    required: tuple[str, ...]
    """The paths of which a package has at least one. The first is its main file."""
    hints: tuple[str, ...]
    """Folders that suggest a package which has lost its main file."""
    lack: str
    """What a message says that such a folder lacks."""
    shape: str
    """A line of help that says what a package is."""


class PackageFolder(NamedTuple):
    """A package's folder. If it came from a zip, it lasts only until the next one is yielded."""

    path: Path
    label: str
    """The folder's name in messages."""
    name: str


Convert: TypeAlias = Callable[[PackageFolder, Catalogue], Bundle]


@dataclass(frozen=True, slots=True)
class _LocatedPackage:
    folder: PackageFolder
    is_asked_for: bool
    """Whether the user's path holds this package alone, and not several."""


_Finds = Iterator[_LocatedPackage | Diagnostic]


def read_packages(
    request: ImportRequest, signs: Signs, convert: Convert
) -> Iterator[Bundle | Diagnostic]:
    diagnostics = Diagnostics()
    catalogue, _ = read_languages(request.root, diagnostics)
    # With a broken entry, a package would be imported without its programs in that language.
    if diagnostics.errors:
        yield from (error.diagnostic for error in diagnostics.errors)
        return
    for path in request.paths:
        for item in _packages_at(path, signs):
            if isinstance(item, Diagnostic):
                yield item
            else:
                yield _convert(item, catalogue, convert)


def _packages_at(path: Path, signs: Signs) -> _Finds:
    if os.path.isdir(path):
        yield from _read_folder(path, signs, str(path), Path(os.path.abspath(path)).name)
    elif not os.path.exists(path):
        yield Diagnostic("there is no such file or folder", Location(str(path)))
    elif path.name == signs.required[0]:
        yield from _packages_at(path.parent, signs)
    else:
        yield from _read_archive(path, signs, str(path), is_asked_for=True)


def _read_archive(path: Path, signs: Signs, label: str, is_asked_for: bool) -> _Finds:
    with scratch_folder() as scratch:
        try:
            archive.unpack(path, scratch, Location(label))
        except InputError as error:
            yield error.diagnostic
            return
        # `is_unpacked` keeps nested archives closed, so that their sizes cannot multiply.
        yield from _read_folder(scratch, signs, label, path.stem, is_asked_for, is_unpacked=True)


def _read_folder(
    folder: Path,
    signs: Signs,
    label: str,
    name: str,
    is_asked_for: bool = True,
    is_unpacked: bool = False,
) -> _Finds:
    items = list(_search(folder, signs, label, MAX_FOLDER_DEPTH))
    paths = [item for item in items if isinstance(item, Path)]
    yield from (item for item in items if isinstance(item, Diagnostic))
    if not paths:
        kind = Diagnostic if is_asked_for else Omission
        yield kind("it holds no problem package", Location(label), signs.shape)
    # One problem of a contest may be left out, but not the only one that was asked for.
    is_asked_for = is_asked_for and len(paths) == 1
    for path in paths:
        shown = os.path.normpath(os.path.join(label, path.relative_to(folder)))
        if path.is_dir():
            package = PackageFolder(path, shown, name if path == folder else path.name)
            yield _LocatedPackage(package, is_asked_for)
        elif is_unpacked:
            help = "Unpack the outer one, and import the folder."
            yield Diagnostic("it is an archive within an archive", Location(shown), help)
        else:
            yield from _read_archive(path, signs, shown, is_asked_for)


def _search(folder: Path, signs: Signs, label: str, depth: int) -> Iterator[Path | Diagnostic]:
    """Yield the packages and zips at or below a folder, and diagnostics for what is skipped."""
    place = Location(label)
    if any(os.path.lexists(folder / sign) for sign in signs.required):
        yield folder
        return
    try:
        names = [name for name in os.listdir(folder) if not is_ignored(name)]
    except OSError as error:
        yield Diagnostic(f"the folder cannot be read: {error.strerror}", place)
        return
    if not depth:
        yield Diagnostic(f"not searched: it is {MAX_FOLDER_DEPTH} folders deep", place)
        return
    if part := next((sub for sub in signs.hints if os.path.isdir(folder / sub)), None):
        yield Omission(f"it has {part}/, but no {signs.lack}", place)
    for name in sorted(names, key=natural_key):
        path, shown = folder / name, os.path.normpath(os.path.join(label, name))
        is_archive = path.suffix.lower() in (".zip", ".kpp")
        if os.path.islink(path):
            if is_archive or not os.path.isfile(path):
                yield unfollowed(shown)
        elif os.path.isdir(path):
            yield from _search(path, signs, shown, depth - 1)
        elif is_archive:
            yield path
        elif name.lower().endswith(_OTHER_ARCHIVES):
            help = "If it holds a package, unpack it and import the folder."
            yield Omission("only zip files are opened", Location(shown), help)


def _convert(
    located: _LocatedPackage, catalogue: Catalogue, convert: Convert
) -> Bundle | Diagnostic:
    place = Location(located.folder.label)
    try:
        return convert(located.folder, catalogue)
    except InputError as error:
        cause = error.diagnostic
        if isinstance(error, UnsupportedError) and not located.is_asked_for:
            return Omission(cause.message, cause.location, cause.help)
        return Diagnostic(f"not imported: {cause.message}", cause.location or place, cause.help)
    except OSError as error:
        return Diagnostic(f"not imported: {error}", place)
