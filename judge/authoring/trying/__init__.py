"""Run one solution on one input: `judge try`."""

from dataclasses import dataclass, replace

from judge.authoring.containers import input_hash
from judge.authoring.kinds import input_kind
from judge.authoring.saving import append_case
from judge.authoring.selection import ProblemContext
from judge.authoring.trial_runner import TrialRunner
from judge.authoring.trying.cases import TRIED, why_invalid
from judge.engine.batch import Outcome
from judge.model.diagnostic import InputError, quoted
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import ExitCode, Verdict
from judge.workspace.kinds import format_of

SHOWN_LIMIT = 60_000
"""Characters of an answer, or of what was printed. The sandbox keeps little more."""


@dataclass(frozen=True, slots=True)
class Attempt:
    solution: Solution
    case: Case
    """With the answer that it would be saved with, if there is one."""
    result: Result
    is_judged: bool
    """If not, nothing was expected, so AC says only that the solution gave an answer."""
    reference_failure: Result | None = None

    @property
    def exit_code(self) -> ExitCode:
        if self.result.verdict is Verdict.JE:
            return ExitCode.JUDGE_ERROR
        if self.result.lacks_toolchain:
            return ExitCode.BAD_INPUT
        return ExitCode.UNEXPECTED if self.result.verdict.is_failure else ExitCode.OK


def try_case(context: ProblemContext, solution: Solution, case: Case) -> Attempt:
    """Judge a solution on one of the suite's cases."""
    trials = TrialRunner(context.pool, context.suite, SHOWN_LIMIT)
    return _judged(trials, solution, trials.with_answer(case))


def try_input(context: ProblemContext, solution: Solution, case: Case) -> Attempt:
    """Run a solution on the user's own input, and judge it if the reference has an answer."""
    trials = TrialRunner(context.pool, context.suite, SHOWN_LIMIT)
    reference, failure = context.suite.reference, None
    if reference:
        (outcome,) = trials.captured(reference, [case])
        if outcome.result.verdict is Verdict.AC:
            return _judged(trials, solution, _answered(trials, case, outcome))
        if reference is solution:
            return Attempt(solution, case, outcome.result, is_judged=False)
        failure = outcome.result
    elif not case.lacks_answer:
        return _judged(trials, solution, case)
    if (default := format_of(trials.problem.kind).default_answer) is not None:
        return _judged(trials, solution, replace(case, expected=default))
    (outcome,) = trials.captured(solution, [case])
    if not failure:
        note = f"The answer is that of {solution.name}, as there was no reference."
        case = replace(_answered(trials, case, outcome), note=note)
    return Attempt(solution, case, outcome.result, False, failure)


def require_new_name(suite: Suite, name: str) -> None:
    if not name.strip() or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be a case's name", help="write --save NAME")
    if any((case.group, case.name) == (TRIED, name) for case in suite.cases):
        raise InputError(f"there is already a case {TRIED}/{name}", help="choose another name")


def save(context: ProblemContext, attempt: Attempt) -> str:
    """Add the input to the problem's cases, and return the file's name."""
    case, digest = attempt.case, input_hash(attempt.case.input)
    if case.lacks_answer or attempt.reference_failure:
        whose = "the reference" if context.suite.reference else attempt.solution.name
        raise InputError(f"the input was not saved, as {whose} gives it no answer")
    if reason := why_invalid(context, case):
        raise InputError(f"the input was not saved: {reason}")
    # To refuse a hidden case's input would be to tell that it is one.
    visible = (it for it in context.suite.cases if not it.hidden)
    if same := next((it for it in visible if input_hash(it.input) == digest), None):
        raise InputError(f"the input was not saved, as {same.id} has it")
    return append_case(context.root, context.suite.problem, case)


def _judged(trials: TrialRunner, solution: Solution, case: Case) -> Attempt:
    ((result,),) = trials.judge([solution], [case])
    return Attempt(solution, case, result, is_judged=True)


def _answered(trials: TrialRunner, case: Case, outcome: Outcome) -> Case:
    if outcome.result.verdict is not Verdict.AC:
        return case
    given = input_kind(trials.problem).as_answered(case.input, outcome.answer)
    return replace(case, input=given, expected=outcome.answer)
