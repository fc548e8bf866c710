"""Open the problem that a command works on, and find the solutions that it names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import Given
from judge.authoring.trial_runner import TrialRunner
from judge.engine.pool import WorkerPool
from judge.judging.options import Settings
from judge.model.diagnostic import InputError, JudgeError, Severity, Tell, did_you_mean
from judge.model.kinds import Tests
from judge.model.suite import Solution, Suite
from judge.sandbox.confinement import Confinement, confinement_for
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import Selection, find_root, select
from judge.workspace.load import load_alone


@dataclass(frozen=True, slots=True)
class ProblemContext:
    """A loaded problem and the worker pool that an authoring command runs it on."""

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
        """Whether `given` is the input of a hidden case, and of no visible case."""
        digest = input_hash(given)
        alike = [case for case in self.suite.cases if input_hash(case.input) == digest]
        return bool(alike) and all(case.hidden for case in alike)

    def solutions_named(self, targets: Sequence[str]) -> list[Solution]:
        """Find solutions by the path of a file or folder, or its name in `solutions/<id>/`."""
        problem_id = self.suite.problem.id
        folder = f"solutions/{problem_id}"
        by_name: dict[str, Solution] = {}
        for target in targets:
            named = self._selected(Selection(frozenset({f"{folder}/{target.rstrip('/')}"})))
            with suppress(InputError):
                named = named or self._selected(select([target], self.layout))
            if not named:
                name = target.rpartition(f"{folder}/")[2]
                names = [solution.name for solution in self.suite.solutions]
                close = [known for known in names if known.endswith(f"/{name}")]
                help = f"did you mean '{close[0]}'?" if close else did_you_mean(name, names)
                help = help or f"`judge list {problem_id}` shows those that it has"
                raise InputError(f"{target} is not a solution of {problem_id}", help=help)
            by_name |= {solution.name: solution for solution in named}
        return list(by_name.values())

    def solution_named(self, target: str) -> Solution:
        first, *others = self.solutions_named([target])
        if others:
            help = f"name one, such as {first.path}"
            raise InputError(f"{target} is several solutions", help=help)
        return first

    def _selected(self, selection: Selection) -> list[Solution]:
        solutions = self.suite.solutions
        return [solution for solution in solutions if selection.has_solution(solution.path)]


@contextmanager
def open_problem(
    name: str,
    root_option: str | None,
    settings: Settings,
    tell: Tell,
    to_replace: Callable[[Layout, str], set[str]] | None = None,
    takes_tests: bool = False,
) -> Iterator[ProblemContext]:
    """Load a problem and open a pool. Raise its worst error, after passing the others to `tell`.

    `to_replace` returns the case files that the command is about to rewrite. They are not loaded,
    because they may no longer match the spec.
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
    if isinstance((problem := workspace.suites[0].problem).kind, Tests) and not takes_tests:
        help = f"`judge run {problem_id} --case NAME` runs one test"
        raise problem.error("this command works on inputs, and the problem's cases are tests", help)
    suite, denied = settings.prepare(workspace.suites[0]), workspace.denied_paths
    with settings.open_pool(denied) as pool:
        tell(pool.describe().warnings)
        trials = TrialRunner(pool, suite)
        yield ProblemContext(root, layout, suite, trials, pool, settings.sandbox, denied)


def problem_named(target: str, layout: Layout) -> str:
    """Return the id of the problem that `target` names, by id or by path."""
    paths = select([target], layout).paths
    ids = [id_ for id_ in layout.problems if f"solutions/{id_}" in paths]
    if not ids:
        raise InputError(f"{target} is not a problem", help="name the problem, then the solutions")
    return ids[0]


def problem_holding(target: str, root: str | None) -> tuple[str, bool]:
    """Return the id of the problem containing a path, and whether the path is the whole problem."""
    selection = select([target], Layout(find_root(root)))
    if selection.is_everything:
        raise InputError(f"{target} is not a solution", help="name a file in solutions/<problem>/")
    (problem_id,) = selection.problem_ids
    return problem_id, f"solutions/{problem_id}" in selection.paths


def reference_of(suite: Suite) -> Solution:
    if suite.reference is None:
        raise suite.problem.error(
            "there is no reference solution to give the expected answers",
            f"add solutions/{suite.problem.id}/reference.py, or name another with the key"
            " 'reference'",
        )
    return suite.reference
