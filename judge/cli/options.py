"""Options that several commands share."""

import math
from typing import Any

import click


class FiniteRange(click.FloatRange):
    """A range of numbers that also refuses `nan`, which no comparison would catch."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


FORMATS_HELP = (
    "Reports beside the CSV files: html, junit, md, or all of those."
    " For a class: feedback, moodle, canvas or gradescope."
)
root = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="The workspace. By default, the one at or above the current folder.",
)
jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many cases run at once. By default, one per core.",
)
cases = click.option(
    "--case",
    "cases",
    multiple=True,
    metavar="GLOB",
    help="Only the cases or groups that match, such as 'examples/*'. May be repeated.",
)
isolation = click.option(
    "--isolation",
    type=click.Choice(["case", "solution"]),
    help="A process for each case, or one for many cases of a solution. By default, as specs say.",
)
time_scale = click.option(
    "--time-scale",
    type=click.FloatRange(min=0, min_open=True),
    default=1.0,
    metavar="X",
    help="Multiply every time limit by X.",
)
sandbox = click.option(
    "--sandbox",
    type=click.Choice(["auto", "require", "off"]),
    default="auto",
    help="Use the confinement that this kernel has (auto), insist on all of it, or use none.",
)
generators_of = click.option(
    "--group", metavar="NAME", help="Take inputs from this group's generators alone."
)
sanitize = click.option(
    "--sanitize",
    is_flag=True,
    help="Build C and C++ solutions with sanitizers and the checked library. A finding is RE.",
)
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
