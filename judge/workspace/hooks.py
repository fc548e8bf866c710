"""Check a problem's hooks: warn of misspelt ones, and run the `validate` hook on its cases."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from judge.files.python_syntax import parse_python
from judge.hooks.runner import HOOK_NAMES, HookRunner
from judge.model.diagnostic import MAX_ERRORS, Diagnostics, InputError, JudgeError, closest
from judge.model.kinds import Kind
from judge.model.packing import unpacked
from judge.model.problem import Hooks
from judge.model.suite import Case
from judge.model.text import shorten
from judge.model.types import Value
from judge.workspace.kinds.registry import format_of


class Rejection(NamedTuple):
    """The reason that a problem's validator or `validate` hook gave for rejecting an input."""

    by: str
    """Who rejected the input: `the validator` or `the validate hook`."""
    reason: str
    """Why the input was rejected. This may quote the input."""

    def of(self, subject: str, is_hidden: bool = False) -> str:
        """Write a message such as `the validator rejects small/1: n is 0`."""
        return f"{self.by} rejects {subject}" + ("" if is_hidden else f": {self.reason}")


def hook_rejection(runner: HookRunner, kind: Kind, given: Value) -> Rejection | None:
    """Run the `validate` hook on an input; return None if valid. Raise JudgeError if it fails."""
    reason = runner.validate(format_of(kind).hook_args(given))
    return None if reason is None else Rejection("the validate hook", shorten(reason, 500))


def report_near_misses(hooks: Hooks, diagnostics: Diagnostics) -> None:
    """Warn of a function that nothing calls, and whose name is nearly that of an absent hook."""
    module = parse_python(hooks.source.main.data)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        if not isinstance(node, ast.FunctionDef) or node.name in used | HOOK_NAMES:
            continue
        if close := closest(node.name, HOOK_NAMES - hooks.names, 0.75):
            path = f"problems/{hooks.source.main.name}"
            message = f"'{node.name}' is not a hook, so it is never called"
            diagnostics.warn(path, message, f"did you mean '{close}'?", node.lineno)


def validate_cases(
    runner: HookRunner, kind: Kind, cases: Iterable[Case], diagnostics: Diagnostics
) -> None:
    rejected = 0
    for case in cases:
        try:
            rejection = hook_rejection(runner, kind, unpacked(case).input)
        except InputError as error:
            diagnostics.add(InputError(error.message, case.location, error.help))
            continue
        except JudgeError as error:
            # A hook's exception often quotes the input, which must not show for a hidden case.
            what = "the validate hook failed" if case.hidden else error.message
            help = f"it was given the case at {case.location}"
            diagnostics.add(JudgeError(what, error.location, help))
            return
        if rejection is None:
            continue
        if (rejected := rejected + 1) > MAX_ERRORS:
            message = f"the validate hook rejects more; only the first {MAX_ERRORS} are shown"
            diagnostics.add(InputError(message, case.location))
            return
        message = rejection.of("this case", case.hidden)
        diagnostics.add(InputError(message, case.location, "correct the case, or the hook"))
