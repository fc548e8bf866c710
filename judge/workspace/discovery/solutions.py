"""Gather a problem's solutions from the files of `solutions/<id>/`."""

import os
import sys
from collections.abc import Collection, Iterable, Mapping

from judge.files.reading import read_source
from judge.languages.catalogue import BUILT_IN, Catalogue, entry_of, language_of
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.problem import ProblemSpec
from judge.model.source import LanguageKey, Source, SourceFile
from judge.model.suite import Solution, SubmissionRecord
from judge.model.text import natural_key
from judge.model.verdict import StatedExpectation
from judge.roster.submissions import SUBMISSIONS_FILE, read_submissions
from judge.workspace.discovery.layout import Layout, ProblemFiles
from judge.workspace.discovery.solution_files import (
    Candidate,
    Headers,
    candidates,
    matches_glob,
    read_folder,
    report_near_misses,
)
from judge.workspace.discovery.tree import Entry, is_within
from judge.workspace.kinds.registry import format_of
from judge.workspace.language_entries import LANGUAGES_FILE
from judge.workspace.spec.read import Spec
from judge.workspace.yaml.fields import Mention, suggest

_SYSTEM_FOLDERS = (
    *("/dev", "/etc", "/proc", "/sys"),
    *(
        os.path.join(prefix, name)
        for prefix in ("/", "/usr", "/usr/local", sys.base_prefix, sys.prefix)
        for name in ("bin", "include", "lib", "lib64", "libexec")
    ),
)


class SolutionGatherer:
    """Finds and reads one problem's solutions, and applies the spec's keys about them."""

    def __init__(
        self, spec: Spec, files: ProblemFiles, layout: Layout, diagnostics: Diagnostics
    ) -> None:
        self._spec, self._files, self._layout, self._diagnostics = spec, files, layout, diagnostics
        self._catalogue = layout.catalogue

    def gather(self) -> tuple[tuple[Solution, ...], tuple[SubmissionRecord, ...]]:
        """Return the solutions, sorted by name, and the submissions. Warn of unusable files."""
        spec, diagnostics = self._spec, self._diagnostics
        self._check_entry()
        entries, submissions = self._list(), []
        if table := entries.pop(SUBMISSIONS_FILE, None):
            with diagnostics.reading(table.path):
                submissions = read_submissions(table.usable_path())
        imported = {row.solution: (Mention(row.entry, 0),) for row in submissions if row.entry}
        by_name = candidates(entries, {**imported, **spec.entry})
        report_near_misses(by_name, spec.entry, diagnostics)
        headers = Headers(by_name, self._catalogue.language_of)
        names = sorted(by_name, key=natural_key)
        by_name = {name: by_name[name] for name in names if name not in headers}
        reference, grants = self._find_reference(by_name), self._read_grants()
        self._report_unmatched("libraries", spec.libraries, by_name)
        self._report_unmatched("expectations", spec.expectations, by_name)
        owners = {by_name[reference].main.real: reference} if reference else {}
        solutions = []
        for name, candidate in by_name.items():
            try:
                language, main, companions = self._read(name, candidate, headers, owners)
            except InputError as error:
                diagnostics.warn(candidate.main.path, f"not judged: {error.message}", error.help)
                # The cause may name another student's file, so it is for the teacher alone.
                remark, stem = f"{name} was not judged", candidate.folder or self._stem(name)
                submissions.append(SubmissionRecord(stem, "", remark, f"{remark}: {error.message}"))
                continue
            libraries = _granted(name, grants, companions) if language == "python" else ()
            source = Source(main, (*libraries, *companions), candidate.folder, entry_of(language))
            stated, is_reference = _stated(name, spec.expectations), name == reference
            solutions.append(Solution(self._files.id, str(language), source, is_reference, stated))
        return tuple(solutions), tuple(submissions)

    def _read(
        self, name: str, candidate: Candidate, headers: Headers, owners: dict[str, str]
    ) -> tuple[LanguageKey, SourceFile, tuple[SourceFile, ...]]:
        """Read a solution's files. `owners` maps real paths to the solutions that have them."""
        top = self._files.solutions.real if self._files.solutions else ""
        path, main_name = candidate.main.usable_path(), candidate.main_name
        language = language_for(main_name, self._spec.problem, self._catalogue)
        main = read_source(path, main_name)
        if path != f"{top}/{main_name}" and owners.setdefault(path, name) != name:
            raise InputError(f"a link makes it the same file as {owners[path]}")
        if candidate.folder:
            real = os.path.realpath(f"{top}/{candidate.folder}")
            return language, main, read_folder(candidate, real, self._catalogue, self._diagnostics)
        return language, main, headers.included_by(main) if str(language) in ("c", "cpp") else ()

    def _stem(self, name: str) -> str:
        """Strip a file's suffix, and a language's before it: `cy.pdf` and `cy.py.txt` give `cy`."""
        stem = os.path.splitext(name)[0]
        return os.path.splitext(stem)[0] if self._catalogue.language_of(stem) else stem

    def _check_entry(self) -> None:
        for file in (file for files in self._spec.entry.values() for file in files):
            if not self._catalogue.language_of(file.name):
                message = f"{quoted(file.name)}, under entry, is in no known language"
                suffixes = ", ".join(self._catalogue.suffixes)
                help = f"give the whole name of a file that ends in {suffixes}"
                self._diagnostics.error(self._spec.problem.path, message, help, file.line)

    def _list(self) -> dict[str, Entry]:
        if (folder := self._files.solutions) is None:
            return {}
        walk = self._layout.tree.walk(folder, lambda link: self._why_refused(link, folder))
        entries = {entry.below(folder): entry for entry in walk}
        return {name: entries[name] for name in sorted(entries, key=natural_key)}

    def _why_refused(self, link: Entry, folder: Entry) -> str:
        """Return a reason to refuse a link that could submit or reveal another's file, or ""."""
        reference = self._spec.reference.name if self._spec.reference else "reference.py"
        languages = {self._catalogue.language_of(name) for name in (link.real, link.name)}
        if not link.is_folder and len(languages) > 1:
            return "it is a link to a file of another kind"
        for guarded in self._layout.guarded(self._files):
            is_trusted = link.below(folder) == reference and guarded.path.startswith("solutions")
            if is_within(link.real, guarded.real) and not is_trusted:
                return f"it is a link that leads into {guarded.path}/"
        for system in map(os.path.realpath, _SYSTEM_FOLDERS):
            # Where a link leads is hidden from all solutions, which need these to run at all.
            if is_within(link.real, system) or is_within(system, link.real):
                return "it is a link that leads to the system's own files"
        return ""

    def _find_reference(self, by_name: Mapping[str, Candidate]) -> str | None:
        if mention := self._spec.reference:
            if mention.name in by_name:
                return mention.name
            message = f"the reference {quoted(mention.name)} is not in solutions/{self._files.id}/"
            help = suggest(mention.name, by_name, "solutions")
            self._diagnostics.error(self._files.spec.path, message, help, mention.line)
            return None
        if "reference.py" in by_name:
            return "reference.py"
        named = [
            name
            for name, candidate in by_name.items()
            if (candidate.folder or name.rpartition(".")[0]) == "reference"
            and self._catalogue.language_of(candidate.main_name)
        ]
        return named[0] if len(named) == 1 else None

    def _read_grants(self) -> dict[str, list[SourceFile]]:
        """Return the library files that the spec's `libraries` grants to each solution glob."""
        grants: dict[str, list[SourceFile]] = {}
        for glob, libraries in self._spec.libraries.items():
            grants[glob.name] = []
            for library in libraries:
                try:
                    grants[glob.name] += self._layout.library(library.name)
                except InputError as error:
                    path = self._files.spec.path
                    self._diagnostics.error(path, error.message, error.help, library.line)
        return grants

    def _report_unmatched(self, key: str, globs: Iterable[Mention], names: Collection[str]) -> None:
        for glob in globs:
            if not any(matches_glob(name, glob.name) for name in names):
                message = f"{quoted(glob.name)} under {key} matches no solution"
                help = suggest(glob.name, names, "solutions")
                self._diagnostics.warn(self._files.spec.path, message, help, glob.line)


