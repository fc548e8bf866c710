"""Open a loose file as a problem, for `judge try`."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from judge.authoring.selection import ProblemContext
from judge.authoring.trial_runner import TrialRunner
from judge.judging.options import Settings
from judge.loose.problem import Rules, load_loose
from judge.model.diagnostic import InputError, Tell
from judge.model.kinds import Tests
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import find_root, select


def is_loose(target: str, root: str | None) -> bool:
    """Whether a target is a file that no workspace in use has among its problems or solutions."""
    if root is not None or not os.path.isfile(target):
        return False
    try:
        layout = Layout(find_root(None))
    except InputError:
        return True
    try:
        select([target], layout)
    except InputError:
        return not Path(os.path.abspath(target)).is_relative_to(f"{layout.tree.root}/solutions")
    return False


@contextmanager
def open_loose(
    file: Path, settings: Settings, tell: Tell, needs_cases: bool
) -> Iterator[ProblemContext]:
    """Load a loose file, with the cases beside it if they are needed, and open a pool."""
    with ExitStack() as cleanup:
        loose = load_loose(file, (), Rules(), cleanup, needs_cases)
        if isinstance(loose.suite.problem.kind, Tests):
            help = f"`judge test {file}` runs them"
            raise InputError("this command works on inputs, and the cases are tests", help=help)
        suite, denied = settings.prepare(loose.suite), loose.denied_paths
        pool = cleanup.enter_context(settings.open_pool(denied))
        tell(pool.describe().warnings)
        root, trials = file.parent, TrialRunner(pool, suite)
        yield ProblemContext(root, Layout(root), suite, trials, pool, settings.sandbox, denied)
