"""`judge run`: judge solutions and write the reports."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.output import tell
from judge.files.states import FileState
from judge.judging.options import Options
from judge.judging.run import judge_workspace, load_workspace, require_solutions
from judge.model.diagnostic import InputError
from judge.model.verdict import ExitCode
from judge.report.console.run import print_run
from judge.report.formats.catalogue import parse_formats
from judge.report.formats.github import publish
from judge.roster.file import ROSTER_FILE
from judge.workspace.discovery.targets import find_root
from judge.workspace.discovery.tree import CONTENT_FOLDERS
from judge.workspace.language_entries import LANGUAGES_FILE


@click.command("run")
@click.argument("targets", nargs=-1, metavar="[PROBLEM | SOLUTION_PATH]...")
@options.root
@click.option("--out", metavar="DIR", help="Where the reports go. By default, reports/.")
@options.jobs
@options.cases
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="LIST",
    help=options.FORMATS_HELP,
)
@click.option("--fail-fast", is_flag=True, help="Stop each solution at its first failing case.")
@click.option("--exit-zero", is_flag=True, help="Exit with 0 even after an unexpected verdict.")
@click.option(
    "--strict",
    is_flag=True,
    help="Exit with 3 if a toolchain is missing, or a file or setting goes unused.",
)
@options.time_scale
@options.sandbox
@options.sanitize
@options.isolation
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Run each case N times, and report the median and the spread.",
)
@click.option("--changed", is_flag=True, help="Reuse the last run's results that still hold.")
@click.option("--watch", is_flag=True, help="Run with --changed again after every save.")
@click.option("--scheduler", metavar="ADDRESS", help="Run the cases on this Dask cluster.")
@click.option("--verbose", "-v", is_flag=True, help="List every solution and unexpected failure.")
def command(
    root: str | None,
    out: str | None,
    formats: tuple[str, ...],
    watch: bool,
    verbose: bool,
    **settings: Any,
) -> None:
    """Judge solutions and write the reports."""
    root_path = find_root(root)
    folder = Path(out) if out else root_path / "reports"
    asked = Options(root=root_path, out=folder, formats=parse_formats(formats), **settings)
    raise SystemExit(_run_on_every_save(asked, verbose) if watch else _run_once(asked, verbose))


def _run_once(asked: Options, verbose: bool) -> ExitCode:
    workspace = load_workspace(asked)
    tell(workspace.diagnostics)
    require_solutions(workspace)
    run = judge_workspace(workspace, asked, tell, shows_progress=True)
    publish(run.journal, asked.root)
    print_run(
        run.journal,
        root=asked.root,
        out=asked.out,
        written=run.written,
        named=workspace.selection.named,
        verbose=verbose,
    )
    return run.exit_code


def _run_on_every_save(asked: Options, verbose: bool) -> ExitCode:
    from watchfiles import watch

    folders = [asked.root / name for name in CONTENT_FOLDERS]
    for folder in folders:
        folder.mkdir(exist_ok=True)
    # The watch is running before the first run starts, so a save during a run is not missed.
    saves = watch(*folders, rust_timeout=200, yield_on_timeout=True)
    # These two are polled, since watching the root would watch everything in it.
    files = [FileState(str(asked.root / name)) for name in (LANGUAGES_FILE, ROSTER_FILE)]
    for number, changes in enumerate(saves):
        if number and not changes and all(map(FileState.is_untouched, files)):
            continue
        files = [FileState(file.path) for file in files]
        try:
            code = _run_once(replace(asked, changed=True), verbose)
        except InputError as error:
            tell([error.diagnostic])
        else:
            if code in (ExitCode.INTERRUPTED, ExitCode.TERMINATED):
                return code
        click.echo("\nWatching for changes. Ctrl-C stops.", err=True)
    return ExitCode.INTERRUPTED
