"""Read `submissions/`, and name each as a solution in the folder of its expected verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from judge.importers.kattis.package.files import Package
from judge.importers.kattis.package.metadata import Metadata
from judge.importers.kattis.package.settings import Settings
from judge.importers.kattis.programs import sources
from judge.importers.kattis.programs.expectations import Expected, claim_on, usual_name
from judge.importers.kattis.programs.joining import joined
from judge.model.diagnostic import InputError
from judge.model.limits import MB, format_bytes
from judge.model.text import shorten
from judge.model.verdict import Expectation
from judge.workspace.discovery.tree import Entry

_MAX_BYTES = 128 * MB
_SETTINGS = "submissions/submissions.yaml"


@dataclass(frozen=True, slots=True)
class Submission:
    path: str
    """In the package."""
    name: str
    """Below `solutions/<id>/`."""
    data: bytes
    claim: Expected


def read_submissions(package: Package, metadata: Metadata, has_points: bool) -> list[Submission]:
    settings = Settings.load(package, _SETTINGS)
    included = _included(package, metadata)
    found: dict[str, Submission] = {}
    room = _MAX_BYTES
    for folder, entry in _entries(package):
        claim = claim_on(folder.name, entry.name, settings, has_points)
        try:
            name, data = _one_file(package, metadata, entry, claim, included)
        except InputError as error:
            if error.location:
                raise
            package.note(entry.path, f"left out: {error.message}", error.help)
            continue
        if (room := room - len(data)) < 0:
            message = f"the submissions come to more than {format_bytes(_MAX_BYTES)}"
            raise InputError(message, package.place("submissions"))
        name = f"{_destination(folder.name, claim.expectation)}/{name}"
        if name in found:
            package.note(entry.path, f"left out: {found[name].path} is imported by the same name")
            continue
        if claim.expectation is Expectation.ANY_VERDICT:
            package.note(entry.path, f"no verdict is expected of it, so it is imported as {name}")
        found[name] = Submission(entry.path, name, data, claim)
    return list(found.values())


def _entries(package: Package) -> Iterator[tuple[Entry, Entry]]:
    """Give each submission with its folder."""
    for folder in package.children("submissions"):
        if folder.is_folder and not folder.error:
            entries = package.children(folder.path)
            yield from ((folder, it) for it in entries if not sources.is_build_product(it))
        elif folder.path != _SETTINGS:
            cause = folder.error or "it is in no folder that names a verdict"
            package.note(folder.path, f"left out: {cause}")


def _included(package: Package, metadata: Metadata) -> dict[str, dict[str, bytes]]:
    """Read the files that the format adds to every submission, by language."""
    included = {}
    for entry in package.children("include"):
        help = "Its code is joined to the package's submissions, but to no solution of your own."
        package.note("include", "included files are not supported", help)
        with package.reading(entry.path):
            included[entry.name] = sources.read_files(package, entry, metadata.constants)
    return included


def _one_file(
    package: Package,
    metadata: Metadata,
    entry: Entry,
    claim: Expected,
    included: Mapping[str, dict[str, bytes]],
) -> tuple[str, bytes]:
    own = sources.read_files(package, entry, metadata.constants)
    language = sources.find_language(own, claim.language)
    files = own | included.get(language, included.get("default", {}))
    # A single file is its own entry point, unless the package brings a driver.
    sole = "" if entry.is_folder else entry.name
    program = sources.to_program(files, language, claim.entry_point, sole)
    data = joined(program)
    if data != files[program.main]:
        help = "A solution is one file. If this one does not compile, its parts may clash."
        package.note(entry.path, "its files are joined into one", help)
    if lost := [name for name in program.data_files if name in own]:
        help = "A solution is one file, and can read no other."
        package.note(entry.path, f"imported without {shorten(', '.join(lost), 100)}", help)
    if not entry.is_folder:
        return program.judgeable(entry.name), data
    return program.judgeable(f"{entry.name}/{program.main.rpartition('/')[2]}"), data


def _destination(folder: str, expectation: Expectation) -> str:
    """Keep the package's own folder below the judge's, where it says more."""
    ours = expectation.name.lower()
    return ours if usual_name(folder) == ours else f"{ours}/{folder}"
