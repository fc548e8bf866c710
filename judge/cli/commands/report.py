"""`judge report`: rebuild reports from a run's journal."""

from contextlib import nullcontext
from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import tell
from judge.journal.file import read_journal
from judge.report.console.run import print_rebuilt
from judge.report.folder import ReportFolder
from judge.report.formats.catalogue import parse_formats
from judge.workspace.discovery.targets import find_root


@click.command("report")
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False)
)
@click.option(
    "--format",
    "formats",
    multiple=True,
    default=["all"],
    metavar="LIST",
    help=f"{options.FORMATS_HELP} By default, all.",
)
@options.root
def command(folder: str | None, formats: tuple[str, ...], root: str | None) -> None:
    """Rebuild reports from the journal in DIR, by default the workspace's `reports`."""
    wanted = parse_formats(formats)
    path = Path(folder) if folder else find_root(root) / "reports"
    reports = ReportFolder(path)
    # With no folder there is nothing to lock, and no reason to create one.
    with reports if path.is_dir() else nullcontext():
        journal = read_journal(reports.journal_path)
        print_rebuilt(journal, reports.write(journal, wanted, tell))
