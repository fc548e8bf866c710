"""Report settings of a spec, and cases, that are each valid but do not fit together."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from judge.model.diagnostic import Diagnostic, Diagnostics, InputError, Location, Severity, quoted
from judge.model.kinds import FileIo, Stdio, hashes_long_answers
from judge.model.limits import format_bytes
from judge.model.problem import Aggregate, Group, Isolation, ProblemSpec, ProgramProtocol
from judge.model.source import Source
from judge.model.suite import Case
from judge.model.text import count
from judge.workspace.kinds.registry import format_of
from judge.workspace.spec.read import Spec

_TESTLIB_OPTIONS = ("--testset", "--group")
_GIVES_TESTLIB_ARGC = re.compile(rb"\bregisterTestlibCmd\s*\(\s*(\w+)\s*,")


def report_mismatches(
    spec: Spec, cases: tuple[Case, ...], diagnostics: Diagnostics, is_spec_sound: bool = True
) -> None:
    """Report settings that conflict with each other or with the cases, or that have no effect."""
    if is_spec_sound:
        _report_conflicts(spec, cases, diagnostics)
    _report_idle_keys(spec.problem, cases, diagnostics)
    _report_long_answers(spec.problem, cases, diagnostics)


def _one_per_comparison(cases: Sequence[Case]) -> list[Case]:
    """Return the first case of each run of cases that share one `Comparison`, as most cases do."""
    return [next(alike) for _, alike in groupby(cases, attrgetter("compare"))]


def _report_idle_keys(
    problem: ProblemSpec, cases: Sequence[Case], diagnostics: Diagnostics
) -> None:
    distinct = _one_per_comparison(cases)
    for key, reason in format_of(problem.kind).idle_keys().items():
        message = f"'{key}' under compare has no effect, because {reason}"
        help = "remove it; a check hook can compare in any way"
        if getattr(problem.compare, key):
            diagnostics.warn(problem.path, message, help)
        elif first := next((case for case in distinct if getattr(case.compare, key)), None):
            diagnostics.warnings.append(Diagnostic(message, first.location, help, Severity.WARNING))


def _report_long_answers(
    problem: ProblemSpec, cases: Sequence[Case], diagnostics: Diagnostics
) -> None:
    # A check hook or a checker may accept an answer that is nothing like the expected one.
    if hashes_long_answers(problem.kind, problem.settings.python) or problem.has_hook("check"):
        return
    compared = (case for case in cases if not case.compare.checker)
    limit, exceeds = problem.limits.output, format_of(problem.kind).answer_exceeds
    if long := [case for case in compared if not case.lacks_answer and exceeds(case, limit)]:
        others = f", like that of {count(len(long) - 1, 'other case')}," if len(long) > 1 else ""
        message = (
            f"the expected answer{others} is longer than the output limit of {format_bytes(limit)},"
            " so no solution can pass"
        )
        help = f"raise 'output' under 'limits' in {problem.path}"
        diagnostics.warnings.append(Diagnostic(message, long[0].location, help, Severity.WARNING))


def _report_conflicts(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    checkers = [case.compare.checker for case in _one_per_comparison(cases)]
    interactor = format_of(problem.kind).interactor
    deciders = list(filter(None, (interactor, problem.compare.checker, *checkers)))
    _report_text_keys(spec, cases, diagnostics)
    _report_program_keys(spec, cases, diagnostics)
    _report_idle_checker(spec, cases, diagnostics)
    _report_isolation(spec, diagnostics)
    _report_scoring(spec, bool(deciders), diagnostics)
    if problem.protocol is ProgramProtocol.KATTIS and "protocol" not in spec.lines:
        programs = (*deciders, *filter(None, [problem.validator]))
        for name in sorted({source.main.name for source in programs if _needs_testlib(source)}):
            message = f"problems/{name} includes testlib.h, but is called as a Kattis program is"
            diagnostics.warn(problem.path, message, "add 'protocol: testlib' to the spec")
    if problem.protocol is ProgramProtocol.TESTLIB:
        _report_testlib_arguments(spec, cases, diagnostics)


def _report_testlib_arguments(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    """Report `checker_args` that testlib would take for the name of its report file, or refuse."""
    for case in _one_per_comparison(cases):
        arguments, checker = case.compare.checker_args, case.compare.checker
        are_options = len(arguments) % 2 == 0 and set(arguments[::2]) <= set(_TESTLIB_OPTIONS)
        if checker and not are_options and _leaves_arguments_to_testlib(checker):
            message = (
                f"problems/{checker.main.name} gives its 'checker_args' to testlib, which takes"
                " only --testset NAME and --group NAME"
            )
            help = "call registerTestlibCmd(4, argv), and read your own from argv[4] on"
            diagnostics.add(InputError(message, _place_of_arguments(spec, case), help))
            return


def _place_of_arguments(spec: Spec, case: Case) -> Location | None:
    """Return where a case's `checker_args` are set: in the case, in `groups` or in `compare`."""
    problem, arguments = spec.problem, case.compare.checker_args
    if arguments != spec.comparison(case.group).checker_args:
        return case.location
    key = "compare" if arguments == problem.compare.checker_args else "groups"
    return Location(problem.path, spec.lines[key])


