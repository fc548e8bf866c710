"""`judge generate`."""

from typing import Any

import click

from judge.authoring.generate.cases import generate_cases
from judge.authoring.generate.inputs import GENERATED
from judge.authoring.selection import Selected, open_problem
from judge.cli import options
from judge.cli.output import failed_input, reference_failures, tell, warn
from judge.model.text import count, one_line
from judge.report.console.terminal import coloured, show


@click.command("generate")
@click.argument("problem")
@options.root
@click.option(
    "--count",
    "total",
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
def command(total: int, seed: int, max_size: int, **selected: Any) -> None:
    """Write generated cases, with the reference's answers."""

    with open_problem(Selected(**selected), tell, regenerates=True) as context:
        made = generate_cases(context, total, seed, max_size)
    oracle, is_hidden = made.oracle, context.suite.problem.hides(GENERATED)
    warn(*oracle.notes())
    if oracle.failures:
        show(reference_failures(context, oracle, is_hidden))
    if made.written:
        sources = f"inputs from {made.source.value}, answers from {oracle.reference.name}"
        show([one_line(f"Wrote {count(len(made.cases), 'case')} to {made.written} ({sources}).")])
    elif made.self_failure:
        case, result = made.self_failure
        show([f"{coloured('WA')} {one_line(oracle.reference.path)} fails on its own answer"])
        shown = () if is_hidden else failed_input(context, "input", case.input, result)
        show([*shown, "Nothing was written."])
    else:
        show(["No new case was found, so nothing was written."])
    raise SystemExit(made.exit_code)
