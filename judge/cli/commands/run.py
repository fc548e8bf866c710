"""`judge run`."""

from typing import Any

import click

from judge.cli import options


@click.command("run")
@click.argument("targets", nargs=-1, metavar="[PROBLEM | SOLUTION_PATH]...")
@options.root
@click.option("--out", metavar="DIR", help="Where the reports go. By default, reports/.")
@options.jobs
@click.option(
    "--case",
    "cases",
    multiple=True,
    metavar="GLOB",
    help="Only the cases or groups that match, such as 'examples/*'. May be repeated.",
)
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="LIST",
    help="Reports beside the CSV files: html, junit, md, or all.",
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
def command(
    root: str | None, out: str | None, formats: tuple[str, ...], watch: bool, **settings: Any
) -> None:
    """Judge solutions and write the reports."""
    from pathlib import Path

    from judge.api.options import Options
    from judge.cli.running import run_on_every_save, run_once
    from judge.report.formats import parse_formats
    from judge.workspace.root import find_root

    found = find_root(root)
    folder = Path(out) if out else found / "reports"
    asked = Options(root=found, out=folder, formats=parse_formats(formats), **settings)
    raise SystemExit(run_on_every_save(asked) if watch else run_once(asked))
