"""`judge generate`: write generated cases."""

from collections.abc import Iterator
from typing import Any

import click

from judge.authoring.generate.cases import Generation, generate_cases
from judge.authoring.pairs.update import PairUpdate, generated_files, update_pairs
from judge.authoring.saving import GENERATED, worthless_groups
from judge.authoring.selection import ProblemContext, open_problem
from judge.cli import options
from judge.cli.failed_inputs import failed_input, reference_failures
from judge.cli.output import tell, warn
from judge.judging.options import Settings
from judge.model.diagnostic import MAX_ERRORS
from judge.model.text import count, one_line
from judge.report.console.terminal import coloured, show


@click.command("generate")
@click.argument("problem")
@options.root
@click.option("--group", metavar="NAME", help="Write only this group's .in and .ans files.")
@click.option(
    "--count",
    "total",
    type=click.IntRange(min=1),
    default=20,
    metavar="N",
    help="How many cases to write to generated.yaml. By default, 20.",
)
@options.seed
@options.max_size
@options.jobs
@options.time_scale
@options.sandbox
def command(
    problem: str,
    root: str | None,
    group: str | None,
    total: int,
    seed: int,
    max_size: int,
    **settings: Any,
) -> None:
    """Write generated cases, with the reference's answers."""
    with open_problem(problem, root, Settings(**settings), tell, generated_files) as context:
        update = update_pairs(context, group)
        if not update.is_empty:
            tell([*update.warnings, *update.failures[:MAX_ERRORS]])
            counts = ", ".join(_counts(update))
            show([one_line(f"testcases/{context.suite.problem.id}: {counts}.")])
            warn(*worthless_groups(context.suite.problem, update.groups_written))
        if not update.is_empty and (group or not context.suite.problem.has_hook("generate")):
            _warn_of_unused_options()
            raise SystemExit(update.exit_code)
        made = generate_cases(context, total, seed, max_size)
    _tell_generation(context, made)
    raise SystemExit(max(made.exit_code, update.exit_code))


def _counts(update: PairUpdate) -> Iterator[str]:
    yield f"{count(len(update.cases), 'case')} up to date"
    yield f"{count(len(update.written), 'file')} written" if update.written else "nothing written"
    if update.removed:
        yield f"{count(len(update.removed), 'file')} removed"
    if failed := len(update.failures):
        cut = f" (the first {MAX_ERRORS} are shown)" if failed > MAX_ERRORS else ""
        yield f"{failed:,} failed{cut}"


def _warn_of_unused_options() -> None:
    source = click.get_current_context().get_parameter_source
    for name, flag in (("total", "--count"), ("seed", "--seed"), ("max_size", "--max-size")):
        if source(name) is click.core.ParameterSource.COMMANDLINE:
            warn(f"{flag} has no effect on .in files, whose generators' arguments are in the spec")


def _tell_generation(context: ProblemContext, made: Generation) -> None:
    oracle, is_hidden = made.oracle, context.suite.problem.hides(GENERATED)
    warn(*oracle.notes())
    if oracle.failures:
        show(reference_failures(context, oracle, is_hidden))
    if made.written:
        sources = f"inputs from {made.source}, answers from {oracle.reference.name}"
        show([one_line(f"Wrote {count(len(made.cases), 'case')} to {made.written} ({sources}).")])
        warn(*worthless_groups(context.suite.problem, [GENERATED]))
    elif made.self_failure:
        case, result = made.self_failure
        show([f"{coloured('WA')} {one_line(oracle.reference.path)} fails on its own answer"])
        shown = () if is_hidden else failed_input(context, "input", case.input, result)
        show([*shown, "Nothing was written."])
    else:
        show(["No new case was found, so nothing was written."])
