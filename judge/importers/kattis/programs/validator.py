"""A package's output validator, as a checker program."""

from judge.importers.kattis.package.files import Package, UnsupportedError
from judge.importers.kattis.package.metadata import Metadata
from judge.importers.kattis.programs import sources
from judge.importers.kattis.programs.joining import joined
from judge.model.diagnostic import InputError
from judge.model.source import Source, SourceFile
from judge.workspace.discovery.tree import Entry

_SCRIPTS = ("build", "run")


def read_checker(package: Package, metadata: Metadata) -> Source | None:
    """Return the checker, in a folder below `problems/`, or None for the default validator."""
    if (top := _find(package, metadata)) is None:
        return None
    try:
        files = sources.read_files(package, top, metadata.constants)
        if top.is_folder and any(script in files for script in _SCRIPTS):
            help = "If it is a plain program that needs no script, remove them and import again."
            raise InputError("build and run scripts are not supported", help=help)
        program = sources.to_program(files, sources.find_language(files))
        # A checker's files are those beside or below its main one, so any others are joined to it.
        folder, _, name = program.main.rpartition("/")
        main = joined(program) if folder else files[program.main]
    except InputError as error:
        message = f"the validator cannot be run: {error.message}"
        raise UnsupportedError(message, package.place(top.path), error.help) from None
    companions = []
    for path in program.data_files if folder else files:
        if folder and not path.startswith(f"{folder}/"):
            package.note(f"{top.path}/{path}", f"left out: it is not beside or below {name}")
        elif path != program.main:
            companions.append(SourceFile(path.removeprefix(folder and f"{folder}/"), files[path]))
    main_file = SourceFile(f"{package.id}_checker/{program.judgeable(name)}", main)
    return Source(main_file, tuple(companions))


def _find(package: Package, metadata: Metadata) -> Entry | None:
    found = _entries(package, "output_validator")
    if found and not (len(found) == 1 and found[0].is_folder):
        found = list(filter(None, [package.entry("output_validator")]))
    # The drafts of the current format still had the older folder.
    found = found or _entries(package, "output_validators")
    is_declared = "custom" in metadata.kinds
    if is_declared and not found:
        place = metadata.settings.place("validation")
        raise InputError("validation is custom, and output_validators/ holds no program", place)
    if found and metadata.is_legacy and not is_declared:
        package.note(found[0].path, "not used: problem.yaml does not say 'validation: custom'")
        return None
    if len(found) > 1:
        place = package.place("output_validators")
        raise UnsupportedError("several output validators are not supported", place)
    return found[0] if found else None


def _entries(package: Package, path: str) -> list[Entry]:
    return [entry for entry in package.children(path) if not sources.is_build_product(entry)]
