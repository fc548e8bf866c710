"""The case that `judge try` runs: one of the suite's, or one made of the user's text."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.authoring.programs import ProgramRunner
from judge.authoring.selection import ProblemContext
from judge.files.reading import utf8_text
from judge.hooks.runner import HookRunner
from judge.model.diagnostic import Diagnostics, InputError, Location, did_you_mean, quoted
from judge.model.suite import Case, Suite
from judge.model.text import shorten
from judge.workspace.kinds import format_of
from judge.workspace.yaml.nodes import parse

TRIED = "tried"
"""The group that `--save` adds to."""


def case_named(suite: Suite, name: str) -> Case:
    """The group may be left out, if only one has a case of that name."""
    found = [it for it in suite.cases if it.id == name]
    found = found or [it for it in suite.cases if it.name == name]
    if len(found) == 1:
        return found[0]
    if found:
        help = f"write one of {shorten(', '.join(it.id for it in found), 200)}"
        raise InputError(f"several groups have a case {quoted(name)}", help=help)
    ids = [it.id for it in suite.cases]
    help = did_you_mean(name, ids) or did_you_mean(name, (it.name for it in suite.cases))
    help = help or (f"a case is named like {ids[0]}" if ids else "it has none yet")
    raise InputError(f"{suite.problem.id} has no case {quoted(name)}", help=help)


def first_visible_case(suite: Suite) -> Case:
    if case := next((it for it in suite.cases if not it.hidden), None):
        return case
    raise InputError(f"{suite.problem.id} has no visible case", help="give one with --input FILE")


def read_text(path: str) -> str:
    """Read a file, which may be a pipe, or standard input for `-`."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return utf8_text(data).replace("\r\n", "\n")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Location(path)) from None
    except InputError as error:
        raise error.at(source_name(path)) from None


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def own_case(context: ProblemContext, text: str, source: str, name: str) -> Case:
    """It need not obey the constraints. `source` says in errors where the text is from."""
    diagnostics = Diagnostics()
    with diagnostics:
        given, expected = format_of(context.suite.problem.kind).read_pasted(text, diagnostics)
    if diagnostics.errors:
        raise diagnostics.errors[0].at(source)
    return replace(context.trials.case(given, expected, name), group=TRIED)


def files_left_out(suite: Suite, own: Case) -> Iterator[str]:
    """Say how an input of the user's own is run otherwise than the visible cases are."""
    visible = [it for it in suite.cases if not it.hidden]
    if not own.files and any(it.files for it in visible):
        yield "this input gets no files, as the cases differ in theirs; --case gives a case's"
    if any(it.expected_files for it in visible):
        yield "the files that the solution writes are not checked; --case checks a case's"


def why_invalid(context: ProblemContext, case: Case) -> str | None:
    """Return why the problem would refuse a case, were it in a file."""
    problem, diagnostics = context.suite.problem, Diagnostics()
    format_ = format_of(problem.kind)
    with diagnostics:
        if lines := problem.kind.params and format_.case_lines(case.input, case.expected):
            node = parse("\n".join(lines), diagnostics)
            format_.read_case(node, problem.constraints, False, diagnostics)
    if diagnostics.errors:
        return diagnostics.errors[0].message
    if problem.hooks and problem.has_hook("validate"):
        with HookRunner(problem.hooks.source) as hooks:
            if reason := hooks.validate(format_.hook_args(case.input)):
                return f"the validate hook rejects it: {shorten(reason, 500)}"
    if reason := ProgramRunner(context.pool, problem).why_invalid(case):
        return f"the validator rejects it: {reason}"
    return None
