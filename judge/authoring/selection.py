"""Open the problem that a command works on, and find the solutions that it names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import Given
from judge.authoring.trial_runner import TrialRunner
from judge.engine.host import confinement_for
from judge.engine.pool import WorkerPool
from judge.judging.options import Settings
from judge.model.diagnostic import InputError, JudgeError, Severity, Tell, did_you_mean
from judge.model.suite import Solution, Suite
from judge.sandbox.confinement import Confinement
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import Selection, find_root, select
from judge.workspace.load import load_alone


@dataclass(frozen=True, slots=True)
class ProblemContext:
    root: Path
    layout: Layout
    suite: Suite
    trials: TrialRunner
    pool: WorkerPool
    sandbox: str
    denied_paths: tuple[Path, ...]

    @property
    def confinement(self) -> Confinement:
        """The pool's confinement, for a program that is run outside the pool."""
        return confinement_for(self.sandbox, self.denied_paths)

    def is_hidden(self, given: Given) -> bool:
        """Whether an input happens to be that of a hidden case, and of no visible one."""
        mark = input_hash(given)
        alike = [case for case in self.suite.cases if input_hash(case.input) == mark]
        return bool(alike) and all(case.hidden for case in alike)

    def solutions_named(self, targets: Sequence[str]) -> list[Solution]:
        return _solutions_named(targets, self.suite, self.layout)

    def solution_named(self, target: str) -> Solution:
        first, *others = self.solutions_named([target])
        if others:
            raise InputError(
                f"{target} is several solutions", help=f"name one, such as {first.path}"
            )
        return first


@contextmanager
def open_problem(
    name: str,
    root_option: str | None,
    settings: Settings,
    tell: Tell,
    to_replace: Callable[[Layout, str], set[str]] | None = None,
) -> Iterator[ProblemContext]:
    """Load a problem, tell all that is wrong with it, and raise the worst error if there is one.

    `to_replace` names files of cases that the command is about to write anew. They are not loaded,
    since they need not suit a spec that has changed.
    """
    root = find_root(root_option)
    layout = Layout(root)
    problem_id = problem_named(name, layout)
    layout.tree.left_out |= to_replace(layout, problem_id) if to_replace else set()
    workspace = load_alone(layout, problem_id)
    layout.tree.left_out.clear()
    tell(() if to_replace else workspace.warnings)
    if not workspace.suites:
        *others, worst = sorted(workspace.errors, key=lambda error: error.severity.value)
        tell(others)
        kind = JudgeError if worst.severity is Severity.JUDGE_ERROR else InputError
        raise kind(worst.message, worst.location, worst.help)
    suite, denied = settings.prepare(workspace.suites[0]), workspace.denied_paths
    with settings.open_pool(denied) as pool:
        tell(pool.describe().warnings)
        yield ProblemContext(
            root, layout, suite, TrialRunner(pool, suite), pool, settings.sandbox, denied
        )


def problem_named(target: str, layout: Layout) -> str:
    """Return the id of a problem given by its id, or by a path that the shell completed."""
    paths = select([target], layout).paths
    ids = [it for it in layout.problems if f"solutions/{it}" in paths]
    if not ids:
        raise InputError(f"{target} is not a problem", help="name the problem, then the solutions")
    return ids[0]


def problem_holding(target: str, root: str | None) -> tuple[str, bool]:
    """Return the id of the problem that a path is in, and whether it names the whole problem."""
    selection = select([target], Layout(find_root(root)))
    if selection.is_everything:
        raise InputError(f"{target} is not a solution", help="name a file in solutions/<problem>/")
    (problem_id,) = selection.problem_ids
    return problem_id, f"solutions/{problem_id}" in selection.paths


def _solutions_named(targets: Sequence[str], suite: Suite, layout: Layout) -> list[Solution]:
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
        raise suite.problem.error(
            "there is no reference solution to give the expected answers",
            f"add solutions/{suite.problem.id}/reference.py, or name another with the key"
            " 'reference'",
        )
    return suite.reference


def _held(selection: Selection, suite: Suite) -> list[Solution]:
    return [solution for solution in suite.solutions if selection.has_solution(solution.path)]
