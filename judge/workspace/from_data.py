"""Build a suite from Python data, with the same readers and checks as a workspace's files."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from judge.files.forks import NO_FORK
from judge.files.reading import source_of_text
from judge.languages.catalogue import SUFFIXES, Catalogue, entry_of, language_of
from judge.languages.names import usual_name
from judge.model.diagnostic import Diagnostic, Diagnostics, InputError, Location, quoted
from judge.model.kinds import Tests
from judge.model.problem import Answers, ProblemSpec
from judge.model.settings import IncludedFolder
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution, Suite, with_implied_disk
from judge.workspace.cases.gather import CaseGatherer
from judge.workspace.cases.text import read_case
from judge.workspace.discovery.includes import with_outer_includes
from judge.workspace.discovery.solutions import language_for
from judge.workspace.spec.consistency import report_mismatches
from judge.workspace.spec.limits import read_limits
from judge.workspace.spec.read import Spec, read_isolation, read_spec_node
from judge.workspace.yaml.data import DataTree
from judge.workspace.yaml.fields import suggest

_SPEC = "spec"
_FOR_WORKSPACES = {
    "reference": "give its code as the argument reference=",
    "libraries": "put the library's code in the solution",
    "entry": "give each solution as one text",
    "expectations": "look at each result's verdict",
}


def read_suite(
    problem_id: str,
    spec_data: object,
    cases: Iterable[object] | Mapping[str, object],
    reference: tuple[str, str] | None,
    programs: Mapping[str, str],
) -> tuple[Suite, list[Diagnostic]]:
    """Build a suite from Python data. Return it with its warnings, or raise the first InputError.

    `reference` is code and its language. `programs` maps paths below `problems/` to their code.
    """
    groups = _groups(cases)
    find_program, tree = partial(_program, programs), DataTree(spec_data, _SPEC)
    with _first_error_raised(tree) as diagnostics:
        spec = read_spec_node(problem_id, tree.root, find_program, diagnostics)
        spec = spec.with_builds(_GivenFiles(programs), diagnostics)
        for key in filter(_FOR_WORKSPACES.get, spec.lines):
            raise InputError(f"'{key}' names files", spec.lines[key], _FOR_WORKSPACES[key])
    problem = replace(spec.problem, path=_SPEC)
    if reference and "answers" not in spec.lines:
        problem = replace(problem, answers=Answers.REFERENCE)
    spec = replace(spec, problem=problem)
    gatherer = CaseGatherer(spec, find_program, diagnostics, hides_values=False)
    if isinstance(problem.kind, Tests):
        problem, loaded = _read_tests(spec, cases, tree, diagnostics)
        groups = {case.group: ("", None) for case in loaded}
    with _first_error_raised(tree, diagnostics):
        gatherer.check_groups(set(groups))
    if not isinstance(problem.kind, Tests):
        loaded = tuple(c for name in groups for c in _read_group(gatherer, name, *groups[name]))
    suite = Suite(with_implied_disk(problem, loaded), loaded, ())
    if reference:
        suite = replace(suite, solutions=(solution_of_text(suite, *reference, is_reference=True),))
    if not loaded:
        raise InputError("the problem has no cases")
    if not reference and suite.lacks_answers:
        help = _FOR_WORKSPACES["reference"]
        raise problem.error("there is no reference solution to give the answers", help)
    with _first_error_raised(tree, diagnostics):
        report_mismatches(replace(spec, problem=suite.problem), loaded, diagnostics)
    warnings = diagnostics.warnings
    return suite, [replace(warning, location=tree.place(warning.location)) for warning in warnings]


def with_overrides(problem: ProblemSpec, limits: object, isolation: object) -> ProblemSpec:
    """Return a problem with a caller's `limits` and `isolation`, each unless it is None."""
    if limits is not None:
        with _first_error_raised(tree := DataTree(limits, "limits")) as diagnostics:
            own = read_limits(tree.root, diagnostics, problem.limits, "limits")
        problem = replace(problem, limits=own)
    if isolation is not None:
        with _first_error_raised(tree := DataTree(isolation, "isolation")):
            wanted = read_isolation(tree.root)
        # As with `--isolation`, a problem whose cases cannot share a process keeps its own.
        problem = problem if problem.why_not_shared else replace(problem, isolation=wanted)
    return problem


def solution_of_text(
    suite: Suite, code: str, language: str, is_reference: bool = False
) -> Solution:
    """Make a solution from code. Raise InputError if the problem does not accept the language."""
    catalogue = Catalogue(suite.languages)
    suffixes = {str(key): suffix for suffix, key in reversed(catalogue.suffixes.items())}
    if language not in suffixes and type(language) is str:
        language = usual_name(language)
    if language not in suffixes:
        help = suggest(str(language), list(map(str, catalogue.languages)), "languages")
        raise InputError(f"there is no language {quoted(str(language))}", help=help)
    name = ("reference" if is_reference else "solution") + suffixes[language]
    key = language_for(name, suite.problem, catalogue)
    source = Source(source_of_text(name, code), language=entry_of(key))
    return Solution(suite.problem.id, str(key), source, is_reference)


