"""A package's validators, as a problem's own programs, each in a folder below `problems/`."""

import posixpath
from typing import NamedTuple

from judge.importers.kattis import sources
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package, UnsupportedError
from judge.languages.catalogue import BUILT_IN
from judge.model.diagnostic import InputError
from judge.model.source import Source, SourceFile
from judge.workspace.discovery.tree import Entry

_SCRIPTS = ("build", "run")
_INPUT_FOLDERS = ("input_validators", "input_format_validators")


class InputValidator(NamedTuple):
    name: str
    """By which the package's settings give it arguments."""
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
    """Return the first that can be run, and note the others. No verdict depends on them."""
    found = None
    for top in (it for folder in _INPUT_FOLDERS for it in _entries(package, folder)):
        try:
            source = _read(package, metadata, top, "validator")
        except InputError as error:
            package.note(top.path, f"left out: {error.message}", error.help)
            continue
        if found:
            package.note(top.path, f"left out: a problem has one validator, which is {found.name}")
        found = found or InputValidator(top.name, source)
    return found


def _read(package: Package, metadata: Metadata, top: Entry, role: str) -> Source:
    files = sources.read_files(package, top, metadata.constants)
    if top.is_folder and any(script in files for script in _SCRIPTS):
        help = "If it is a plain program that needs no script, remove them and import again."
        raise InputError("build and run scripts are not supported", help=help)
    program = sources.to_program(files, sources.find_language(files)).judgeable()
    name = posixpath.basename(program.main)
    files = _with_main_at_top(program)
    main = SourceFile(f"{package.id}_{role}/{name}", files.pop(name))
    return Source(main, tuple(SourceFile(*it) for it in files.items()))


def _with_main_at_top(program: sources.ProgramFiles) -> dict[str, bytes]:
    """A program's files are those beside or below its main one, so that one's folder moves up."""
    folder, name = posixpath.split(program.main)
    # An `#include` may lead out of that folder, so such code stays, and is itself included.
    stays = BUILT_IN.is_code if folder and program.language in ("c", "cpp") else lambda _: False
    by_depth = sorted(program.files, key=lambda path: path.startswith(f"{folder}/"))
    files = {
        it if stays(it) else it.removeprefix(f"{folder}/"): program.files[it] for it in by_depth
    }
    return files | ({name: f'#include "{program.main}"\n'.encode()} if stays(program.main) else {})


def _find(package: Package, metadata: Metadata) -> Entry | None:
    found = _entries(package, "output_validator")
    if found and not (len(found) == 1 and found[0].is_folder):
        found = list(filter(None, [package.entry("output_validator")]))
    # The drafts of the current format still had the older folder.
    found = found or _entries(package, "output_validators")
    is_declared = not metadata.kinds.isdisjoint(("custom", "interactive", "multi-pass"))
    if is_declared and not found:
        key = "validation" if "validation" in metadata.settings else "type"
        message = f"{key} calls for an output validator, and output_validators/ holds no program"
        raise InputError(message, metadata.settings.place(key))
    if found and metadata.is_legacy and not is_declared:
        package.note(found[0].path, "not used: problem.yaml does not say 'validation: custom'")
        return None
    if len(found) > 1:
        place = package.place("output_validators")
        raise UnsupportedError("several output validators are not supported", place)
    return found[0] if found else None


def _entries(package: Package, path: str) -> list[Entry]:
    return [entry for entry in package.children(path) if not sources.is_build_product(entry)]
