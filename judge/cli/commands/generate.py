"""`judge generate`."""

from typing import Any

import click

from judge.cli import options


@click.command("generate")
@click.argument("problem")
@options.root
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=20,
    metavar="N",
    help="How many cases to write. By default, 20.",
)
@options.seed
@options.max_size
@options.jobs
@options.time_scale
@options.sandbox
def command(count: int, seed: int, max_size: int, **request: Any) -> None:
    """Write generated cases, with the reference's answers."""
    from judge.cli.generating import generate
    from judge.cli.opened import Request

    raise SystemExit(generate(Request(**request), count, seed, max_size))
