"""Find the files of each solution: a whole folder, or one file and the headers that it includes."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from judge.files.reading import read_source
from judge.languages.catalogue import HEADER_SUFFIXES, Catalogue
from judge.model.diagnostic import Diagnostics, InputError, closest
from judge.model.limits import MB, format_bytes
from judge.model.source import SourceFile
from judge.model.verdict import names_a_verdict
from judge.workspace.discovery.includes import included
from judge.workspace.discovery.layout import read_program_file
from judge.workspace.discovery.tree import Entry, is_within
from judge.workspace.spec.solutions import ANY_FOLDER, EntryFiles

MAX_FOLDER_FILES = 2000
MAX_FOLDER_BYTES = 32 * MB

BUILD_PRODUCTS = (".class", ".exe", ".o", ".obj", ".pyc", "/a.out")
# Each marks its folder as a tool's: a virtual environment, or a cache such as Cargo's `target`.
TOOL_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A file or a folder that may be a solution."""

    main: Entry
    main_name: str
    """The main file's path below `solutions/<id>/`."""
    folder: str = ""
    others: Mapping[str, Entry] = field(default_factory=dict)
    """The solution folder's other files, by their paths within it."""


def candidates(entries: Mapping[str, Entry], rules: EntryFiles) -> dict[str, Candidate]:
    """Group files into possible solutions, by name. Of nested solution folders, the outer wins."""
    by_name: dict[str, Candidate] = {}
    main_files: dict[str, str | None] = {}
    others: dict[str, dict[str, Entry]] = {}
    for name, entry in entries.items():
        for folder in _folders_of(name) if rules else ():
            if folder not in main_files:
                main_files[folder] = _main_file(folder, entries, rules)
            if main := main_files[folder]:
                siblings = others.setdefault(folder, {})
                by_name.setdefault(folder, Candidate(entries[main], main, folder, siblings))
                if name != main:
                    siblings[name[len(folder) + 1 :]] = entry
                break
        else:
            by_name[name] = Candidate(entry, name)
    return by_name


def report_near_misses(
    by_name: Mapping[str, Candidate], rules: EntryFiles, diagnostics: Diagnostics
) -> None:
    """Warn of a file whose name is nearly the one that `entry` gives for a folder's main file."""
    wanted = [file.name for file in rules.get(ANY_FOLDER, ())]
    for name, candidate in by_name.items() if wanted else ():
        folder, file = posixpath.split(name)
        is_loose = folder and not candidate.folder and not names_a_verdict(folder)
        # The suffix alone would make any two short names alike.
        stems = {_stem(main): main for main in wanted if _suffix(main) == _suffix(file)}
        if is_loose and (close := closest(_stem(file), stems)):
            message = "its folder has no file that 'entry' names, so it is a solution by itself"
            diagnostics.warn(candidate.main.path, message, f"did you mean '{stems[close]}'?")


def read_folder(
    candidate: Candidate, real_folder: str, catalogue: Catalogue, diagnostics: Diagnostics
) -> tuple[SourceFile, ...]:
    """Read a solution folder's files other than the main one. Warn of and skip unreadable ones."""
    marked = (posixpath.split(name) for name in candidate.others)
    tool_folders = tuple(f"{folder}/" for folder, name in marked if folder and name in TOOL_MARKERS)
    wanted = {
        name: entry
        for name, entry in candidate.others.items()
        if not (name.startswith(tool_folders) or f"/{name}".endswith(BUILD_PRODUCTS))
    }
    help = "keep only its sources and its data there"
    if len(wanted) >= MAX_FOLDER_FILES:
        raise InputError(f"the folder has more than {MAX_FOLDER_FILES:,} files", help=help)
    files, size = [], 0
    for name, entry in wanted.items():
        try:
            is_own = is_within(entry.usable_path(), real_folder)
            if not (is_own or (catalogue.is_code(name) and _suffix(entry.real) == _suffix(name))):
                raise InputError("it is a link that leads out of the folder")
            files.append(read_program_file(entry.real, name, catalogue))
        except InputError as error:
            diagnostics.warn(entry.path, f"left out of its solution: {error.message}", error.help)
            continue
        if (size := size + len(files[-1].data)) > MAX_FOLDER_BYTES:
            message = f"the folder holds more than {format_bytes(MAX_FOLDER_BYTES)}"
            raise InputError(message, help=help)
    return tuple(files)


class Headers:
    """The C and C++ headers that are in no solution folder, for single-file solutions to include.

    A file gets those that it includes from its own folder, or from one below it that holds no
    solution. Any other could be another student's.
    """

    def __init__(self, by_name: dict[str, Candidate], is_solution: Callable[[str], object]) -> None:
        self._entries = {
            name: file.main
            for name, file in by_name.items()
            if name.endswith(HEADER_SUFFIXES) and not file.folder and not is_solution(name)
            if not file.main.error and _suffix(file.main.real) in HEADER_SUFFIXES
        }
        mains = filter(is_solution, (candidate.main_name for candidate in by_name.values()))
        self._taken = {folder for name in mains for folder in _folders_of(name) if self._entries}

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def included_by(self, main: SourceFile) -> tuple[SourceFile, ...]:
        folder = posixpath.dirname(main.name)
        files: dict[str, SourceFile] = {}
        pending = list(_included("", main.data)) if self._entries else []
        while pending:
            name = pending.pop()
            below = (posixpath.join(folder, inner) for inner in _folders_of(name))
            entry = self._entries.get(posixpath.join(folder, name))
            if entry and name not in files and self._taken.isdisjoint(below):
                try:
                    files[name] = read_source(entry.real, name)
                except InputError as error:
                    raise InputError(f"cannot use {entry.path}: {error.message}") from None
                pending += _included(posixpath.dirname(name), files[name].data)
        return tuple(files[name] for name in sorted(files))


def _included(folder: str, data: bytes) -> Iterator[str]:
    """Yield where each `#include "..."` may lead: into `folder`, then beside the main file."""
    for name in included(data):
        yield from map(posixpath.normpath, (posixpath.join(folder, name), name))


def _main_file(folder: str, entries: Mapping[str, Entry], rules: EntryFiles) -> str | None:
    if names_a_verdict(folder):
        return None
    globs = [glob for glob in rules if matches_glob(folder, glob)]
    globs.sort(key=lambda glob: glob != folder)
    names = (f"{folder}/{file.name}" for glob in globs for file in rules[glob])
    return next((name for name in names if name in entries), None)


def matches_glob(name: str, glob: str) -> bool:
    """Whether `name` matches `glob`, or equals it, as a name with brackets may."""
    return name == glob or fnmatchcase(name, glob)


def _folders_of(name: str) -> Iterable[str]:
    """Yield the folders that contain a path, the outermost first."""
    return (name[: slash.start()] for slash in re.finditer("/", name))


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.lower()


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
