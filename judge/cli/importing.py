"""`judge import` as the terminal sees it."""

from pathlib import Path

from judge.cli.messages import complain
from judge.importers import summary
from judge.importers.bundle import Request
from judge.importers.catalogue import Importer
from judge.importers.installing import install_all
from judge.model.diagnostic import InputError
from judge.model.verdict import ExitCode
from judge.report.progress import progress_bar
from judge.report.terminal import show
from judge.workspace.root import find_root


def destination(root: str | None) -> Path:
    """Return the folder to import into, which need not be a workspace yet."""
    if root is not None:
        return Path(root)
    try:
        return find_root(None)
    except InputError:
        return Path.cwd()


def import_problems(importer: Importer, request: Request, force: bool, verbose: bool) -> ExitCode:
    outcomes: list[summary.Outcome] = []
    try:
        with progress_bar("problems", delay=1) as bar:
            for outcome in install_all(request.root, importer.read(request), force):
                outcomes.append(outcome)
                bar.update()
    finally:
        # What was installed before an interruption is still there, so it is still reported.
        if lines := list(summary.problem_lines(outcomes, verbose)):
            show(lines)
        complain(summary.warning_lines(outcomes, verbose))
        complain(summary.refusal_lines(outcomes, verbose))
        show([summary.totals(outcomes)])
    has_failed = not outcomes or any(map(summary.is_failure, outcomes))
    return ExitCode.BAD_INPUT if has_failed else ExitCode.OK
