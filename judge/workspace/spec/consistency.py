"""Report the settings of a spec that are each sound, and do not fit together."""

from collections.abc import Sequence

from judge.model.diagnostic import Diagnostics, quoted
from judge.model.problem import Aggregate, Group, Isolation, ProgramProtocol
from judge.model.source import Source
from judge.model.suite import Case
from judge.workspace.kinds import format_of
from judge.workspace.spec.read import Spec


def report_conflicts(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    named = [
        format_of(problem.kind).interactor,
        problem.compare.checker,
        *{id(it.compare): it.compare.checker for it in cases}.values(),
    ]
    deciders = list(filter(None, named))
    _report_text_keys(spec, cases, diagnostics)
    _report_idle_checker(spec, cases, diagnostics)
    _report_isolation(spec, diagnostics)
    _report_scoring(spec, bool(deciders), diagnostics)
    if problem.protocol is ProgramProtocol.KATTIS and "protocol" not in spec.lines:
        programs = (*deciders, *filter(None, [problem.validator]))
        for name in sorted({it.main.name for it in programs if _needs_testlib(it)}):
            message = f"problems/{name} includes testlib.h, but is called as a Kattis program is"
            diagnostics.warn(problem.path, message, "add 'protocol: testlib' to the spec")


def _report_text_keys(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    uses = {
        "passes": problem.passes > 1,
        "validator": problem.validator,
        "generate": any(group.generate for group in problem.groups),
    }
    form = format_of(problem.kind)
    undecided = (it for it in cases if not (it.compare.checker or form.interactor))
    if not form.takes_file_pairs:
        for key in filter(uses.get, uses):
            message = f"'{key}' is only for problems whose input is text"
            help = "calls have constraints, and the validate and generate hooks"
            diagnostics.error(
                problem.path, message, help, spec.lines.get(key) or spec.lines["groups"]
            )
    elif uses["passes"] and (case := next(undecided, None)):
        message = (
            f"only a checker or an interactor can ask for another pass, and {case.id} has none"
        )
        help = "name one, with 'checker' under compare or with 'interactor'"
        diagnostics.error(problem.path, message, help, spec.lines["passes"])
    has_arguments = problem.validator_args or any(it.validator_args for it in problem.groups)
    if has_arguments and not problem.validator:
        message = "'validator_args' has no effect, because the spec names no validator"
        diagnostics.warn(problem.path, message, "add 'validator'", spec.lines.get("validator_args"))


def _report_idle_checker(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    if format_of(problem.kind).interactor and problem.protocol is ProgramProtocol.KATTIS:
        has_checker = any(it.compare.checker for it in cases)
        if has_checker or problem.has_hook("check"):
            what = "the checker" if has_checker else "the check hook"
            message = f"{what} has no effect, because a Kattis interactor decides alone"
            help = "remove it; only under 'protocol: testlib' is an interactor's output checked"
            diagnostics.warn(problem.path, message, help, spec.lines["interactor"])


def _report_isolation(spec: Spec, diagnostics: Diagnostics) -> None:
    problem = spec.problem
    if problem.isolation is Isolation.SOLUTION and problem.why_not_shared:
        message = f"cases cannot share a process here, because {problem.why_not_shared}"
        help = "remove 'isolation'; it is for a function or an interface with no working folder"
        diagnostics.error(problem.path, message, help, spec.lines["isolation"])


def _report_scoring(spec: Spec, has_decider: bool, diagnostics: Diagnostics) -> None:
    problem, lines = spec.problem, {mention.name: mention.line for mention in spec.groups}
    for group in problem.groups:
        what, line = f"the group {quoted(group.name)}", lines[group.name]
        inside = [it for it in problem.groups if group.holds(it.name)]
        around = [it for it in problem.groups if it.holds(group.name)]
        is_open = has_decider and any(it.aggregate is not Aggregate.ALL for it in inside)
        if group.is_scoring and not is_open and all(it.points is None for it in inside):
            message = f"{what} says how it is scored, and has no points"
            diagnostics.error(problem.path, message, "give it or its groups 'points'", line)
        elif group.requires and not any(map(_counts, (*inside, *around))):
            message = f"'requires' has no effect, because {what} has no points"
            diagnostics.warn(problem.path, message, "give it 'points'", line)


def _counts(group: Group) -> bool:
    return bool(group.points) or group.aggregate is not Aggregate.ALL


def _needs_testlib(source: Source) -> bool:
    """Some copies of testlib.h are altered to speak the Kattis protocol."""
    files = (source.main, *source.companions)
    return source.includes_testlib and not any(b"judgemessage" in file.data for file in files)
