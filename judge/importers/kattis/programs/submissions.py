"""Read `submissions/`, and name each as a solution in the folder of its expected verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from judge.importers.kattis.package.files import Package
from judge.importers.kattis.package.metadata import Metadata
from judge.importers.kattis.package.settings import Settings
from judge.importers.kattis.programs import sources
from judge.importers.kattis.programs.expectations import Expected, ScoreScale, claim_on, usual_name
from judge.model.diagnostic import InputError
from judge.model.limits import MB, format_bytes
from judge.model.source import Source, SourceFile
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
    files: Mapping[str, bytes]
    """By path below its name, which is empty if it is only a file."""
    main: str
    claim: Expected

    @property
    def by_name(self) -> dict[str, bytes]:
        return {self._name_of(path): data for path, data in self.files.items()}

    @property
    def source(self) -> Source:
        others = tuple(SourceFile(*it) for it in self.files.items() if it[0] != self.main)
        main = SourceFile(self._name_of(self.main), self.files[self.main])
        return Source(main, others, self.name if self.main else "")

    def _name_of(self, path: str) -> str:
        return f"{self.name}/{path}" if path else self.name


def read_submissions(
    package: Package, metadata: Metadata, scale: ScoreScale | None
) -> list[Submission]:
    settings = Settings.load(package, _SETTINGS)
    included = _included(package, metadata)
    found: dict[str, Submission] = {}
    room = _MAX_BYTES
    for folder, entry in _entries(package):
        claim = claim_on(folder.name, entry.name, settings, scale)
        try:
            submission = _read_submission(package, metadata, entry, claim, included)
        except InputError as error:
            if error.location:
                raise
            package.note(entry.path, f"left out: {error.message}", error.help)
            continue
        if (room := room - sum(map(len, submission.files.values()))) < 0:
            message = f"the submissions come to more than {format_bytes(_MAX_BYTES)}"
            raise InputError(message, package.place("submissions"))
        name = f"{_destination(folder.name, claim.expectation)}/{submission.name}"
        if name in found:
            package.note(entry.path, f"left out: {found[name].path} is imported by the same name")
            continue
        if claim.expectation is Expectation.ANY_VERDICT and not claim.score:
            package.note(entry.path, f"no verdict is expected of it, so it is imported as {name}")
        found[name] = replace(submission, name=name)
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
        help = "They are added to the package's submissions, but to no solution of your own."
        package.note("include", "included files are not supported", help)
        with package.reading(entry.path):
            included[entry.name] = sources.read_files(package, entry, metadata.constants)
    return included


def _read_submission(
    package: Package,
    metadata: Metadata,
    entry: Entry,
    claim: Expected,
    included: Mapping[str, dict[str, bytes]],
) -> Submission:
    """Its name is as yet that within its folder."""
    own = sources.read_files(package, entry, metadata.constants)
    language = sources.find_language(own, claim.language)
    files = own | included.get(language, included.get("default", {}))
    # A single file is its own entry point, unless the package brings a driver.
    sole = "" if entry.is_folder else entry.name
    program = sources.to_program(files, language, claim.entry_point, sole).judgeable()
    if not entry.is_folder and len(files) == 1:
        return Submission(entry.path, program.main, {"": files[sole]}, "", claim)
    # With the included files, `a.py` becomes a folder, whose name must differ from `a.cpp`'s.
    name = entry.name if entry.is_folder else entry.name.replace(".", "-")
    return Submission(entry.path, name, program.files, program.main, claim)


def _destination(folder: str, expectation: Expectation) -> str:
    """Keep the package's own folder below the judge's, where it says more."""
    ours = expectation.name.lower()
    return ours if usual_name(folder) == ours else f"{ours}/{folder}"