def _read_tests(
    spec: Spec, files: object, tree: DataTree, diagnostics: Diagnostics
) -> tuple[ProblemSpec, tuple[Case, ...]]:
    """Collect the tests of files that are given as a mapping from their names to their text."""
    with NO_FORK:
        from judge.workspace.cases.collecting import with_tests

    if not isinstance(files, Mapping) or not all(type(text) is str for text in files.values()):
        help = "give them like {'test_basic.py': code}"
        raise InputError("with 'tests', the cases are files", Location("cases"), help)
    for name in files:
        _require_plain_path(name, Location("cases"))
    sources = [source_of_text(name, text) for name, text in files.items()]
    problem, cases = with_tests(spec, sources, "", (), diagnostics)
    for error in diagnostics.errors[:1]:
        is_in_spec = error.location and error.location.path == _SPEC
        place = tree.place(error.location) if is_in_spec else error.location
        raise InputError(error.message, place, error.help)
    return problem, cases


def _require_plain_path(path: str, place: Location | int) -> None:
    if {"", ".", ".."} & set(path.split("/")):
        raise InputError(f"a program's file cannot be named {quoted(path)}", place)


def _groups(cases: object) -> dict[str, tuple[str, object]]:
    """Map each group's name to what errors call it, such as `cases['small']`, and to its cases."""
    if isinstance(cases, Mapping):
        return {str(group): (f"cases[{group!r}]", items) for group, items in cases.items()}
    return {"cases": ("cases", cases)}


def _read_group(gatherer: CaseGatherer, group: str, name: str, items: object) -> Iterator[Case]:
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
        help = "give a list of cases, or a dict from groups' names to such lists"
        raise InputError("it must be a list of cases", Location(name), help)
    file = gatherer.case_file(group, name)
    for position, item in enumerate(items):
        tree = DataTree(item, f"{name}[{position}]")
        with _first_error_raised(tree) as diagnostics:
            case = read_case(tree.root, position, file, diagnostics)
            gatherer.add(case := replace(case, location=tree.place()))
        yield case


@contextmanager
def _first_error_raised(tree: DataTree, kept: Diagnostics | None = None) -> Iterator[Diagnostics]:
    """Raise the first error that is reported or raised in the block, with its path in `tree`."""
    diagnostics = kept or Diagnostics()
    with diagnostics:
        yield diagnostics
    for error in diagnostics.errors[:1]:
        raise InputError(error.message, tree.place(error.location), error.help)


@dataclass(frozen=True, slots=True)
class _GivenFiles:
    """Finds the files of `include` and `grader` among the programs that the caller gave."""

    programs: Mapping[str, str]

    def included_folder(self, path: str) -> IncludedFolder:
        names = sorted(name for name in self.programs if name.startswith(f"{path}/"))
        if not names:
            help = f"give its files as programs={{{path + '/name.h'!r}: code}}"
            raise InputError(f"no file of {quoted(path)} is among the programs", help=help)
        files = (replace(self.grader_file(name), name=name[len(path) + 1 :]) for name in names)
        return IncludedFolder(path, tuple(files))

    def grader_file(self, path: str) -> SourceFile:
        if path not in self.programs:
            help = f"give its code as programs={{{path!r}: code}}"
            raise InputError(f"the grader's {quoted(path)} is not among the programs", help=help)
        _require_plain_path(path, Location("programs"))
        return source_of_text(path, self.programs[path])


def _program(programs: Mapping[str, str], name: str, line: int, role: str = "checker") -> Source:
    """Return the program `name` from `programs`, with the other files of its folder."""
    if name not in programs:
        help = f"give its code as programs={{{name!r}: code}}"
        raise InputError(f"the {role} {quoted(name)} is not among the programs", line, help)
    if language_of(name) is None:
        help = f"programs end in {', '.join(SUFFIXES)}"
        raise InputError(f"the {role} {quoted(name)} is in no known language", line, help)
    folder = posixpath.join(posixpath.dirname(name), "")
    beside = sorted(path for path in programs if path != name and path.startswith(folder))
    for path in (name, *beside):
        _require_plain_path(path, line)
    companions = (source_of_text(path.removeprefix(folder), programs[path]) for path in beside)
    program = Source(source_of_text(name, programs[name]), tuple(companions))
    return with_outer_includes(program, programs, lambda path: source_of_text(path, programs[path]))
