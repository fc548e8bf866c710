"""What `generate`, `stress` and `growth` share: a problem opened, with a pool to run it on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from judge.api.options import Options
from judge.authoring.bench import Bench
from judge.authoring.inputs import GENERATED, Given
from judge.authoring.opening import open_problem, problem_named
from judge.authoring.saving import group_file, refuse_unless_generated
from judge.authoring.structure import fingerprint
from judge.cli.messages import tell_faults, warn
from judge.engine.pool import LocalPool
from judge.model.suite import Suite
from judge.sandbox.confinement import Confinement
from judge.workspace.layout import Layout
from judge.workspace.loading import Workspace
from judge.workspace.root import find_root


@dataclass(frozen=True, slots=True)
class Request:
    """The arguments that the three commands have in common."""

    problem: str
    root: str | None
    sandbox: str
    time_scale: float
    jobs: int | None = 1


@dataclass(frozen=True, slots=True)
class OpenProblem:
    root: Path
    layout: Layout
    suite: Suite
    bench: Bench

    def is_secret(self, given: Given) -> bool:
        """Whether an input happens to be that of a hidden case, and of no visible one."""
        mark = fingerprint(given)
        alike = [case for case in self.suite.cases if fingerprint(case.input) == mark]
        return bool(alike) and all(case.hidden for case in alike)


@contextmanager
def open_for(request: Request, regenerates: bool = False) -> Iterator[OpenProblem]:
    """Open the problem, or print all that is wrong with it and exit."""
    root = find_root(request.root)
    Options(root, root, time_scale=request.time_scale)  # Refuses what a run would refuse.
    layout = Layout(root)
    problem_id = problem_named(request.problem, layout)
    # Cases that are about to be replaced need not suit a spec that has changed since.
    outdated = group_file(root, problem_id, GENERATED) if regenerates else ""
    if outdated:
        refuse_unless_generated(root, outdated)
    workspace = open_problem(layout, problem_id, without=outdated)
    code = tell_faults(replace(workspace, warnings=()) if regenerates else workspace)
    if not workspace.suites:
        raise SystemExit(code)
    suite = workspace.suites[0].scaled(request.time_scale)
    confinement = confinement_for(workspace, request.sandbox)
    if confinement.shortfall:
        warn(f"{confinement.shortfall}; see `judge doctor`")
    with closing(LocalPool(confinement, request.jobs)) as pool:
        yield OpenProblem(root, layout, suite, Bench(pool, suite))


def confinement_for(workspace: Workspace, sandbox: str) -> Confinement:
    return Confinement.detect(sandbox, (workspace.root, *workspace.secrets))
