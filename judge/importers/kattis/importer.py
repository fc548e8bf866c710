"""Find the Kattis packages in the given folders and zip files, and convert each one."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.importers import archive
from judge.importers.bundle import Bundle, ImportRequest, Omission
from judge.importers.kattis.conversion import to_bundle
from judge.importers.kattis.package import Package, UnsupportedError, is_package
from judge.importers.reading import unfollowed
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import Diagnostic, Diagnostics, InputError, Location
from judge.model.text import natural_key
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.tree import MAX_FOLDER_DEPTH, is_ignored
from judge.workspace.language_entries import read_languages

_OTHER_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar")
_PACKAGE_PARTS = ("data/sample", "submissions", "problem_statement", "statement")
_SHAPE = "A package is a folder that holds problem.yaml and data/, or a zip file of one."


@dataclass(frozen=True, slots=True)
class _LocatedPackage:
    package: Package
    """The package. If it came from a zip, its files last only until the next one is yielded."""
    is_asked_for: bool
    """Whether the user's path holds this package alone, and not several."""


_Finds = Iterator[_LocatedPackage | Diagnostic]


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    diagnostics = Diagnostics()
    catalogue, _ = read_languages(request.root, diagnostics)
    # With a broken entry, a package would be imported without its programs in that language.
    if diagnostics.errors:
        yield from (error.diagnostic for error in diagnostics.errors)
        return
    for path in request.paths:
        for item in packages_at(path):
            if isinstance(item, Diagnostic):
                yield item
            else:
                yield _convert(item, catalogue, request.sandbox)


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
    with scratch_folder() as scratch:
        try:
            archive.unpack(path, scratch, Location(label))
        except InputError as error:
            yield error.diagnostic
            return
        # `is_unpacked` keeps nested archives closed, so that their sizes cannot multiply.
        yield from _read_folder(scratch, label, path.stem, is_asked_for, is_unpacked=True)


def _read_folder(
    folder: Path, label: str, name: str, is_asked_for: bool = True, is_unpacked: bool = False
) -> _Finds:
    items = list(_search(folder, label, MAX_FOLDER_DEPTH))
    paths = [item for item in items if isinstance(item, Path)]
    yield from (item for item in items if isinstance(item, Diagnostic))
    if not paths:
        kind = Diagnostic if is_asked_for else Omission
        yield kind("it holds no problem package", Location(label), _SHAPE)
    # One problem of a contest may be left out, but not the only one that was asked for.
    is_asked_for = is_asked_for and len(paths) == 1
    for path in paths:
        shown = os.path.normpath(os.path.join(label, path.relative_to(folder)))
        if path.is_dir():
            package = Package(path, shown, name if path == folder else path.name)
            yield _LocatedPackage(package, is_asked_for)
        elif is_unpacked:
            help = "Unpack the outer one, and import the folder."
            yield Diagnostic("it is an archive within an archive", Location(shown), help)
        else:
            yield from _read_archive(path, shown, is_asked_for)


def _search(folder: Path, label: str, depth: int) -> Iterator[Path | Diagnostic]:
    """Yield the packages and zips at or below a folder, and diagnostics for what is skipped."""
    place = Location(label)
    if is_package(folder):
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
    if part := next((sub for sub in _PACKAGE_PARTS if os.path.isdir(folder / sub)), None):
        yield Omission(f"it has {part}/, but no problem.yaml or data/secret/", place)
    for name in sorted(names, key=natural_key):
        path, shown = folder / name, os.path.normpath(os.path.join(label, name))
        is_archive = path.suffix.lower() in (".zip", ".kpp")
        if os.path.islink(path):
            if is_archive or not os.path.isfile(path):
                yield unfollowed(shown)
        elif os.path.isdir(path):
            yield from _search(path, shown, depth - 1)
        elif is_archive:
            yield path
        elif name.lower().endswith(_OTHER_ARCHIVES):
            help = "If it holds a package, unpack it and import the folder."
            yield Omission("only zip files are opened", Location(shown), help)


def _convert(located: _LocatedPackage, catalogue: Catalogue, sandbox: str) -> Bundle | Diagnostic:
    try:
        return to_bundle(located.package, catalogue, sandbox)
    except InputError as error:
        cause = error.diagnostic
        if isinstance(error, UnsupportedError) and not located.is_asked_for:
            return Omission(cause.message, cause.location, cause.help)
        place = cause.location or located.package.place()
        return Diagnostic(f"not imported: {cause.message}", place, cause.help)
    except OSError as error:
        return Diagnostic(f"not imported: {error}", located.package.place())
