"""Read a Kattis package's `include/`: the files that are added to every submission."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass

from judge.importers.kattis import sources
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package
from judge.importers.packages import programs
from judge.languages.catalogue import LINKS_ANY_FILE, language_of
from judge.model.settings import BuildSettings, IncludedFolder
from judge.model.source import SourceFile
from judge.workspace.discovery.includes import included
from judge.workspace.spec.builds import module_name


@dataclass(frozen=True, slots=True)
class Included:
    """A package's included files. Those that fit become a spec's `grader` or `include`."""

    builds: tuple[BuildSettings, ...]
    copied: Mapping[str, Mapping[str, bytes]]
    """The files that do not fit, and are copied into each submission, by Kattis's language."""

    def copied_for(self, language: str) -> Mapping[str, bytes]:
        is_built_in = any(build.language == language for build in self.builds)
        return {} if is_built_in else self.copied.get(language, self.copied.get("default", {}))

    def has_grader(self, language: str) -> bool:
        return any(build.grader for build in self.builds if build.language == language)

    @property
    def files(self) -> dict[str, bytes]:
        """The files that `builds` names, by their paths in the workspace."""
        files: dict[str, bytes] = {}
        for build in self.builds:
            files |= {f"problems/{file.name}": file.data for file in build.grader}
            for folder in build.include:
                files |= {f"{folder.path}/{file.name}": file.data for file in folder.files}
        return files


def read_included(package: Package, metadata: Metadata) -> Included:
    builds, copied = [], {}
    for entry in package.children("include"):
        with package.reading(entry.path):
            files = sources.read_files(package, entry, metadata.constants)
        if build := _as_build(package.id, entry.name, files, metadata):
            builds.append(build)
        else:
            copied[entry.name] = files
            help = "They are added to the package's submissions, but to no solution of your own."
            package.note(entry.path, "these included files are not supported", help)
    return Included(tuple(builds), copied)


def _as_build(
    problem_id: str, language: str, files: Mapping[str, bytes], metadata: Metadata
) -> BuildSettings | None:
    """Return a language's files as a grader if one has `main`, or else as a folder to include.

    Return None if they rely on the names of a submission's files, or are neither.
    """
    if language not in LINKS_ANY_FILE or not all(map(metadata.catalogue.is_code, files)):
        return None
    wanted = (posixpath.basename(name) for data in files.values() for name in included(data))
    if not set(map(posixpath.basename, files)).issuperset(wanted):
        return None
    folder = f"{problem_id}_include/{language}"
    units = [name for name in files if language_of(name) == language]
    mains = [name for name in units if programs.has_main(language, files[name])]
    if len(mains) == 1 and "/" not in mains[0]:
        names = sorted(files, key=lambda name: name not in mains)
        grader = tuple(SourceFile(f"{folder}/{name}", files[name]) for name in names)
        return BuildSettings(language, grader=grader, module=module_name(problem_id, language))
    # In C and C++, `include` gives only headers, so other files would not be built.
    if mains or (units and language in ("c", "cpp")):
        return None
    given = tuple(SourceFile(name, data) for name, data in files.items())
    return BuildSettings(language, include=(IncludedFolder(f"problems/{folder}", given),))
