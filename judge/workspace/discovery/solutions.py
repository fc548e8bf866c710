"""Gather a problem's solutions from the files of `solutions/<id>/`."""

import os
import sys
from collections.abc import Iterable, Mapping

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


def gather_solutions(
    spec: Spec, files: ProblemFiles, layout: Layout, diagnostics: Diagnostics
) -> tuple[tuple[Solution, ...], tuple[SubmissionRecord, ...]]:
    """Return the solutions by name, and the submissions. A file that is none costs a warning."""
    catalogue, top = layout.catalogue, files.solutions.real if files.solutions else ""
    _check_entry(spec, catalogue, diagnostics)
    entries, submissions = _list(spec, files, layout), []
    if table := entries.pop(SUBMISSIONS_FILE, None):
        with diagnostics.reading(table.path):
            if table.error:
                raise InputError(table.error)
            submissions = read_submissions(table.real)
    imported = {it.solution: (Mention(it.entry, 0),) for it in submissions if it.entry}
    found = candidates(entries, {**imported, **spec.entry})
    report_near_misses(found, spec.entry, diagnostics)
    headers = Headers(found, catalogue.language_of)
    names = sorted((name for name in found if name not in headers), key=natural_key)
    reference = _find_reference(spec, files, {it: found[it] for it in names}, layout, diagnostics)
    grants = _read_grants(spec, files, layout, diagnostics)
    for key, globs in (("libraries", spec.libraries), ("expectations", spec.expectations)):
        _report_unmatched(key, globs, names, files, diagnostics)
    owners = {found[reference].main.real: reference} if reference else {}
    solutions = []
    for name in names:
        entry, main_name, folder = found[name].main, found[name].main_name, found[name].folder
        try:
            if entry.error:
                raise InputError(entry.error)
            language = language_for(main_name, spec.problem, catalogue)
            main = read_source(entry.real, main_name)
            if entry.real != f"{top}/{main_name}" and owners.setdefault(entry.real, name) != name:
                raise InputError(f"a link makes it the same file as {owners[entry.real]}")
            if folder:
                real = os.path.realpath(f"{top}/{folder}")
                own = read_folder(found[name], real, catalogue, diagnostics)
            else:
                own = headers.included_by(main) if str(language) in ("c", "cpp") else ()
        except InputError as error:
            diagnostics.warn(entry.path, f"not judged: {error.message}", error.help)
            # The cause may name another student's file, so it is for the teacher alone.
            remark, stem = f"{name} was not judged", folder or _stem(name, catalogue)
            submissions.append(SubmissionRecord(stem, "", remark, f"{remark}: {error.message}"))
            continue
        libraries = _granted(name, grants, own) if language == "python" else ()
        source = Source(main, (*libraries, *own), folder, entry_of(language))
        stated = _stated(name, spec.expectations)
        solutions.append(Solution(files.id, str(language), source, name == reference, stated))
    return tuple(solutions), tuple(submissions)


def language_for(
    file_name: str, problem: ProblemSpec, catalogue: Catalogue = BUILT_IN
) -> LanguageKey:
    """Return the language of a solution's file, or raise an error that says why it has none."""
    if (language := catalogue.language_of(file_name)) is None:
        help = f"solutions end in {', '.join(catalogue.suffixes)}; {LANGUAGES_FILE} can add others"
        raise InputError("its suffix is of no known language", help=help)
    if not (refusal := format_of(problem.kind).why_not_in(language)):
        return language
    # An entry replaces a built-in language only where it can be used.
    if entry_of(language) and language_of(file_name):
        return language_for(file_name, problem)
    raise InputError(refusal[0], help=refusal[1])


def _stem(name: str, catalogue: Catalogue) -> str:
    """Give `cy` for `cy.pdf`, and for `cy.py.txt` too."""
    stem = os.path.splitext(name)[0]
    return os.path.splitext(stem)[0] if catalogue.language_of(stem) else stem


