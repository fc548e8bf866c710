"""`judge import`: problems in another format become problems of the workspace."""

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
    type=click.Path(readable=False),
)
@click.option(
    "--samples",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="A model's samples, to import as solutions (humaneval and mbpp).",
)
@click.option("--force", is_flag=True, help="Replace files that are there and differ.")
@click.option("--verbose", "-v", is_flag=True, help="List every problem and every warning.")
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
    samples: str | None,
    force: bool,
    verbose: bool,
    root: str | None,
    sandbox: str,
) -> None:
    """Import TopCoder statements, Kattis packages, HumanEval or MBPP.

    The problems go into the workspace at or above the current folder. If there is none, the
    current folder becomes one.
    """
    from pathlib import Path

    from judge.cli.importing import destination, import_problems
    from judge.importers.bundle import Request

    importer = IMPORTERS[format_]
    if samples and not importer.takes_samples:
        raise click.UsageError(f"--samples does not apply to {format_}, which has no samples.")
    request = Request(
        tuple(map(Path, paths)), Path(samples) if samples else None, sandbox, destination(root)
    )
    raise SystemExit(import_problems(importer, request, force, verbose))
