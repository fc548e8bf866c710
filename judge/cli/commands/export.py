"""`judge export`: write problems in another judge's format."""

from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import tell
from judge.exporters.folder import require_free, write_folder
from judge.exporters.kattis.names import short_name
from judge.exporters.kattis.package import METADATA, package_files
from judge.judging.options import Settings
from judge.model.diagnostic import Diagnostic, Diagnostics, Location, Severity, exit_code_of
from judge.model.suite import Suite
from judge.model.text import count, one_line
from judge.report.console.terminal import show
from judge.workspace.discovery.targets import find_root
from judge.workspace.load import load


@click.command("export")
@click.argument("format_", metavar="kattis", type=click.Choice(["kattis"]))
@click.argument("problems", nargs=-1, required=True, metavar="PROBLEM...")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder in which each problem gets a package's folder.",
)
@click.option("--force", is_flag=True, help="Replace a package that is there, with all its files.")
@options.root
@options.jobs
@options.sandbox
def command(
    format_: str,
    problems: tuple[str, ...],
    out: Path,
    force: bool,
    root: str | None,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Write problems as packages for Kattis and DOMjudge."""
    workspace = load(find_root(root), problems)
    tell(workspace.diagnostics)
    failures, exported = Diagnostics(), dict[Path, str]()
    with Settings(jobs=jobs, sandbox=sandbox).open_pool(workspace.denied_paths) as pool:
        tell(pool.describe().warnings)
        for suite in workspace.suites:
            with failures:
                package = out / short_name(suite.problem.id)
                if package in exported:
                    message = f"{package} is already the package of {exported[package]}"
                    raise suite.problem.error(message, "export this one to another --out")
                require_free(package, METADATA, force, workspace)
                warnings: list[str] = []
                write_folder(package, package_files(suite, pool, warnings.append))
                exported[package] = suite.problem.id
                _report(suite, package, warnings)
    tell(failures)
    raise SystemExit(exit_code_of((*workspace.errors, *failures)))


def _report(suite: Suite, package: Path, warnings: list[str]) -> None:
    problem_id = suite.problem.id
    show([one_line(f"exported {problem_id} to {package}: {count(len(suite.cases), 'case')}")])
    place = Location(problem_id)
    tell(Diagnostic(text, place, severity=Severity.WARNING) for text in dict.fromkeys(warnings))
