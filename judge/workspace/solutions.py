"""Gather a problem's solutions from the files of `solutions/<id>/`."""

import os
import sys
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from judge.languages.catalogue import SUFFIXES, language_of
from judge.model.problem import Problem
from judge.model.solution import Solution
from judge.model.source import Source, SourceFile
from judge.workspace.faults import Fault, Findings, quoted
from judge.workspace.fields import suggest
from judge.workspace.files import read_source
from judge.workspace.layout import Layout, ProblemFiles
from judge.workspace.spec import Spec
from judge.workspace.tree import Entry, is_within, natural_key

_SYSTEM_FOLDERS = (
    *("/dev", "/etc", "/proc", "/sys"),
    *(
        os.path.join(prefix, name)
        for prefix in ("/", "/usr", "/usr/local", sys.base_prefix, sys.prefix)
        for name in ("bin", "include", "lib", "lib64", "libexec")
    ),
)


def gather_solutions(
    spec: Spec, files: ProblemFiles, layout: Layout, findings: Findings
) -> tuple[Solution, ...]:
    """Return the solutions by name. A file that cannot be one costs only a warning."""
    entries = _list(spec, files, layout)
    reference = _find_reference(spec, files, entries, findings)
    grants = _read_grants(spec, files, entries, layout, findings)
    owners = {entries[reference].real: reference} if reference else {}
    solutions = []
    for name, entry in entries.items():
        try:
            if entry.obstacle:
                raise Fault(entry.obstacle)
            language = language_for(name, spec.problem)
            main = read_source(entry.real, name)
            is_linked = files.solutions and entry.real != f"{files.solutions.real}/{name}"
            if is_linked and owners.setdefault(entry.real, name) != name:
                raise Fault(f"a link makes it the same file as {owners[entry.real]}")
        except Fault as fault:
            findings.warn(entry.path, f"not judged: {fault}", fault.help)
            continue
        companions = _granted(name, grants) if language == "python" else ()
        source = Source(main, companions)
        solutions.append(Solution(spec.problem.id, language, source, name == reference))
    return tuple(solutions)


def language_for(file_name: str, problem: Problem) -> str:
    """Return the language of a solution's file, or raise a fault that says why it has none."""
    if (language := language_of(file_name)) is None:
        help = f"solutions end in {', '.join(SUFFIXES)}"
        raise Fault("its suffix is of no known language", help=help)
    if problem.function and file_name.endswith(".c"):
        raise Fault("C is for stdin/stdout problems only", help="write it as a .cpp file")
    if problem.function and problem.function.uses_any and language != "python":
        raise Fault("a problem that uses the type any takes only Python solutions")
    return language


def _list(spec: Spec, files: ProblemFiles, layout: Layout) -> dict[str, Entry]:
    if (folder := files.solutions) is None:
        return {}
    reference = spec.reference.name if spec.reference else "reference.py"

    def objection(link: Entry) -> str:
        """Refuse a link that would hand in, or show in a report, a file that is someone else's."""
        if not link.is_folder and language_of(link.real) != language_of(link.name):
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

    entries = {entry.below(folder): entry for entry in layout.tree.walk(folder, objection)}
    return {name: entries[name] for name in sorted(entries, key=natural_key)}


def _find_reference(
    spec: Spec, files: ProblemFiles, entries: Mapping[str, Entry], findings: Findings
) -> str | None:
    if mention := spec.reference:
        if mention.name in entries:
            return mention.name
        findings.error(
            files.spec.path,
            f"the reference {quoted(mention.name)} is not in solutions/{files.id}/",
            suggest(mention.name, entries, "solutions"),
            mention.line,
        )
        return None
    if "reference.py" in entries:
        return "reference.py"
    named = [it for it in entries if it.rpartition(".")[0] == "reference" and language_of(it)]
    return named[0] if len(named) == 1 else None


def _read_grants(
    spec: Spec, files: ProblemFiles, names: Iterable[str], layout: Layout, findings: Findings
) -> dict[str, list[SourceFile]]:
    """Return the library files that each glob grants."""
    grants: dict[str, list[SourceFile]] = {}
    for glob, libraries in spec.libraries.items():
        if not any(_matches(name, glob.name) for name in names):
            help = suggest(glob.name, list(names), "solutions")
            message = f"{quoted(glob.name)} under libraries matches no solution"
            findings.warn(files.spec.path, message, help, glob.line)
        grants[glob.name] = []
        for library in libraries:
            try:
                grants[glob.name] += layout.library(library.name)
            except Fault as fault:
                findings.error(files.spec.path, str(fault), fault.help, library.line)
    return grants


def _granted(name: str, grants: Mapping[str, list[SourceFile]]) -> tuple[SourceFile, ...]:
    files = {it.name: it for glob in grants if _matches(name, glob) for it in grants[glob]}
    return tuple(files[key] for key in sorted(files))


def _matches(name: str, glob: str) -> bool:
    return name == glob or fnmatchcase(name, glob)
