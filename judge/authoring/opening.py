"""Load the problems that a command works on, and find the solutions that it names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.authoring.domains import domains_of
from judge.authoring.errors import spec_error
from judge.model.diagnostic import InputError, did_you_mean
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.workspace.faults import Findings
from judge.workspace.layout import Layout
from judge.workspace.loading import Workspace
from judge.workspace.suites import read_suite
from judge.workspace.targets import Selection, select
from judge.workspace.tree import Entry, Tree


def open_problem(layout: Layout, problem_id: str, without: str = "") -> Workspace:
    """Read a problem, which may have no cases yet, as if the file `without` were not there."""
    if without:
        layout.tree = _TreeWithout(layout.tree, without)
    findings = Findings()
    suite = read_suite(layout.find(problem_id), layout, findings)
    return Workspace(
        Path(layout.tree.root),
        (suite,) if suite else (),
        tuple(findings.errors),
        tuple(findings.hook_errors),
        tuple(findings.warnings),
        tuple(sorted(layout.tree.outside)),
    )


def satisfiable(workspace: Workspace) -> Workspace:
    """Turn each problem that no input could suit into an error."""
    suites, errors = [], list(workspace.errors)
    for suite in workspace.suites:
        try:
            domains_of(suite.problem)
            suites.append(suite)
        except InputError as error:
            errors.append(error.diagnostic)
    return replace(workspace, suites=tuple(suites), errors=tuple(errors))


def problem_named(target: str, layout: Layout) -> str:
    """Return the id of a problem given by its id, or by a path that the shell completed."""
    paths = select([target], layout).paths
    ids = [it for it in layout.problems if f"solutions/{it}" in paths]
    if not ids:
        raise InputError(f"{target} is not a problem", help="name the problem, then the solutions")
    return ids[0]


def solutions_named(targets: Sequence[str], suite: Suite, layout: Layout) -> list[Solution]:
    """Each target is a file or a folder, by its path or by its name below `solutions/<id>/`."""
    folder = f"solutions/{suite.problem.id}"
    found: dict[str, Solution] = {}
    for target in targets:
        named = _held(Selection(frozenset({f"{folder}/{target.rstrip('/')}"})), suite)
        with suppress(InputError):
            named = named or _held(select([target], layout), suite)
        if not named:
            name = target.rpartition(f"{folder}/")[2]
            names = [solution.name for solution in suite.solutions]
            close = [it for it in names if it.endswith(f"/{name}")]
            help = did_you_mean(close[0] if close else name, names)
            help = help or f"`judge list {suite.problem.id}` shows those that it has"
            raise InputError(f"{target} is not a solution of {suite.problem.id}", help=help)
        found |= {solution.name: solution for solution in named}
    return list(found.values())


def reference_of(suite: Suite) -> Solution:
    if suite.reference is None:
        raise spec_error(
            suite.problem,
            "there is no reference solution to give the expected answers",
            f"add solutions/{suite.problem.id}/reference.py, or name another with the key"
            " 'reference'",
        )
    return suite.reference


def _held(selection: Selection, suite: Suite) -> list[Solution]:
    return [solution for solution in suite.solutions if selection.holds(solution.path)]


class _TreeWithout(Tree):
    def __init__(self, tree: Tree, path: str) -> None:
        super().__init__(Path(tree.root))
        self.outside, self._path = tree.outside, path

    def walk(
        self, folder: Entry, objection: Callable[[Entry], str] = lambda link: ""
    ) -> Iterator[Entry]:
        return (entry for entry in super().walk(folder, objection) if entry.path != self._path)
