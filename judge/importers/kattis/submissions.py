"""Read a Kattis package's submissions, and file each under the verdict expected of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from judge.importers.kattis import sources
from judge.importers.kattis.expectations import (
    Expected,
    ScoreScale,
    claim_on,
    tagged_rule,
    usual_name,
)
from judge.importers.kattis.included import Included
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package, Settings
from judge.importers.packages import programs
from judge.languages.catalogue import entry_of
from judge.model.diagnostic import InputError
from judge.model.limits import MB, format_bytes
from judge.model.source import LanguageKey, Source, SourceFile
from judge.model.suite import Solution
from judge.model.verdict import Expectation
from judge.workspace.discovery.tree import Entry

_MAX_BYTES = 128 * MB
_SETTINGS = "submissions/submissions.yaml"


@dataclass(frozen=True, slots=True)
class Submission:
    path: str
    """The submission's path in the package."""
    name: str
    """The solution's path in the workspace, below `solutions/<id>/`."""
    files: Mapping[str, bytes]
    """The content of each file, by path below `name`. A single file has the path ""."""
    main: str
    claim: Expected
    language: LanguageKey

    @property
    def by_name(self) -> dict[str, bytes]:
        return {self._name_of(path): data for path, data in self.files.items()}

    def as_solution(self, problem_id: str) -> Solution:
        others = tuple(SourceFile(*file) for file in self.files.items() if file[0] != self.main)
        main = SourceFile(self._name_of(self.main), self.files[self.main])
        source = Source(main, others, self.name if self.main else "", entry_of(self.language))
        name = self.language if isinstance(self.language, str) else self.language.name
        return Solution(problem_id, name, source)

    def _name_of(self, path: str) -> str:
        return f"{self.name}/{path}" if path else self.name


def read_submissions(
    package: Package, metadata: Metadata, included: Included, scale: ScoreScale | None
) -> list[Submission]:
    settings = Settings.load(package, _SETTINGS)
    by_name: dict[str, Submission] = {}
    room = _MAX_BYTES
    for folder, entry in _entries(package):
        # This reads the submission's keys, so that one left out is not warned of twice.
        claim = claim_on(folder.name, entry.name, settings, scale)
        try:
            submitted = sources.read_files(package, entry, metadata.constants)
            if tagged := tagged_rule(package, entry.path, submitted):
                claim = claim_on(folder.name, entry.name, settings, scale, tagged)
            submission = _submission(metadata, entry, submitted, claim, included)
        except InputError as error:
            if error.location:
                raise
            package.note(entry.path, f"left out: {error.message}", error.help)
            continue
        if (room := room - sum(map(len, submission.files.values()))) < 0:
            message = f"the submissions come to more than {format_bytes(_MAX_BYTES)}"
            raise InputError(message, package.place("submissions"))
        name = f"{_destination(folder.name, claim.expectation)}/{submission.name}"
        if name in by_name:
            package.note(entry.path, f"left out: {by_name[name].path} is imported by the same name")
            continue
        if claim.expectation is Expectation.ANY_VERDICT and not claim.score:
            package.note(entry.path, f"no verdict is expected of it, so it is imported as {name}")
        by_name[name] = replace(submission, name=name)
    return list(by_name.values())


def _entries(package: Package) -> Iterator[tuple[Entry, Entry]]:
    """Yield the verdict folder and the entry of each submission."""
    for folder in package.children("submissions"):
        if folder.is_folder and not folder.error:
            yield from ((folder, entry) for entry in sources.programs_in(package, folder.path))
        elif folder.path != _SETTINGS:
            cause = folder.error or "it is in no folder that names a verdict"
            package.note(folder.path, f"left out: {cause}")


def _submission(
    metadata: Metadata,
    entry: Entry,
    submitted: dict[str, bytes],
    claim: Expected,
    included: Included,
) -> Submission:
    """Make a submission of its files. Its `name` does not yet include the verdict folder."""
    catalogue = metadata.catalogue
    language = programs.find_language(submitted, catalogue, claim.language)
    files = {**submitted, **included.copied_for(language.name)}
    # A single file is its own entry point, unless the package brings a driver.
    sole = "" if entry.is_folder else entry.name
    entry_point = claim.entry_point
    if included.has_grader(language.name):  # Then no file of the submission has a main.
        entry_point = next(iter(language.sources(files)), "")
    program = programs.to_program(files, language, entry_point, sole).judgeable(catalogue)
    key = catalogue.language_of(program.main)
    assert key, "a judgeable program has a known suffix"
    if not entry.is_folder and len(files) == 1:
        return Submission(entry.path, program.main, {"": files[sole]}, "", claim, key)
    # With the included files, `a.py` becomes a folder, whose name must differ from `a.cpp`'s.
    name = entry.name if entry.is_folder else entry.name.replace(".", "-")
    return Submission(entry.path, name, program.files, program.main, claim, key)


def _destination(folder: str, expectation: Expectation) -> str:
    """Return a submission's workspace folder: its verdict, then `folder` if that differs."""
    ours = expectation.name.lower()
    return ours if usual_name(folder) == ours else f"{ours}/{folder}"
