"""`judge check`."""

import click

from judge.cli import options


@click.command("check")
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@options.root
@options.jobs
@options.time_scale
@options.sandbox
def command(
    problems: tuple[str, ...], root: str | None, jobs: int | None, time_scale: float, sandbox: str
) -> None:
    """Say whether problems are sound, and name suspect cases."""
    from judge.cli.checking import check
    from judge.workspace.root import find_root

    raise SystemExit(check(find_root(root), problems, jobs, time_scale, sandbox))