def _leaves_arguments_to_testlib(checker: Source) -> bool:
    """Whether a checker passes `argc`, unchanged, to a testlib that reads all of the arguments."""
    code = checker.main.data
    call = _GIVES_TESTLIB_ARGC.search(code)
    # Under EJUDGE, testlib ignores a fourth and a fifth argument.
    if not call or call[1].isdigit() or not checker.includes_testlib or b"EJUDGE" in code:
        return False
    return not re.search(rb"\b%b\s*(?:-?=[^=]|--)|--%b\b" % (call[1], call[1]), code)


def _report_text_keys(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    uses = {
        "passes": problem.passes > 1,
        "validator": problem.validator,
        "generate": any(group.generate for group in problem.groups),
    }
    form = format_of(problem.kind)
    undecided = (case for case in cases if not (case.compare.checker or form.interactor))
    if not form.takes_file_pairs:
        for key in filter(uses.get, uses):
            message = f"'{key}' is only for problems whose input is text"
            help = "calls have constraints, and the validate and generate hooks"
            line = spec.lines.get(key) or spec.lines["groups"]
            diagnostics.error(problem.path, message, help, line)
    elif uses["passes"] and (case := next(undecided, None)):
        message = (
            f"only a checker or an interactor can ask for another pass, and {case.id} has none"
        )
        help = "name one, with 'checker' under compare or with 'interactor'"
        diagnostics.error(problem.path, message, help, spec.lines["passes"])
    has_args = problem.validator_args or any(group.validator_args for group in problem.groups)
    if has_args and not problem.validator:
        message = "'validator_args' has no effect, because the spec names no validator"
        diagnostics.warn(problem.path, message, "add 'validator'", spec.lines.get("validator_args"))


def _report_program_keys(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    """Report a `grader` or an `io` that does not fit the problem or its cases."""
    problem, kind = spec.problem, spec.problem.kind
    for language, keys in spec.builds.items():
        if keys.grader and not isinstance(kind, Stdio):
            message = "'grader' is only for problems whose input is text"
            help = "remove it, as the judge calls the solution itself"
            diagnostics.error(problem.path, message, help, spec.lines[language])
    if not isinstance(kind, FileIo):
        return
    if problem.passes > 1:
        message = "'io' cannot be used with 'passes', which hands each pass its standard input"
        diagnostics.error(problem.path, message, "keep one of them", spec.lines["io"])
    for case in cases:
        for name in {kind.input, kind.output}.intersection(dict(case.files + case.expected_files)):
            message = f"the case has a file {quoted(name)}, which 'io' names too"
            help = "give its text as the case's 'input' or 'expected'"
            diagnostics.add(InputError(message, case.location, help))


def _report_idle_checker(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    problem = spec.problem
    if format_of(problem.kind).interactor and problem.protocol is ProgramProtocol.KATTIS:
        has_checker = any(case.compare.checker for case in cases)
        if has_checker or problem.has_hook("check"):
            what = "the checker" if has_checker else "the check hook"
            message = f"{what} has no effect, because a Kattis interactor decides alone"
            help = "remove it; only under 'protocol: testlib' is an interactor's output checked"
            diagnostics.warn(problem.path, message, help, spec.lines["interactor"])


def _report_isolation(spec: Spec, diagnostics: Diagnostics) -> None:
    problem = spec.problem
    if problem.isolation is Isolation.SOLUTION and problem.why_not_shared:
        message = f"cases cannot share a process here, because {problem.why_not_shared}"
        help = "remove 'isolation', so that each case gets a process of its own"
        diagnostics.error(problem.path, message, help, spec.lines["isolation"])


def _report_scoring(spec: Spec, has_decider: bool, diagnostics: Diagnostics) -> None:
    problem, lines = spec.problem, {mention.name: mention.line for mention in spec.groups}
    for group in (group for group in problem.groups if group.name in lines):
        what, line = f"the group {quoted(group.name)}", lines[group.name]
        inside = [other for other in problem.groups if group.holds(other.name)]
        around = [other for other in problem.groups if other.holds(group.name)]
        is_open = has_decider and any(other.aggregate is not Aggregate.ALL for other in inside)
        if group.is_scoring and not is_open and all(other.points is None for other in inside):
            message = f"{what} says how it is scored, and has no points"
            diagnostics.error(problem.path, message, "give it or its groups 'points'", line)
        elif group.requires and not any(map(_is_scored, (*inside, *around))):
            message = f"'requires' has no effect, because {what} has no points"
            diagnostics.warn(problem.path, message, "give it 'points'", line)


def _is_scored(group: Group) -> bool:
    return bool(group.points) or group.aggregate is not Aggregate.ALL


def _needs_testlib(source: Source) -> bool:
    """Whether a program includes testlib.h, other than a copy altered for the Kattis protocol."""
    files = (source.main, *source.companions)
    return source.includes_testlib and not any(b"judgemessage" in file.data for file in files)
