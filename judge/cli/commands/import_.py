"""`judge import`: convert problems or submissions from another format into the workspace."""

from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import tell
from judge.importers import summary
from judge.importers.bundle import IMPORTERS, Importer, ImportRequest
from judge.importers.installing import destination, install_all
from judge.model.text import one_line
from judge.model.verdict import ExitCode
from judge.report.console.terminal import progress_bar, progress_lines, show
from judge.workspace.discovery.targets import find_root

_SUBMISSIONS = "submissions"
_FORMATS = (*IMPORTERS, _SUBMISSIONS)


@click.command("import")
@click.argument("format_", metavar="|".join(_FORMATS), type=click.Choice(_FORMATS))
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--samples",
    type=click.Path(exists=True),
    metavar="FILE",
    multiple=True,
    help="A model's samples, to import as solutions (data sets only). May be repeated.",
)
@click.option(
    "--task",
    "tasks",
    metavar="GLOB",
    multiple=True,
    help="Only the tasks whose ids match, such as 'abc3*' (data sets only). May be repeated.",
)
@click.option("--raw", is_flag=True, help="Do not take the samples' code out of chat answers.")
@click.option("--problem", metavar="ID", help="The problem that the submissions are for.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="The class's students, as a spreadsheet or a course system saves them.",
)
@click.option("--force", is_flag=True, help="Replace files that are there and differ.")
@click.option("--verbose", "-v", is_flag=True, help="List every problem, student and warning.")
@click.option(
    "--root",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="The workspace to import into, which is made if need be.",
)
@options.sandbox
def command(
    format_: str,
    paths: tuple[str, ...],
    samples: tuple[str, ...],
    tasks: tuple[str, ...],
    raw: bool,
    problem: str | None,
    roster: str | None,
    force: bool,
    verbose: bool,
    root: str | None,
    sandbox: str,
) -> None:
    """Import LeetCode or TopCoder statements, Kattis or Polygon packages, or a data set.

    The data sets are HumanEval, MBPP, LiveCodeBench, APPS (for TACO too) and CodeContests.

    The problems go into the workspace at or above the current folder. If there is none, the
    current folder becomes one.

    `submissions` imports what a class handed in for one of the workspace's problems: a Moodle or
    Canvas download, or a folder with a folder for each student.
    """
    if tasks and not (format_ in IMPORTERS and IMPORTERS[format_].takes_samples):
        raise click.UsageError(f"--task does not apply to {format_}, which is no data set.")
    if format_ == _SUBMISSIONS:
        if samples or raw:
            raise click.UsageError("--samples and --raw do not apply to submissions.")
        if not problem:
            raise click.UsageError("Say which problem the submissions are for, with --problem ID.")
        raise SystemExit(_import_class(find_root(root), problem, paths, roster, force, verbose))
    if problem or roster:
        raise click.UsageError("--problem and --roster apply only to submissions.")
    importer = IMPORTERS[format_]
    if samples and not importer.takes_samples:
        raise click.UsageError(f"--samples does not apply to {format_}, which has no samples.")
    if raw and not samples:
        raise click.UsageError("--raw applies to samples, and there is no --samples.")
    files = tuple(map(Path, paths)), tuple(map(Path, samples))
    request = ImportRequest(*files, sandbox, destination(root), raw, tasks, format_)
    raise SystemExit(_import_problems(importer, request, force, verbose))


def _import_class(
    root: Path, problem: str, paths: tuple[str, ...], roster: str | None, force: bool, verbose: bool
) -> ExitCode:
    from judge.importers.submissions import listing
    from judge.importers.submissions.importer import ClassImporter

    importer = ClassImporter(root, problem, force)
    done = importer.run(list(map(Path, paths)), Path(roster) if roster else None)
    lines = (*listing.student_lines(done, verbose), *listing.closing_lines(done, problem))
    show(map(one_line, lines))
    return listing.exit_code(done)


def _import_problems(
    importer: Importer, request: ImportRequest, force: bool, verbose: bool
) -> ExitCode:
    outcomes: list[summary.Imported] = []
    try:
        with (
            progress_bar("problems", delay=1) as bar,
            progress_lines(lambda: f"Importing: {summary.totals(outcomes.copy())} so far"),
        ):
            for outcome in install_all(request.root, importer.read(request), force):
                outcomes.append(outcome)
                bar.update()
    finally:
        # What was installed before an interruption is still there, so it is still reported.
        if lines := list(summary.problem_lines(outcomes, verbose)):
            show(lines)
        tell(summary.warning_lines(outcomes, verbose))
        tell(summary.refusal_lines(outcomes, verbose))
        show([summary.totals(outcomes)])
    return summary.exit_code(outcomes)