def _check_entry(spec: Spec, catalogue: Catalogue, diagnostics: Diagnostics) -> None:
    for file in (file for files in spec.entry.values() for file in files):
        if not catalogue.language_of(file.name):
            message = f"{quoted(file.name)}, under entry, is in no known language"
            help = f"give the whole name of a file that ends in {', '.join(catalogue.suffixes)}"
            diagnostics.error(spec.problem.path, message, help, file.line)


def _list(spec: Spec, files: ProblemFiles, layout: Layout) -> dict[str, Entry]:
    if (folder := files.solutions) is None:
        return {}
    reference = spec.reference.name if spec.reference else "reference.py"

    def why_refused(link: Entry) -> str:
        """Refuse a link that would hand in, or show in a report, a file that is someone else's."""
        languages = {layout.catalogue.language_of(name) for name in (link.real, link.name)}
        if not link.is_folder and len(languages) > 1:
            return "it is a link to a file of another kind"
        for guarded in layout.guarded(files):
            is_trusted = link.below(folder) == reference and guarded.path.startswith("solutions")
            if is_within(link.real, guarded.real) and not is_trusted:
                return f"it is a link that leads into {guarded.path}/"
        for system in map(os.path.realpath, _SYSTEM_FOLDERS):
            # Where a link leads is hidden from all solutions, which need these to run at all.
            if is_within(link.real, system) or is_within(system, link.real):
                return "it is a link that leads to the system's own files"
        return ""

    entries = {entry.below(folder): entry for entry in layout.tree.walk(folder, why_refused)}
    return {name: entries[name] for name in sorted(entries, key=natural_key)}


def _find_reference(
    spec: Spec,
    files: ProblemFiles,
    entries: Mapping[str, Candidate],
    layout: Layout,
    diagnostics: Diagnostics,
) -> str | None:
    if mention := spec.reference:
        if mention.name in entries:
            return mention.name
        diagnostics.error(
            files.spec.path,
            f"the reference {quoted(mention.name)} is not in solutions/{files.id}/",
            suggest(mention.name, entries, "solutions"),
            mention.line,
        )
        return None
    if "reference.py" in entries:
        return "reference.py"
    named = [
        name
        for name, it in entries.items()
        if (it.folder or name.rpartition(".")[0]) == "reference"
        and layout.catalogue.language_of(it.main_name)
    ]
    return named[0] if len(named) == 1 else None


def _read_grants(
    spec: Spec, files: ProblemFiles, layout: Layout, diagnostics: Diagnostics
) -> dict[str, list[SourceFile]]:
    """Return the library files that each glob grants."""
    grants: dict[str, list[SourceFile]] = {}
    for glob, libraries in spec.libraries.items():
        grants[glob.name] = []
        for library in libraries:
            try:
                grants[glob.name] += layout.library(library.name)
            except InputError as error:
                diagnostics.error(files.spec.path, error.message, error.help, library.line)
    return grants


def _granted(
    name: str, grants: Mapping[str, list[SourceFile]], own: Iterable[SourceFile]
) -> tuple[SourceFile, ...]:
    """A solution's own file comes before a library of the same name."""
    files = {it.name: it for glob in grants if matches_glob(name, glob) for it in grants[glob]}
    return tuple(files[key] for key in sorted(files.keys() - {file.name for file in own}))


def _stated(name: str, stated: Mapping[Mention, StatedExpectation]) -> StatedExpectation | None:
    """A solution's own name wins over any glob, and a later glob over an earlier one."""
    globs = [glob for glob in stated if matches_glob(name, glob.name)]
    return stated[max(globs[::-1], key=lambda glob: glob.name == name)] if globs else None


def _report_unmatched(
    key: str,
    globs: Iterable[Mention],
    names: list[str],
    files: ProblemFiles,
    diagnostics: Diagnostics,
) -> None:
    for glob in globs:
        if not any(matches_glob(name, glob.name) for name in names):
            message = f"{quoted(glob.name)} under {key} matches no solution"
            help = suggest(glob.name, names, "solutions")
            diagnostics.warn(files.spec.path, message, help, glob.line)
