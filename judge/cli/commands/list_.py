"""`judge list`: what the workspace holds."""

import click

from judge.cli import options


@click.command("list")
@click.argument("targets", metavar="[PROBLEM | SOLUTION_PATH]...", nargs=-1)
@options.root
def command(targets: tuple[str, ...], root: str | None) -> None:
    """Show the problems, cases and solutions, and their errors."""
    from judge.cli.listing import list_workspace
    from judge.workspace.loading import load
    from judge.workspace.root import find_root

    raise SystemExit(list_workspace(load(find_root(root), targets)))
