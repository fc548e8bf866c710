"""Open the problem that a command works on, and find the solutions that it names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge.authoring.generate.from_programs import Generators
from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import Given
from judge.authoring.pairs.folder import PairFolder
from judge.authoring.saving import GENERATED, group_file, refuse_unless_generated
from judge.authoring.trial_runner import TrialRunner
from judge.engine.host import confinement_for
from judge.engine.pool import WorkerPool
from judge.judging.options import require_time_scale
from judge.model.diagnostic import InputError, JudgeError, Severity, Tell, did_you_mean
from judge.model.settings import Variant
from judge.model.suite import Solution, Suite
from judge.sandbox.confinement import Confinement
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import Selection, find_root, select
from judge.workspace.load import load_alone


@dataclass(frozen=True, slots=True)
class Selected:
    """The arguments that the commands on one problem have in common."""

    problem: str
    root: str | None
    sandbox: str
    time_scale: float
    jobs: int | None = 1
    sanitize: bool = False


@dataclass(frozen=True, slots=True)
class ProblemContext:
    root: Path
    layout: Layout
    suite: Suite
    trials: TrialRunner
    pool: WorkerPool
    confinement: Confinement

    def is_hidden(self, given: Given) -> bool:
        """Whether an input happens to be that of a hidden case, and of no visible one."""
        mark = input_hash(given)
        alike = [case for case in self.suite.cases if input_hash(case.input) == mark]
        return bool(alike) and all(case.hidden for case in alike)

    def generators(self, group: str | None = None) -> Generators:
        return Generators(self.pool, self.trials.problem, group)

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
    selected: Selected, tell: Tell, regenerates: bool = False
) -> Iterator[ProblemContext]:
    """Tell all that is wrong with the problem. If that leaves it out, raise the worst of it."""
    root = find_root(selected.root)
    require_time_scale(selected.time_scale)
    layout = Layout(root)
    problem_id = problem_named(selected.problem, layout)
    if regenerates:
        # Cases that are about to be replaced need not suit a spec that has changed since.
        outdated = group_file(root, problem_id, GENERATED)
        refuse_unless_generated(root, outdated)
        layout.tree.left_out |= {outdated, *PairFolder(layout, problem_id).generated_paths}
    workspace = load_alone(layout, problem_id)
    layout.tree.left_out.clear()
    tell(() if regenerates else workspace.warnings)
    if not workspace.suites:
        *others, worst = sorted(workspace.errors, key=lambda error: error.severity.value)
        tell(others)
        kind = JudgeError if worst.severity is Severity.JUDGE_ERROR else InputError
        raise kind(worst.message, worst.location, worst.help)
    suite = workspace.suites[0].scaled(selected.time_scale)
    suite = suite.in_variant(Variant.SANITIZED) if selected.sanitize else suite
    denied = workspace.denied_paths
    with WorkerPool(jobs=selected.jobs, sandbox=selected.sandbox, denied_paths=denied) as pool:
        tell(pool.describe().warnings)
        confinement = confinement_for(selected.sandbox, denied)
        yield ProblemContext(root, layout, suite, TrialRunner(pool, suite), pool, confinement)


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
