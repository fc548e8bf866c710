"""Read a problem from a program's own data, with the readers that files go through."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from judge.files.reading import source_of_text
from judge.languages.catalogue import SUFFIXES, Catalogue, entry_of, language_of
from judge.model.diagnostic import Diagnostic, Diagnostics, InputError, Location, quoted
from judge.model.problem import Answers
from judge.model.source import Source
from judge.model.suite import Case, Solution, Suite
from judge.workspace.cases.gather import CaseGatherer
from judge.workspace.cases.text import read_case, with_implied_disk
from judge.workspace.discovery.solutions import language_for
from judge.workspace.spec.consistency import report_mismatches
from judge.workspace.spec.read import read_spec_node
from judge.workspace.yaml.data import DataTree
from judge.workspace.yaml.fields import suggest

_SPEC = "spec"
_GROUP = "cases"
"""The group of cases that are given as one list."""
_FOR_WORKSPACES = {
    "reference": "give its code as the argument reference=",
    "libraries": "put the library's code in the solution",
    "entry": "give each solution as one text",
    "expectations": "look at each result's verdict",
}


def read_suite(
    problem_id: str,
    spec_data: object,
    cases: Iterable[object] | Mapping[str, Iterable[object]],
    reference: tuple[str, str] | None,
    programs: Mapping[str, str],
) -> tuple[Suite, list[Diagnostic]]:
    """Return a suite and its warnings, or raise the first InputError.

    `reference` is code and its language. `programs` stands for the files below `problems/`.
    """
    groups = _groups(cases)
    find_program, tree = partial(_program, programs), DataTree(spec_data, _SPEC)
    with _first_error_raised(tree) as diagnostics:
        spec = read_spec_node(problem_id, tree.root, find_program, diagnostics)
        for key in filter(_FOR_WORKSPACES.get, spec.lines):
            raise InputError(f"'{key}' names files", spec.lines[key], _FOR_WORKSPACES[key])
    problem = replace(spec.problem, path=_SPEC)
    if reference and "answers" not in spec.lines:
        problem = replace(problem, answers=Answers.REFERENCE)
    spec = replace(spec, problem=problem)
    with _first_error_raised(tree, diagnostics):
        gatherer = CaseGatherer(spec, find_program, diagnostics, hides_values=False)
        gatherer.check_groups(set(groups))
    read = tuple(case for it in groups.items() for case in _read_group(gatherer, *it))
    suite = Suite(with_implied_disk(problem, read), read, ())
    if reference:
        suite = replace(suite, solutions=(solution_of_text(suite, *reference, is_reference=True),))
    if not read:
        raise InputError("the problem has no cases")
    if not reference and suite.lacks_answers:
        help = _FOR_WORKSPACES["reference"]
        raise problem.error("there is no reference solution to give the answers", help)
    with _first_error_raised(tree, diagnostics):
        report_mismatches(replace(spec, problem=suite.problem), read, diagnostics)
    return suite, [replace(it, location=tree.place(it.location)) for it in diagnostics.warnings]


def solution_of_text(
    suite: Suite, code: str, language: str, is_reference: bool = False
) -> Solution:
    """Raise InputError if the suite's problem takes no solution in the language."""
    catalogue = Catalogue(suite.languages)
    suffixes = {str(key): suffix for suffix, key in reversed(catalogue.suffixes.items())}
    if language not in suffixes:
        help = suggest(str(language), list(map(str, catalogue.languages)), "languages")
        raise InputError(f"there is no language {quoted(str(language))}", help=help)
    name = ("reference" if is_reference else "solution") + suffixes[language]
    key = language_for(name, suite.problem, catalogue)
    source = Source(source_of_text(name, code), language=entry_of(key))
    return Solution(suite.problem.id, str(key), source, is_reference)


def _groups(cases: object) -> dict[str, tuple[str, object]]:
    """Give each group's cases, after what the program would call them."""
    if isinstance(cases, Mapping):
        return {str(group): (f"cases[{group!r}]", items) for group, items in cases.items()}
    return {_GROUP: ("cases", cases)}


def _read_group(gatherer: CaseGatherer, group: str, named: tuple[str, object]) -> Iterator[Case]:
    name, items = named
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
    """Of the errors that are noted or raised inside, raise the first, with its place in `tree`."""
    diagnostics = kept or Diagnostics()
    with diagnostics:
        yield diagnostics
    for error in diagnostics.errors[:1]:
        raise InputError(error.message, tree.place(error.location), error.help)


def _program(programs: Mapping[str, str], name: str, line: int, role: str = "checker") -> Source:
    """It has the other files of its folder beside it."""
    if name not in programs:
        help = f"give its code as programs={{{name!r}: code}}"
        raise InputError(f"the {role} {quoted(name)} is not among the programs", line, help)
    if language_of(name) is None:
        help = f"programs end in {', '.join(SUFFIXES)}"
        raise InputError(f"the {role} {quoted(name)} is in no known language", line, help)
    folder = posixpath.join(posixpath.dirname(name), "")
    beside = sorted(it for it in programs if it != name and it.startswith(folder))
    for path in (name, *beside):
        if {"", ".", ".."} & set(path.split("/")):
            raise InputError(f"a program's file cannot be named {quoted(path)}", line)
    companions = (source_of_text(it.removeprefix(folder), programs[it]) for it in beside)
    return Source(source_of_text(name, programs[name]), tuple(companions))
