"""Options of the commands that generate inputs."""

import click

seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="S",
    help="The same seed gives the same inputs. By default, 0.",
)
max_size = click.option(
    "--max-size",
    type=click.IntRange(1, 100),
    default=100,
    metavar="SIZE",
    help="Keep inputs to this size, where 100 is the largest allowed.",
)
