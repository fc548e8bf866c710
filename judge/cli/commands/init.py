"""`judge init`: create a workspace."""

import shlex
from pathlib import Path

import click

from judge.model.text import one_line
from judge.workspace.scaffold.files import INSTALLERS, create_workspace
from judge.workspace.scaffold.install_source import install_source


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False))
def command(folder: str) -> None:
    """Make a workspace in DIR, or in the current folder.

    It gets a starter problem, a Makefile and a CI workflow. Files that are there are kept.
    """
    root, origin = Path(folder), install_source()
    installers = []
    for name, is_new in create_workspace(root, origin.url):
        click.echo(one_line(f"{'created' if is_new else 'kept   '} {root / name}"))
        if is_new and name in INSTALLERS:
            installers.append(name)
    if origin.caveat and installers:
        click.echo(f"\nwarning: {origin.caveat}", err=True)
        advice = "a git URL or a wheel that CI can install"
        click.echo(f"  set JUDGE_SOURCE in {' and '.join(installers)} to {advice}", err=True)
    move = "" if root.samefile(".") else f"cd {shlex.quote(folder)} && "
    click.echo("\n" + one_line(f"Next: {move}judge run"))
    click.echo("Or, as a test for each solution and case: pytest --judge")
