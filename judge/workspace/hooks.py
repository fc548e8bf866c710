"""Find out which hooks a problem has, and put its cases to the `validate` hook."""

import ast
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from judge.hooks.runner import HOOK_NAMES, HookError, HookRunner
from judge.model.case import Case, Input
from judge.model.diagnostic import Diagnostic
from judge.model.problem import Hooks
from judge.model.text import shorten
from judge.workspace.faults import MAX_FAULTS, Fault, Findings
from judge.workspace.files import read_stream


def report_near_misses(hooks: Hooks, findings: Findings) -> None:
    """Warn of a function that nothing calls, and whose name is nearly that of an absent hook."""
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(hooks.source.main.data)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        if not isinstance(node, ast.FunctionDef) or node.name in used | HOOK_NAMES:
            continue
        if close := get_close_matches(node.name.lower(), HOOK_NAMES - hooks.names, 1, 0.75):
            findings.warn(
                f"problems/{hooks.source.main.name}",
                f"'{node.name}' is not a hook, so it is never called",
                f"did you mean '{close[0]}'?",
                node.lineno,
            )


def validate_cases(runner: HookRunner, cases: Iterable[Case], findings: Findings) -> None:
    rejected = 0
    for case in cases:
        try:
            reason = runner.validate(_decoded(case.input))
        except Fault as fault:
            findings.errors.append(Diagnostic(str(fault), case.location, fault.help))
            continue
        except HookError as error:
            # What a hook raises often quotes its input.
            what = "the validate hook failed" if case.hidden else error.diagnostic.message
            help = f"it was given the case at {case.location}"
            findings.hook_errors.append(Diagnostic(what, error.diagnostic.location, help))
            return
        if reason is None:
            continue
        if (rejected := rejected + 1) > MAX_FAULTS:
            message = f"the validate hook rejects more; only the first {MAX_FAULTS} are shown"
            findings.errors.append(Diagnostic(message, case.location))
            return
        message = "the validate hook rejects this case"
        if not case.hidden:
            message += f": {shorten(reason, 500)}"
        findings.errors.append(Diagnostic(message, case.location, "correct the case, or the hook"))


def _decoded(given: Input) -> Input:
    if not isinstance(given, Path):
        return given
    return read_stream(given).decode(errors="replace").replace("\r\n", "\n")
