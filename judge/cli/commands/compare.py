"""`judge compare`: show what changed between two runs."""

from pathlib import Path

import click

from judge.journal.file import JOURNAL_NAME, read_journal
from judge.report.analysis.comparison import compare_runs
from judge.report.console.run import print_comparison


@click.command("compare")
@click.argument("old", metavar="OLD_DIR", type=click.Path(exists=True, file_okay=False))
@click.argument("new", metavar="NEW_DIR", type=click.Path(exists=True, file_okay=False))
@click.pass_context
def command(context: click.Context, old: str, new: str) -> None:
    """Show the verdicts, solutions and runtimes that differ between two runs' output folders.

    Exits with 1 on a regression, and with 2 if the runs have nothing in common. Runtimes count
    only if both runs had --repeat 3 or more.
    """
    comparison = compare_runs(*(read_journal(Path(run, JOURNAL_NAME)) for run in (old, new)))
    print_comparison(comparison)
    context.exit(comparison.exit_code)
