"""Convert a Kattis package's validators into a problem's checker, interactor and validator."""

import posixpath
from typing import NamedTuple

from judge.importers.kattis import sources
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package
from judge.importers.packages import programs
from judge.importers.packages.package import UnsupportedError
from judge.languages.catalogue import BUILT_IN, entry_of
from judge.model.diagnostic import InputError
from judge.model.source import Source, SourceFile
from judge.workspace.discovery.tree import Entry

_SCRIPTS = ("build", "run")
_INPUT_FOLDERS = ("input_validators", "input_format_validators")


class InputValidator(NamedTuple):
    name: str
    """The validator's file or folder name, by which group settings address arguments to it."""
    source: Source


def read_output_validator(package: Package, metadata: Metadata) -> Source | None:
    """Return the checker or the interactor, or None for the default validator."""
    if (top := _find(package, metadata)) is None:
        return None
    try:
        return _read(package, metadata, top, "interactor" if metadata.is_interactive else "checker")
    except InputError as error:
        message = f"the validator cannot be run: {error.message}"
        raise UnsupportedError(message, package.place(top.path), error.help) from None


def read_input_validator(package: Package, metadata: Metadata) -> InputValidator | None:
    """Return the first input validator that can be run, and warn that the others are left out."""
    first = None
    for top in (entry for name in _INPUT_FOLDERS for entry in sources.programs_in(package, name)):
        try:
            source = _read(package, metadata, top, "validator")
        except InputError as error:
            package.note(top.path, f"left out: {error.message}", error.help)
            continue
        if first:
            package.note(top.path, f"left out: a problem has one validator, which is {first.name}")
        first = first or InputValidator(top.name, source)
    return first


def _read(package: Package, metadata: Metadata, top: Entry, role: str) -> Source:
    files = sources.read_files(package, top, metadata.constants)
    if top.is_folder and any(script in files for script in _SCRIPTS):
        help = "If it is a plain program that needs no script, remove them and import again."
        raise InputError("build and run scripts are not supported", help=help)
    catalogue = metadata.catalogue
    program = programs.to_program(files, programs.find_language(files, catalogue)).judgeable(
        catalogue
    )
    name = posixpath.basename(program.main)
    files = _with_main_at_top(program)
    main = SourceFile(f"{package.id}_{role}/{name}", files.pop(name))
    companions = tuple(SourceFile(*file) for file in files.items())
    return Source(main, companions, language=entry_of(catalogue.language_of(name)))


def _with_main_at_top(program: programs.ProgramFiles) -> dict[str, bytes]:
    """Return the program's files, with those in the main file's folder moved to the top."""
    folder, name = posixpath.split(program.main)
    # C and C++ stay in place for relative `#include`s; a new top file includes the main one.
    stays = (
        BUILT_IN.is_code if folder and program.language.name in ("c", "cpp") else lambda _: False
    )
    by_depth = sorted(program.files, key=lambda path: path.startswith(f"{folder}/"))
    moved = {path: path if stays(path) else path.removeprefix(f"{folder}/") for path in by_depth}
    files = {new: program.files[old] for old, new in moved.items()}
    return files | ({name: f'#include "{program.main}"\n'.encode()} if stays(program.main) else {})


def _find(package: Package, metadata: Metadata) -> Entry | None:
    entries = sources.programs_in(package, "output_validator")
    if entries and not (len(entries) == 1 and entries[0].is_folder):
        entries = list(filter(None, [package.entry("output_validator")]))
    # The drafts of the current format still had the older folder.
    entries = entries or sources.programs_in(package, "output_validators")
    is_declared = not metadata.kinds.isdisjoint(("custom", "interactive", "multi-pass"))
    if is_declared and not entries:
        key = "validation" if "validation" in metadata.settings else "type"
        message = f"{key} calls for an output validator, and output_validators/ holds no program"
        raise InputError(message, metadata.settings.place(key))
    if entries and metadata.is_legacy and not is_declared:
        package.note(entries[0].path, "not used: problem.yaml does not say 'validation: custom'")
        return None
    if len(entries) > 1:
        place = package.place("output_validators")
        raise UnsupportedError("several output validators are not supported", place)
    return entries[0] if entries else None
