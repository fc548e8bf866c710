"""`judge mutate`: say whether a problem's cases would catch a slip in its reference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from judge.authoring.counterexamples import Regressions
from judge.authoring.mutation.outputs import save_cases, table_path, write_table
from judge.authoring.mutation.run import MOST_SHOWN, Mutation, Outcome, mutate
from judge.authoring.saving import REGRESSIONS, worthless_groups
from judge.authoring.selection import ProblemContext, open_problem
from judge.cli import options
from judge.cli.failed_inputs import input_text
from judge.cli.output import tell, warn
from judge.judging.options import Settings
from judge.model.text import count, one_line, shorten
from judge.model.verdict import ExitCode
from judge.report.console.rerun import nearby
from judge.report.console.terminal import Progress, labelled, show

_MOST_LISTED, _LONGEST_LISTED = 20, 160
_STEPS = {
    "mutant": ("Judging", "Judged"),
    "input": ("Searching up to", "Searched"),
    "survivor": ("Shrinking for", "Shrunk"),
}


@click.command("mutate")
@click.argument("problem")
@options.root
@click.option("--save", is_flag=True, help="Add inputs that catch the survivors, as cases.")
@click.option(
    "--budget",
    type=options.FiniteRange(min=0),
    default=120.0,
    metavar="SECONDS",
    help="The most time to spend. By default, 120.",
)
@options.seed
@click.option("--out", metavar="DIR", help="Where mutants.csv goes. By default, reports/.")
@click.option(
    "--count",
    "most_inputs",
    type=click.IntRange(min=0),
    default=1000,
    metavar="N",
    help="The most inputs to search. By default, 1,000. With 0, only the cases are tried.",
)
@options.jobs
@options.time_scale
@options.sandbox
def command(
    problem: str,
    root: str | None,
    save: bool,
    budget: float,
    seed: int,
    out: str | None,
    most_inputs: int,
    **settings: Any,
) -> None:
    """Make small changes to the reference, and show those that no case catches."""
    if save and not most_inputs:
        raise click.UsageError("--save has nothing to save with --count 0.")
    with open_problem(problem, root, Settings(**settings), tell, takes_tests=True) as context:
        table_path(folder := Path(out) if out else context.root / "reports")
        mutation = mutate(context, seed, budget, most_inputs, _progress)
    spec = context.suite.problem
    hides_inputs = save and spec.hides(REGRESSIONS)
    if found := [*_survivor_lines(context, mutation, hides_inputs), *_alike_lines(mutation)]:
        show(found)
    warn(*mutation.notes)
    table = write_table(folder, spec.id, mutation)
    lines = ["", _outcome_line(mutation)]
    if save and mutation.new_cases:
        saved = list(save_cases(Regressions(context.root, context.suite), mutation))
        lines += [one_line(f"Saved as {case.id} in {path}.") for case, path in saved]
        warn(*worthless_groups(spec, [REGRESSIONS]))
    elif mutation.new_cases:
        lines.append(
            f"--save adds {count(len(mutation.new_cases), 'case')} to catch the survivors."
        )
    show([*lines, one_line(f"Wrote {nearby(table)}")])
    if not (mutation.killed or mutation.passing):
        raise SystemExit(ExitCode.BAD_INPUT)
    raise SystemExit(ExitCode.UNEXPECTED if mutation.witnesses else ExitCode.OK)


@contextmanager
def _progress(noun: str, total: int) -> Iterator[Callable[[int], object]]:
    with Progress(total, words=(*_STEPS[noun], noun)) as progress:
        yield progress.advance


def _survivor_lines(
    context: ProblemContext, mutation: Mutation, hides_inputs: bool
) -> Iterator[str]:
    survivors, label = mutation.with_outcome(Outcome.SURVIVED), click.style("survived", fg="red")
    for mutant in survivors[:MOST_SHOWN]:
        witness = mutation.witnesses[mutant]
        path = f"solutions/{context.suite.problem.id}/{mutant.file}"
        place = click.style(one_line(f"{path}:{mutant.line}"), bold=True)
        yield from ("", f"{label} {place}: {one_line(mutant.change)}")
        yield from labelled("reference", mutant.old_line)
        yield from labelled("mutant", mutant.new_line or "(an empty line)")
        if hides_inputs or context.is_hidden(witness.case.input):
            yield from labelled("note", "The input belongs to a hidden group, so it is not shown.")
            continue
        yield from labelled("input", input_text(context.suite.problem, witness.case.input))
        yield from labelled(witness.result.verdict, witness.result.message or "it scores less")
    if rest := survivors[MOST_SHOWN:]:
        yield from ("", f"and {count(len(rest), 'more survivor')}: see mutants.csv")


def _alike_lines(mutation: Mutation) -> Iterator[str]:
    if not (alike := mutation.with_outcome(Outcome.ALIKE)):
        return
    tried = count(mutation.inputs_tried, "input")
    searched = (
        f"none of up to {tried} shows them wrong" if mutation.inputs_tried else "no other was tried"
    )
    yield from ("", f"These pass every case, and {searched}:")
    for mutant in alike[:_MOST_LISTED]:
        text = f"{mutant.file}:{mutant.line}: {mutant.change}"
        text += f", giving {mutant.new_line}" if mutant.new_line else ""
        yield f"  {one_line(shorten(text, _LONGEST_LISTED))}"
    if rest := alike[_MOST_LISTED:]:
        yield f"  and {len(rest):,} more: see mutants.csv"


def _outcome_line(mutation: Mutation) -> str:
    tallies = (
        f"{number:,} {outcome or 'not reached'}"
        for outcome in Outcome
        if (number := len(mutation.with_outcome(outcome))) or outcome
    )
    text = f"{count(len(mutation.mutants), 'mutant')}: {', '.join(tallies)}"
    # With no input tried, nothing says that the `alike` mutants are right.
    is_open = mutation.is_cut_short or (mutation.passing and not mutation.inputs_tried)
    colour = "red" if mutation.witnesses else "yellow" if is_open else "green"
    advice = " This is incomplete: raise --budget." if mutation.is_cut_short else ""
    return f"{click.style(text, fg=colour, bold=True)}.{advice}"
