"""`judge growth`."""

from typing import Any

import click

from judge.cli import options


@click.command("growth")
@click.argument("problem")
@click.argument("solutions", nargs=-1, metavar="[SOLUTION]...")
@options.root
@click.option(
    "--out", metavar="DIR", help="Where the table and the plot go. By default, reports/growth/."
)
@click.option(
    "--by", metavar="PARAM", help="The parameter that gives n. By default, the one that grows most."
)
@options.seed
@options.time_scale
@options.sandbox
def command(
    solutions: tuple[str, ...], out: str | None, by: str | None, seed: int, **request: Any
) -> None:
    """Estimate how solutions' times grow with the input."""
    from judge.cli.growing import growth
    from judge.cli.opened import Request

    raise SystemExit(growth(Request(**request), solutions, out, by, seed))