def language_for(
    file_name: str, problem: ProblemSpec, catalogue: Catalogue = BUILT_IN
) -> LanguageKey:
    """Return a solution file's language. Raise InputError if the problem cannot use it."""
    if (language := catalogue.language_of(file_name)) is None:
        help = f"solutions end in {', '.join(catalogue.suffixes)}; {LANGUAGES_FILE} can add others"
        raise InputError("its suffix is of no known language", help=help)
    if not (refusal := format_of(problem.kind).why_not_in(language)):
        return language
    # If a languages.yaml entry cannot run this kind, fall back on the built-in language.
    if entry_of(language) and language_of(file_name):
        return language_for(file_name, problem)
    raise InputError(refusal[0], help=refusal[1])


def _granted(
    name: str, grants: Mapping[str, list[SourceFile]], companions: Iterable[SourceFile]
) -> tuple[SourceFile, ...]:
    """Return the library files granted to a solution, less those that its own files shadow."""
    globs = (glob for glob in grants if matches_glob(name, glob))
    files = {file.name: file for glob in globs for file in grants[glob]}
    return tuple(files[key] for key in sorted(files.keys() - {file.name for file in companions}))


def _stated(name: str, stated: Mapping[Mention, StatedExpectation]) -> StatedExpectation | None:
    """Return a solution's stated expectation. Its exact name wins, and then the last glob."""
    globs = [glob for glob in stated if matches_glob(name, glob.name)]
    return stated[max(globs[::-1], key=lambda glob: glob.name == name)] if globs else None
