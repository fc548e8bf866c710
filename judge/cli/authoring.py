"""What `generate`, `stress` and `growth` share: a problem opened, with a pool to run it on."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import click

from judge.api.options import Options
from judge.authoring.bench import Bench
from judge.authoring.inputs import GENERATED, Given
from judge.authoring.opening import open_problem, problem_named
from judge.authoring.saving import group_file, refuse_unless_generated
from judge.authoring.structure import fingerprint
from judge.engine.pool import LocalPool
from judge.model.diagnostic import Diagnostic
from judge.model.problem import Problem
from judge.model.suite import Suite
from judge.model.text import one_line, printable, shorten
from judge.model.verdict import ExitCode
from judge.sandbox.confinement import Confinement
from judge.workspace.emitting import indented, text_entry, value_entry, word
from judge.workspace.layout import Layout
from judge.workspace.root import find_root

_DETAIL_LINES = 12


@dataclass(frozen=True, slots=True)
class Request:
    """The arguments that the three commands have in common."""

    problem: str
    root: str | None
    sandbox: str
    time_scale: float
    jobs: int | None = 1


@dataclass(frozen=True, slots=True)
class Session:
    root: Path
    layout: Layout
    suite: Suite
    bench: Bench

    def is_hidden(self, group: str) -> bool:
        return any(it.hidden and it.holds(group) for it in self.suite.problem.groups)

    def is_secret(self, given: Given) -> bool:
        """Whether an input happens to be that of a hidden case, and of no visible one."""
        mark = fingerprint(given)
        alike = [case for case in self.suite.cases if fingerprint(case.input) == mark]
        return bool(alike) and all(case.hidden for case in alike)


@contextmanager
def session(request: Request, regenerates: bool = False) -> Iterator[Session]:
    """Open the problem, or print all that is wrong with it and exit."""
    root = find_root(request.root)
    Options(root, root, time_scale=request.time_scale)  # Refuses what a run would refuse.
    layout = Layout(root)
    problem_id = problem_named(request.problem, layout)
    # Cases that are about to be replaced need not suit a spec that has changed since.
    outdated = group_file(root, problem_id, GENERATED) if regenerates else ""
    if outdated:
        refuse_unless_generated(root, outdated)
    workspace = open_problem(layout, problem_id, without=outdated)
    warn(it for it in workspace.warnings if not regenerates)
    if not workspace.suites:
        complain((*workspace.errors, *workspace.hook_errors))
        raise SystemExit(ExitCode.JUDGE_ERROR if workspace.hook_errors else ExitCode.BAD_INPUT)
    (suite,) = workspace.suites
    limits = suite.problem.limits.scaled(request.time_scale)
    suite = replace(suite, problem=replace(suite.problem, limits=limits))
    confinement = Confinement.detect(request.sandbox, (root, *workspace.secrets))
    if confinement.shortfall:
        warn([f"{confinement.shortfall}; see `judge doctor`"])
    with closing(LocalPool(confinement, request.jobs)) as pool:
        yield Session(root, layout, suite, Bench(pool, suite))


def warn(texts: Iterable[Diagnostic | str]) -> None:
    for text in texts:
        click.echo(f"warning: {one_line(text) if isinstance(text, str) else text}", err=True)


def complain(errors: Iterable[Diagnostic]) -> None:
    for error in errors:
        click.echo(str(error), err=True)


def detail(label: str, text: str) -> Iterator[str]:
    """Set text off behind a margin, so that none of a solution's can pass for the judge's."""
    lines = printable(shorten(text.rstrip("\n"), 1000)).split("\n") if text.strip() else []
    if len(lines) > _DETAIL_LINES:
        lines[_DETAIL_LINES // 2 : -_DETAIL_LINES // 2] = ["..."]
    for number, line in enumerate(lines):
        yield click.style(f"  {'' if number else label:>9} | ", dim=True) + line


def input_text(problem: Problem, given: Given) -> str:
    """Write an input as a case would hold it."""
    if isinstance(given, str):
        return "\n".join(text_entry("input", given))
    assert problem.function
    pairs = zip(problem.function.params, given, strict=True)
    args = [line for it, arg in pairs for line in value_entry(word(it.name), arg, it.type)]
    return "\n".join(["args:", *indented(args)])
