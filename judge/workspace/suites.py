"""Read all the files of one problem."""

from dataclasses import replace

from judge.model.case import Case
from judge.model.diagnostic import Diagnostic
from judge.model.problem import Hooks, Problem
from judge.model.source import Source
from judge.model.suite import Suite
from judge.workspace.comparison import FindChecker, idle_keys
from judge.workspace.faults import Fault, Findings
from judge.workspace.files import read_yaml_text
from judge.workspace.layout import Layout, ProblemFiles
from judge.workspace.solutions import gather_solutions
from judge.workspace.spec import Spec, read_spec
from judge.workspace.testcases import CaseGatherer


def read_suite(files: ProblemFiles, layout: Layout, findings: Findings) -> Suite | None:
    """Return the problem's suite if its files are sound. Note all that is wrong with them."""
    before = _tally(findings)
    spec = read_spec_file(files, layout, findings)
    is_spec_sound = _tally(findings) == before
    # A broken spec with no function may have lost it, and then every case would look wrong.
    if spec is None or not (is_spec_sound or spec.problem.function):
        return None
    cases: tuple[Case, ...] = ()
    if files.testcases:
        # A broken spec may have lost the word that hides a group.
        gatherer = CaseGatherer(spec, _checker_finder(layout), findings, not is_spec_sound)
        cases = gatherer.gather(layout.tree, files.testcases)
    problem = spec.problem
    _report_idle_keys(problem, cases, findings)
    if files.hooks:
        problem = _with_hooks(problem, cases if is_spec_sound else (), files, layout, findings)
    solutions = gather_solutions(spec, files, layout, findings)
    return Suite(problem, cases, solutions) if _tally(findings) == before else None


def read_spec_file(files: ProblemFiles, layout: Layout, findings: Findings) -> Spec | None:
    """Return as much of the spec as can be read."""
    if files.second_spec:
        message = f"{files.spec.path} is the spec of the same problem"
        findings.error(files.second_spec.path, message, "keep one of them")
        return None
    with findings.reading(files.spec.path) as faults:
        if files.spec.obstacle:
            raise Fault(files.spec.obstacle)
        text = read_yaml_text(files.spec.real)
        spec = read_spec(files.id, text, _checker_finder(layout), faults)
        return replace(spec, problem=replace(spec.problem, path=files.spec.path))
    return None


def _checker_finder(layout: Layout) -> FindChecker:
    def find(name: str, line: int) -> Source:
        try:
            return layout.checker(name)
        except Fault as fault:
            raise Fault(fault.message, line, fault.help) from None

    return find


def _report_idle_keys(problem: Problem, cases: tuple[Case, ...], findings: Findings) -> None:
    for key, reason in idle_keys(problem.function).items():
        message = f"'{key}' under compare has no effect, because {reason}"
        help = "remove it; a check hook can compare in any way"
        if getattr(problem.compare, key):
            findings.warn(problem.path, message, help)
        elif first := next((case for case in cases if getattr(case.compare, key)), None):
            findings.warnings.append(Diagnostic(message, first.location, help))


def _with_hooks(
    problem: Problem,
    cases: tuple[Case, ...],
    files: ProblemFiles,
    layout: Layout,
    findings: Findings,
) -> Problem:
    # Most problems have no hooks, and these modules are slow to import.
    from judge.hooks.runner import HookError, HookRunner
    from judge.workspace.hooks import report_near_misses, validate_cases

    assert files.hooks
    source = None
    with findings.reading(files.hooks.path):
        source = layout.hooks_source(files.hooks)
    if source is None:
        return problem
    with HookRunner(source, problem.function) as runner:
        try:
            hooks = Hooks(source, runner.names())
        except HookError as error:
            findings.hook_errors.append(error.diagnostic)
            return problem
        if "validate" in hooks.names:
            validate_cases(runner, cases, findings)
    report_near_misses(hooks, findings)
    has_checker = problem.compare.checker or any(case.compare.checker for case in cases)
    if has_checker and "check" in hooks.names:
        message = f"the problem has both a checker and a check hook, in {files.hooks.path}"
        findings.error(files.spec.path, message, "keep one of them")
    return replace(problem, hooks=hooks)


def _tally(findings: Findings) -> int:
    return len(findings.errors) + len(findings.hook_errors)
