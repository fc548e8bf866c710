"""`judge stress`."""

from typing import Any

import click

from judge.cli import options


@click.command("stress")
@click.argument("problem")
@click.argument("solutions", nargs=-1, metavar="[SOLUTION]...")
@options.root
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many inputs to try. By default 1,000, or as many as the budget allows.",
)
@options.seed
@options.max_size
@click.option(
    "--budget",
    type=click.FloatRange(min=0),
    default=30.0,
    metavar="SECONDS",
    help="The time for each shrinking, and for the search without --count. By default, 30.",
)
@click.option("--save", is_flag=True, help="Add what is found to regressions.yaml.")
@options.jobs
@options.time_scale
@options.sandbox
def command(
    solutions: tuple[str, ...],
    count: int | None,
    seed: int,
    max_size: int,
    budget: float,
    save: bool,
    **request: Any,
) -> None:
    """Find and shrink an input on which a solution fails."""
    from judge.cli.opened import Request
    from judge.cli.stressing import Search, stress

    search = Search(solutions, count, seed, max_size, budget, save)
    raise SystemExit(stress(Request(**request), search))
