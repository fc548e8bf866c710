"""`judge stress`: find and shrink an input on which a solution fails."""

import time
from collections.abc import Iterator
from typing import Any

import click

from judge.authoring.counterexamples import Counterexample, Regressions
from judge.authoring.generate.inputs import Inputs
from judge.authoring.saving import REGRESSIONS, worthless_groups
from judge.authoring.selection import ProblemContext, open_problem
from judge.authoring.shrink.search import can_edit
from judge.authoring.stress import DEFAULT_COUNT, Stress, Unrunnable
from judge.cli import options
from judge.cli.failed_inputs import input_text, reference_failures
from judge.cli.output import tell, warn
from judge.judging.options import Settings
from judge.model.suite import Case
from judge.model.text import count, one_line, printable
from judge.model.verdict import ExitCode, Verdict
from judge.report.console.terminal import coloured, labelled, progress_bar, show
from judge.workspace.cases.text import cases_text

_LONGEST_PRINTED = 10_000


@click.command("stress")
@click.argument("problem")
@click.argument("solutions", nargs=-1, metavar="[SOLUTION]...")
@options.root
@click.option(
    "--count",
    "total",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many inputs to try. By default 1,000, or as many as the budget allows.",
)
@options.generators_of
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
@options.sanitize
def command(
    problem: str,
    solutions: tuple[str, ...],
    root: str | None,
    total: int | None,
    group: str | None,
    seed: int,
    max_size: int,
    budget: float,
    save: bool,
    **settings: Any,
) -> None:
    """Find and shrink an input on which a solution fails."""
    started = time.monotonic()
    with (
        open_problem(problem, root, Settings(**settings), tell) as context,
        Inputs(context.pool, context.suite, max_size, group) as inputs,
    ):
        stress = Stress(context, inputs, solutions)
        oracle, printer = stress.oracle, _FindingPrinter(context, inputs, budget, save)
        plan = f"{count(len(stress.survivors), 'solution')} against {oracle.reference.name}"
        show([one_line(f"Stressing {plan}: inputs from {inputs.source.name}, seed {seed}")])
        with progress_bar("inputs", total or DEFAULT_COUNT) as bar:
            for finding in stress.run(seed, total, budget, bar.update):
                bar.clear()
                printer.tell(finding)
    warn(*oracle.notes())
    if printer.regressions.has_saved:
        warn(*worthless_groups(context.suite.problem, [REGRESSIONS]))
    if oracle.failures and not oracle.has_failed:
        show(["", *reference_failures(context, oracle, is_hidden=False)])
    if stress.ran_out_of_time:
        warn(f"the budget of {budget:g} s for the search ran out; --count lifts it")
    tried = count(oracle.answered, "input")
    paths = (one_line(solution.path) for solution in stress.passed)
    lines = [f"{coloured('AC')} {path} passed {tried}" for path in paths]
    outcome = {
        ExitCode.OK: "No failure",
        ExitCode.UNEXPECTED: f"{count(len(stress.failed), 'solution')} failed",
        ExitCode.BAD_INPUT: "Nothing was judged",
    }[stress.exit_code]
    styled = click.style(outcome, fg="red" if stress.exit_code else "green", bold=True)
    show(["", *lines, f"{styled} ({tried}, {time.monotonic() - started:.1f} s)."])
    raise SystemExit(stress.exit_code)


class _FindingPrinter:
    """Prints each failure that `judge stress` finds, and saves its case if asked to."""

    def __init__(self, context: ProblemContext, inputs: Inputs, budget: float, saves: bool) -> None:
        self._context, self._inputs, self._budget, self._saves = context, inputs, budget, saves
        self.regressions = Regressions(context.root, context.suite)

    def tell(self, finding: Counterexample | Unrunnable) -> None:
        result, path = finding.result, finding.solution.path
        heading = f"{coloured(result.verdict)} {click.style(one_line(path), bold=True)}"
        if isinstance(finding, Unrunnable):
            show(["", heading, *labelled("message", result.message)])
            return
        case = self.regressions.case_for(finding)
        is_hidden = self._context.is_hidden(finding.shrunk.input) or (
            self._saves and self._context.suite.problem.hides(REGRESSIONS)
        )
        show(["", heading])
        if is_hidden:
            show(labelled("note", "The input belongs to a hidden group, so it is not shown."))
        else:
            show([*labelled("shrinking", self._shrinking(finding)), *self._details(finding, case)])
        if case and self._saves:
            show([one_line(self._save(case))])

    def _details(self, finding: Counterexample, case: Case | None) -> Iterator[str]:
        result, problem = finding.result, self._context.suite.problem
        yield from labelled("message", result.message)
        yield from labelled("actual", result.actual if result.verdict is Verdict.WA else "")
        yield from labelled("printed", result.printed)
        yield from labelled("traceback", result.traceback)
        if case is None:
            advice = "correct it, or rule the input out with constraints or a validate hook"
            yield from labelled("note", f"The reference has no answer here: {advice}.")
        text = cases_text(problem, [case]) if case else input_text(problem, finding.shrunk.input)
        yield ""
        if len(text) <= _LONGEST_PRINTED:
            yield printable(text.rstrip("\n"))
        else:
            yield from labelled("start", text)
            if case and not self._saves:
                yield "The case is too long to print. --save writes it to a file."

    def _shrinking(self, finding: Counterexample) -> str:
        steps = count(finding.shrunk.steps, "step")
        if not finding.shrunk.is_finished:
            budget = f"the budget of {self._budget:g} s ran out"
            return f"{budget} after {steps}, so a smaller input may fail too; raise --budget"
        if not can_edit(self._inputs):
            advice = "a validator or a validate hook would allow more"
            return f"the smallest that {self._inputs.source.name} gave; {advice}"
        return f"{steps}, and nothing more can be removed or simplified"

    def _save(self, case: Case) -> str:
        if isinstance(saved := self.regressions.save(case), Case):
            return f"Not saved: {'a hidden case' if saved.hidden else saved.id} has this input."
        return f"Saved as {case.id} in {saved}."
