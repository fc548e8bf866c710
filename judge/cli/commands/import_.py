"""`judge import`: problems in another format become problems of the workspace."""

from pathlib import Path

import click

from judge.cli import options
from judge.importers.catalogue import IMPORTERS


@click.command("import")
@click.argument("format_", metavar="|".join(IMPORTERS), type=click.Choice(list(IMPORTERS)))
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False, path_type=Path),
)
@click.option(
    "--samples",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A model's samples, to import as solutions (humaneval and mbpp).",
)
@click.option("--force", is_flag=True, help="Replace files that are there and differ.")
@click.option("--verbose", "-v", is_flag=True, help="List every problem and every warning.")
@options.root
def command(
    format_: str,
    paths: tuple[Path, ...],
    samples: Path | None,
    force: bool,
    verbose: bool,
    root: str | None,
) -> None:
    """Import TopCoder statements, Kattis packages, HumanEval or MBPP.

    The problems go into the workspace at or above the current folder. If there is none, the
    current folder becomes one.
    """
    from tqdm import tqdm

    from judge.importers import summary
    from judge.importers.bundle import Request
    from judge.importers.installing import install_all
    from judge.model.verdict import ExitCode

    importer = IMPORTERS[format_]
    if samples and not importer.takes_samples:
        raise click.UsageError(f"--samples does not apply to {format_}, which has no samples.")
    work = install_all(_destination(root), importer.read(Request(paths, samples)), force)
    outcomes: list[summary.Outcome] = []
    try:
        for outcome in tqdm(work, "importing", unit="", delay=1, leave=False, disable=None):
            outcomes.append(outcome)
    finally:
        # What was installed before an interruption is still there, so it is still reported.
        for line in summary.problem_lines(outcomes, verbose):
            click.echo(line)
        for lines in (summary.warning_lines, summary.refusal_lines):
            for line in lines(outcomes, verbose):
                click.echo(line, err=True)
        click.echo(summary.totals(outcomes))
    if not outcomes or any(map(summary.is_failure, outcomes)):
        raise click.exceptions.Exit(ExitCode.BAD_INPUT)


def _destination(root: str | None) -> Path:
    from judge.model.diagnostic import InputError
    from judge.workspace.root import find_root

    if root is not None:
        return Path(root)
    try:
        return find_root(None)
    except InputError:
        return Path.cwd()
