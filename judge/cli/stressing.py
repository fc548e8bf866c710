"""`judge stress` as the terminal sees it."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from judge.authoring.inputs import REGRESSIONS, Inputs
from judge.authoring.opening import reference_of, solutions_named
from judge.authoring.oracle import Oracle
from judge.authoring.regressions import Regressions
from judge.authoring.shrinking import can_edit
from judge.authoring.stress import Counterexample, Stress, Unrunnable, default_solutions
from judge.cli.failures import input_text, reference_failures
from judge.cli.messages import warn
from judge.cli.opened import OpenProblem, Request, open_for
from judge.model.case import Case
from judge.model.text import count, one_line, printable
from judge.model.verdict import ExitCode, Verdict
from judge.report.progress import progress_bar
from judge.report.terminal import coloured, labelled, show
from judge.workspace.writing import cases_text

DEFAULT_COUNT = 1000
_LONGEST_PRINTED = 10_000


@dataclass(frozen=True, slots=True)
class Search:
    solutions: Sequence[str]
    total: int | None
    seed: int
    max_size: int
    budget: float
    save: bool


def stress(request: Request, search: Search) -> ExitCode:
    started = time.monotonic()
    with open_for(request) as opened, Inputs(opened.suite, search.max_size) as inputs:
        suite = opened.suite
        oracle = Oracle(opened.bench, inputs, reference_of(suite))
        solutions = solutions_named(search.solutions, suite, opened.layout)
        hunt = Stress(opened.bench, inputs, oracle, solutions or default_solutions(suite))
        plan = f"{count(len(hunt.survivors), 'solution')} against {oracle.reference.name}"
        show([one_line(f"Stressing {plan}: inputs from {inputs.origin.value}, seed {search.seed}")])
        failed = _follow(hunt, _Teller(opened, inputs, search), search)
    warn(*oracle.notes())
    if oracle.failures and not oracle.is_at_fault:
        show(["", *reference_failures(opened, oracle, is_hidden=False)])
    if hunt.ran_out_of_time:
        warn(f"the budget of {search.budget:g} s for the search ran out; --count lifts it")
    survivors = hunt.survivors if oracle.answered else []
    tried = count(oracle.answered, "input")
    lines = [f"{coloured('AC')} {one_line(it.path)} passed {tried}" for it in survivors]
    outcome = f"{count(failed, 'solution')} failed" if failed else "No failure"
    outcome = outcome if failed or survivors else "Nothing was judged"
    styled = click.style(outcome, fg="green" if survivors and not failed else "red", bold=True)
    show(["", *lines, f"{styled} ({tried}, {time.monotonic() - started:.1f} s)."])
    return ExitCode.UNEXPECTED if failed else ExitCode.OK if survivors else ExitCode.BAD_INPUT


def _follow(hunt: Stress, teller: "_Teller", search: Search) -> int:
    """Tell each finding as it comes, and return how many solutions failed."""
    total = search.total or DEFAULT_COUNT
    seconds = math.inf if search.total else search.budget
    failed = set()
    with progress_bar("inputs", total) as bar:
        for finding in hunt.run(search.seed, total, seconds, search.budget, bar.update):
            bar.clear()
            teller.tell(finding)
            if finding.result.verdict.is_failure:
                failed.add(finding.solution.name)
    return len(failed)


class _Teller:
    def __init__(self, opened: OpenProblem, inputs: Inputs, search: Search) -> None:
        self._opened, self._inputs, self._search = opened, inputs, search
        self._regressions = Regressions(opened.root, opened.suite)

    def tell(self, finding: Counterexample | Unrunnable) -> None:
        result, path = finding.result, finding.solution.path
        heading = f"{coloured(result.verdict)} {click.style(one_line(path), bold=True)}"
        if isinstance(finding, Unrunnable):
            show(["", heading, *labelled("message", result.message)])
            return
        case = self._regressions.case_for(finding)
        is_secret = self._opened.is_secret(finding.shrunk.input) or (
            self._search.save and self._opened.suite.problem.hides(REGRESSIONS)
        )
        show(["", heading, *labelled("shrinking", self._shrinking(finding))])
        if is_secret:
            show(labelled("note", "The input belongs to a hidden group, so it is not shown."))
        else:
            show(self._account(finding, case))
        if case and self._search.save:
            show([one_line(self._save(case))])

    def _account(self, finding: Counterexample, case: Case | None) -> Iterator[str]:
        result, problem = finding.result, self._opened.suite.problem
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
            if case and not self._search.save:
                yield "The case is too long to print. --save writes it to a file."

    def _shrinking(self, finding: Counterexample) -> str:
        steps = count(finding.shrunk.steps, "step")
        if not finding.shrunk.is_finished:
            budget = f"the budget of {self._search.budget:g} s ran out"
            return f"{budget} after {steps}, so a smaller input may fail too; raise --budget"
        if not can_edit(self._inputs):
            return "the smallest that the generate hook gave; a validate hook would allow more"
        return f"{steps}, and nothing more can be removed or simplified"

    def _save(self, case: Case) -> str:
        if twin := self._regressions.twin_of(case):
            return f"Not saved: {'a hidden case' if twin.hidden else twin.id} has this input."
        return f"Saved as {case.id} in {self._regressions.save(case)}."
