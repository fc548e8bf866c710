"""`judge try`: run or debug one solution on one input."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from judge.authoring.saving import worthless_groups
from judge.authoring.selection import ProblemContext, open_problem, problem_holding
from judge.authoring.trying import (
    SHOWN_LIMIT,
    Attempt,
    case_named,
    files_left_out,
    first_visible_case,
    own_case,
    read_text,
    require_new_name,
    save,
    source_name,
    try_case,
    try_input,
    why_invalid,
)
from judge.cli import options
from judge.cli.output import tell, warn
from judge.engine.case_files import with_files
from judge.engine.terminal_session import TerminalSession
from judge.judging.options import Settings
from judge.languages.debuggers import debugger_for
from judge.loose.trying import is_loose, open_loose
from judge.model.diagnostic import InputError
from judge.model.kinds import Stdio
from judge.model.result import DETAIL_LIMIT
from judge.model.suite import Case, Solution, Suite
from judge.model.text import format_ms, one_line
from judge.model.verdict import ExitCode, Verdict
from judge.report.analysis.standings import runtime_ms
from judge.report.analysis.summary import HIDDEN, actual_of
from judge.report.console.terminal import coloured, labelled, labelled_whole, show
from judge.workspace.kinds.registry import format_of

_CONFLICTS = (
    ("--args", "--input"),
    ("--args", "--case"),
    ("--input", "--case"),
    ("--save", "--case"),
    ("--save", "--debugger"),
    ("--sanitize", "--debugger"),
)


@click.command("try")
@click.argument("target", metavar="SOLUTION")
@options.root
@click.option(
    "--args",
    metavar="TEXT",
    help="The arguments, as 'nums = [2,7], target = 9' or as YAML; or a class's calls.",
)
@click.option(
    "--input", "path", metavar="FILE", help="A file with the input. By default -, standard input."
)
@click.option("--case", "case_name", metavar="NAME", help="One of the problem's cases.")
@click.option("--save", "name", metavar="NAME", help="Keep the input as a case, in tried.yaml.")
@click.option("--debugger", "debugs", is_flag=True, help="Open pdb or gdb on it, unconfined.")
@options.time_scale
@options.sandbox
@options.sanitize
def command(
    target: str,
    root: str | None,
    args: str | None,
    path: str | None,
    case_name: str | None,
    name: str | None,
    debugs: bool,
    **given_settings: Any,
) -> None:
    """Run one solution on an input of your own.

    SOLUTION may be a file outside any workspace.
    Name an interactive problem in place of a solution to play the solution's side yourself.
    """
    settings = Settings(jobs=1, **given_settings)
    given = {"--args": args, "--input": path, "--case": case_name, "--save": name}
    switches = {"--sanitize": settings.sanitize, "--debugger": debugs}
    used = {option for option, value in given.items() if value is not None}
    _refuse_conflicts(used | {option for option, is_on in switches.items() if is_on})
    if is_outside := is_loose(target, root):
        if name is not None:
            raise InputError(f"--save needs a workspace, and {target} is in none")
        opened, is_problem = open_loose(Path(target), settings, tell, case_name is not None), False
    else:
        problem_id, is_problem = problem_holding(target, root)
        opened = open_problem(problem_id, root, settings, tell)
    with opened as context:
        if is_problem:
            raise SystemExit(_play(context, args, path, case_name, name is not None or debugs))
        solution = context.suite.solutions[0] if is_outside else context.solution_named(target)
        if name is not None:
            require_new_name(context.suite, name)
        if debugs:
            _require_debuggable(context, solution, settings.sandbox)
        if case_name is not None:
            case = case_named(context.suite, case_name)
        else:
            case = _own_case(context, args, path, name or "input")
            warn(*files_left_out(context.suite, case))
        if debugs:
            _debug(context, solution, case, (args, case_name, path or "-") == (None, None, "-"))
            return
        is_input = case_name is None or (is_outside and case.lacks_answer)
        attempt = (try_input if is_input else try_case)(context, solution, case)
        show(_attempt_lines(context.suite, attempt, is_own=case_name is None))
        if name is not None:
            show([one_line(f"Saved as {case.id} in {save(context, attempt)}.")])
            warn(*worthless_groups(context.suite.problem, [case.group]))
        elif case_name is None and (reason := why_invalid(context, attempt.case)):
            warn(f"the problem does not allow this input: {reason}")
    raise SystemExit(attempt.exit_code)


def _refuse_conflicts(used: set[str]) -> None:
    for option, other in _CONFLICTS:
        if option in used and other in used:
            raise click.UsageError(f"{option} and {other} cannot be used together.")


def _own_case(context: ProblemContext, args: str | None, path: str | None, name: str) -> Case:
    problem = context.suite.problem
    is_stdio = isinstance(problem.kind, Stdio)
    if args is not None and is_stdio:
        help = "give its input with --input FILE, or on standard input"
        raise InputError(f"{problem.id} has no function to take --args", help=help)
    if args is not None or not (path or is_stdio or problem.kind.params):
        return own_case(context, args or "", "--args", name)
    if (path := path or "-") == "-" and sys.stdin.isatty():
        tell([one_line(f"Type the input for {problem.id} ({problem.kind}), and then Ctrl-D.")])
    return own_case(context, read_text(path, warn), source_name(path), name)


def _play(
    context: ProblemContext, args: str | None, path: str | None, name: str | None, has_flags: bool
) -> ExitCode:
    suite, problem = context.suite, context.suite.problem
    if not format_of(problem.kind).interactor:
        example = suite.solutions[0].path if suite.solutions else f"solutions/{problem.id}/mine.py"
        message = f"{problem.id} is not interactive, so there is no side for you to play"
        raise InputError(message, help=f"name a solution, such as {example}")
    if has_flags or args is not None or path == "-":
        help = "give the interactor's input with --case NAME or --input FILE"
        raise InputError("a game that you play takes no other option of `judge try`", help=help)
    if path is None:
        case = first_visible_case(suite) if name is None else case_named(suite, name)
    else:
        case = replace(own_case(context, read_text(path, warn), path, "input"), expected="")
    if case.hidden:
        raise InputError(f"{case.id} is hidden, and the interactor's replies would show it")
    place = f"{problem.id} on {path or case.id}"
    tell([one_line(f"You are the solution of {place}. Type its lines; Ctrl-D ends them.")])
    with TerminalSession(context.confinement) as session:
        ruling = session.play(problem, context.trials.with_answer(case))
    score = ruling.score if ruling.score is not None else ruling.score_multiplier
    details = [*labelled("message", ruling.message)]
    details += labelled("score", "" if score is None else f"{score:g}")
    show([f"{coloured(ruling.verdict)} {one_line(place)}", *details])
    return ExitCode.UNEXPECTED if ruling.verdict.is_failure else ExitCode.OK


def _require_debuggable(context: ProblemContext, solution: Solution, sandbox: str) -> None:
    if format_of(context.suite.problem.kind).interactor:
        help = "without it, `judge try` shows the end of the conversation"
        raise InputError("--debugger cannot join a solution to an interactor", help=help)
    debugger_for(solution)
    if sandbox == "require":
        raise InputError("a debugger runs the solution unconfined, which --sandbox require forbids")


def _debug(context: ProblemContext, solution: Solution, case: Case, has_read_stdin: bool) -> None:
    if case.hidden:
        raise InputError(f"{case.id} is hidden, and a debugger would show it")
    debugger = debugger_for(solution)
    try:
        commands = open("/dev/tty", "rb") if has_read_stdin else nullcontext()  # noqa: SIM115
    except OSError:
        message = f"standard input held the input, and there is no terminal for {debugger.name}"
        raise InputError(message, help="use --args, --case or --input FILE") from None
    warn(
        f"{debugger.name} runs {solution.path} unconfined and without limits, so it can do all"
        " that you can"
    )
    with commands as file, TerminalSession(context.confinement) as session:
        session.debug(debugger, context.suite.problem, solution, case, file)


def _attempt_lines(suite: Suite, attempt: Attempt, is_own: bool) -> Iterator[str]:
    """Yield the lines that report an attempt. `is_own` means that the user gave the input."""
    result, case = attempt.result, attempt.case
    is_unjudged = result.verdict is Verdict.AC and not attempt.is_judged
    place = attempt.solution.path + ("" if is_own else f" on {case.id}")
    heading = "Ran" if is_unjudged else coloured(result.verdict)
    yield f"{heading} {click.style(one_line(place), bold=True)}"
    yield from labelled("message", result.message)
    if result.verdict is Verdict.CE or result.lacks_toolchain:
        yield from labelled("compiler", result.traceback)
        return
    if case.hidden:
        yield from labelled("note", HIDDEN)
    else:
        label = "reference" if is_own and suite.reference else "expected"
        yield from _values(suite, attempt, label)
    if result.memory_mb is not None:
        yield from labelled("time", format_ms(runtime_ms(result)))
        yield from labelled("memory", f"{result.memory_mb:g} MB")
    if failure := attempt.reference_failure:
        note = f"There is no answer to compare with, as the reference gets {failure.verdict}"
        yield from labelled("note", f"{note}: {failure.message}")
    elif is_unjudged:
        is_loose = attempt.solution.loose_path
        lack = "the input has no answer" if is_loose else "the problem has no reference"
        yield from labelled("note", f"There is no verdict, as {lack}.")


def _values(suite: Suite, attempt: Attempt, expected_label: str) -> Iterator[str]:
    result, case, shown = attempt.result, attempt.case, format_of(suite.problem.kind).shown
    # `shown` accepts an empty expected answer for every kind, but not a missing one.
    known = case if attempt.is_judged else replace(case, expected="")
    yield from labelled("input", with_files(shown(known, DETAIL_LIMIT)[0], case.files))
    yield from labelled("exchanges", result.conversation)
    yield from labelled_whole("printed", result.printed)
    yield from labelled("traceback", result.traceback)
    yield from labelled_whole("answer", actual_of(result))
    if attempt.is_judged:
        expected = with_files(shown(case, SHOWN_LIMIT)[1], case.expected_files)
        yield from labelled_whole(expected_label, expected)
