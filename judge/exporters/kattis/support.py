"""Refuse what the package format cannot hold, and name what an export only leaves out."""

from collections.abc import Iterator

from judge.authoring.pairs.steps import name_of
from judge.authoring.programs import generator_runs
from judge.model.kinds import FileIo, Stdio, Tests
from judge.model.settings import PythonSettings
from judge.model.suite import Suite
from judge.model.text import count
from judge.model.verdict import Expectation

_BY_PROGRAM = "a package's solutions read standard input and write standard output"


def require_exportable(suite: Suite) -> None:
    """Raise InputError if a package could not judge solutions as the workspace does."""
    problem = suite.problem
    for what, help in _obstacles(suite):
        raise problem.error(f"a Kattis package cannot hold {what}", help)
    if not suite.cases:
        help = f"add some in testcases/{problem.id}/, or run `judge generate {problem.id}`"
        raise problem.error("the problem has no cases", help)
    if all(solution.expectation is not Expectation.ACCEPTED for solution in suite.solutions):
        help = f"add solutions/{problem.id}/reference.py"
        raise problem.error("a Kattis package needs an accepted solution", help)
    made = {case.id for case in suite.cases}
    for run in generator_runs(problem):
        stem = f"{run.group}/{name_of(run)}"
        # A run that writes several files gives each the run's name, a hyphen and its own.
        if stem not in made and not any(name.startswith(f"{stem}-") for name in made):
            help = f"run `judge generate {problem.id}`"
            raise problem.error(f"the case {stem} has not been generated", help)


def _obstacles(suite: Suite) -> Iterator[tuple[str, str]]:
    """Yield each feature that stops an export, with a line of help."""
    problem, kind = suite.problem, suite.problem.kind
    if not isinstance(kind, Stdio):
        yield "test files" if isinstance(kind, Tests) else "a function's calls", _BY_PROGRAM
    if isinstance(kind, FileIo) and not kind.is_optional:
        yield "the named files of 'io'", _BY_PROGRAM
    if problem.has_hook("check"):
        yield "a check hook", "write it as a checker program, and name that under 'compare'"
    if problem.passes > 1:
        yield "several passes", "the legacy format, which the export writes, runs a solution once"
    for case in suite.cases:
        for key in ("argv", "exit_code", "files", "expected_files"):
            if getattr(case, key):
                yield f"the '{key}' of {case.id}", _BY_PROGRAM
        if case.compare.contains and (case.compare.compare_first or not case.compare.checker):
            yield f"'contains', by which {case.id} is compared", "write a checker program"
    if len({case.compare.checker for case in suite.cases}) > 1:
        help = "use one checker for all cases, and tell the groups apart by 'checker_args'"
        yield "a checker for only some of the cases", help


def omissions(suite: Suite) -> Iterator[str]:
    """Yield a sentence for each setting of the spec that the package lacks."""
    problem = suite.problem
    if generators := {line.generator for group in problem.groups for line in group.generate}:
        yield f"left out: {count(len(generators), 'generator')}; the cases themselves are exported"
    for hook in sorted(problem.hooks.names) if problem.hooks else ():
        yield f"left out: the {hook} hook"
    if isinstance(problem.kind, FileIo):
        yield "left out: 'io'; solutions must use standard input and output"
    elif problem.limits.disk:
        yield "left out: 'limits.disk'; solutions may not be allowed to write files"
    if problem.settings.python != PythonSettings():
        yield "left out: the settings under 'python'"
    for build in problem.settings.builds:
        if build.flags:
            yield f"left out: the flags for {build.language}, {' '.join(build.flags)}"
    if any(case.compare.compare_first and case.compare.checker for case in suite.cases):
        yield "left out: 'compare_first'; the checker decides on every answer"
    if any(case.compare.lines and not case.compare.checker for case in suite.cases):
        yield "left out: 'lines'; the default validator takes a line break for a space"
