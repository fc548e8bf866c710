"""Run one solution on one input: `judge try`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import input_kind
from judge.authoring.saving import append_case
from judge.authoring.selection import ProblemContext
from judge.authoring.trial_runner import TrialRunner
from judge.authoring.validation import Validation
from judge.files.reading import read_argument
from judge.files.text import decode, guessed_encoding
from judge.model.diagnostic import Diagnostics, InputError, did_you_mean, quoted
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.text import shorten
from judge.model.verdict import ExitCode, Verdict
from judge.workspace.kinds.registry import format_of
from judge.workspace.yaml.nodes import parse

SHOWN_LIMIT = 60_000
"""The most characters shown of an answer or of printed output. The sandbox keeps little more."""
TRIED = "tried"
"""The case group to which `judge try --save` adds."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """The outcome of running one solution on one input."""

    solution: Solution
    case: Case
    """The case that was run, with the expected answer that `--save` would write, if any."""
    result: Result
    is_judged: bool
    """False if there was no expected answer; AC then only means that the solution answered."""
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
        (result,) = trials.captured(reference, [case])
        if result.verdict is Verdict.AC:
            return _judged(trials, solution, _answered(trials, case, result))
        if reference is solution:
            return Attempt(solution, case, result, is_judged=False)
        failure = result
    elif not case.lacks_answer:
        return _judged(trials, solution, case)
    if (default := format_of(trials.problem.kind).default_answer) is not None:
        return _judged(trials, solution, replace(case, expected=default))
    (result,) = trials.captured(solution, [case])
    if not failure:
        note = f"The answer is that of {solution.name}, as there was no reference."
        case = replace(_answered(trials, case, result), note=note)
    return Attempt(solution, case, result, False, failure)


def require_new_name(suite: Suite, name: str) -> None:
    if not name.strip() or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be a case's name", help="write --save NAME")
    if any((case.group, case.name) == (TRIED, name) for case in suite.cases):
        raise InputError(f"there is already a case {TRIED}/{name}", help="choose another name")


def save(context: ProblemContext, attempt: Attempt) -> str:
    """Add an attempt's input to the problem's cases, and return the path of the file written."""
    case, digest = attempt.case, input_hash(attempt.case.input)
    if case.lacks_answer or attempt.reference_failure:
        whose = "the reference" if context.suite.reference else attempt.solution.name
        raise InputError(f"the input was not saved, as {whose} gives it no answer")
    if reason := why_invalid(context, case):
        raise InputError(f"the input was not saved: {reason}")
    # Only visible cases count as duplicates: refusing a hidden one would reveal its input.
    visible = (other for other in context.suite.cases if not other.hidden)
    alike = (other for other in visible if other.argv == case.argv)
    if same := next((other for other in alike if input_hash(other.input) == digest), None):
        raise InputError(f"the input was not saved, as {same.id} has it")
    return append_case(context.root, context.suite.problem, case)


def _judged(trials: TrialRunner, solution: Solution, case: Case) -> Attempt:
    ((result,),) = trials.judge([solution], [case])
    return Attempt(solution, case, result, is_judged=True)


def _answered(trials: TrialRunner, case: Case, result: Result) -> Case:
    if result.verdict is not Verdict.AC:
        return case
    given = input_kind(trials.problem).as_answered(case.input, result.answer)
    return replace(case, input=given, expected=result.answer)


def case_named(suite: Suite, name: str) -> Case:
    """Find a case by `group/name`, or by its name alone if that is unambiguous."""
    matches = [case for case in suite.cases if case.id == name]
    matches = matches or [case for case in suite.cases if case.name == name]
    if len(matches) == 1:
        return matches[0]
    if matches:
        help = f"write one of {shorten(', '.join(case.id for case in matches), 200)}"
        raise InputError(f"several groups have a case {quoted(name)}", help=help)
    ids = [case.id for case in suite.cases]
    help = did_you_mean(name, ids) or did_you_mean(name, (case.name for case in suite.cases))
    help = help or (f"a case is named like {ids[0]}" if ids else "it has none yet")
    raise InputError(f"{suite.problem.id} has no case {quoted(name)}", help=help)


def first_visible_case(suite: Suite) -> Case:
    if case := next((case for case in suite.cases if not case.hidden), None):
        return case
    raise InputError(f"{suite.problem.id} has no visible case", help="give one with --input FILE")


def read_text(path: str, warn: Callable[[str], object]) -> str:
    """Read a file, which may be a pipe, or standard input for `-`."""
    try:
        data = read_argument(Path(path))
        if encoding := guessed_encoding(data):
            warn(f"{source_name(path)} is read as {encoding}, because of its zero bytes")
        return decode(data).replace("\r\n", "\n")
    except InputError as error:
        raise error.at(source_name(path)) from None


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def own_case(context: ProblemContext, text: str, source: str, name: str) -> Case:
    """Parse user-typed text as a case, ignoring constraints. `source` names the text in errors."""
    diagnostics = Diagnostics()
    with diagnostics:
        given, expected = format_of(context.suite.problem.kind).read_pasted(text, diagnostics)
    if diagnostics.errors:
        raise diagnostics.errors[0].at(source)
    return replace(context.trials.case(given, expected, name), group=TRIED)


def files_left_out(suite: Suite, typed: Case) -> Iterator[str]:
    """Yield warnings that the user's input lacks what visible cases have, such as files."""
    visible = [case for case in suite.cases if not case.hidden]
    if not typed.files and any(case.files for case in visible):
        yield "this input gets no files, as the cases differ in theirs; --case gives a case's"
    if not typed.argv and any(case.argv for case in visible):
        yield "this input gets no arguments, as the cases differ in theirs; --case gives a case's"
    if any(case.expected_files for case in visible):
        yield "the files that the solution writes are not checked; --case checks a case's"


def why_invalid(context: ProblemContext, case: Case) -> str | None:
    """Return why the constraints or the validator reject a case, or None if it is valid."""
    problem, diagnostics = context.suite.problem, Diagnostics()
    format_ = format_of(problem.kind)
    with diagnostics:
        if lines := problem.kind.params and format_.case_lines(case.input, case.expected):
            node = parse("\n".join(lines), diagnostics)
            format_.read_case(node, problem.constraints, False, diagnostics)
    if diagnostics.errors:
        return diagnostics.errors[0].message
    with closing(Validation(context.pool, problem)) as validation:
        rejection = validation.rejection(case.input, [case.group])
    return rejection.of("it") if rejection else None
