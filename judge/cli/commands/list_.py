"""`judge list`: show a workspace's problems, cases and solutions."""

from collections import Counter
from collections.abc import Iterator

import click

from judge.cli import options
from judge.cli.output import tell
from judge.model.diagnostic import exit_code_of
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Aggregate
from judge.model.suite import Suite
from judge.model.text import count, natural_key, one_line
from judge.model.verdict import describe_expectation
from judge.report.console.terminal import show
from judge.workspace.discovery.targets import find_root
from judge.workspace.load import Workspace, load


@click.command("list")
@click.argument("targets", metavar="[PROBLEM | SOLUTION_PATH]...", nargs=-1)
@options.root
def command(targets: tuple[str, ...], root: str | None) -> None:
    """Show the problems, cases and solutions, and their errors."""
    workspace = load(find_root(root), targets)
    if workspace.suites:
        show(["\n\n".join("\n".join(_lines(suite, workspace)) for suite in workspace.suites)])
    elif not workspace.errors:
        show(["The workspace has no problems. `judge init` adds one to start from."])
    tell(workspace.diagnostics)
    raise SystemExit(exit_code_of(workspace.diagnostics))


def _lines(suite: Suite, workspace: Workspace) -> Iterator[str]:
    problem, limits = suite.problem, suite.problem.limits
    yield click.style(one_line(problem.id), bold=True) + one_line(f"  {problem.title}".rstrip())
    yield f"  {problem.kind}, {format_seconds(limits.time)}, {format_bytes(limits.memory)}"
    if problem.hooks and problem.hooks.names:
        yield f"  hooks: {', '.join(sorted(problem.hooks.names))}"
    if problem.compare.checker:
        yield one_line(f"  checker: {problem.compare.checker.main.name}")
    if problem.validator:
        yield one_line(f"  validator: {problem.validator.main.name}")
    if problem.passes > 1:
        yield f"  up to {problem.passes} passes"
    yield f"  {count(len(suite.cases), 'case')}"
    yield from _aligned(_groups(suite))
    yield f"  {count(len(suite.solutions), 'solution')}"
    rows = {}
    for solution in filter(workspace.is_selected, suite.solutions):
        wanted = describe_expectation(solution.expectation, solution.expected_score)
        role = ", the reference" if solution.is_reference else ""
        rows[solution.name] = f"expects {wanted}{role}"
    yield from _aligned(rows)


def _groups(suite: Suite) -> dict[str, str]:
    """Return a summary of each group that has its own cases or settings, by group name."""
    sizes = Counter(case.group for case in suite.cases)
    facts = {name: [count(size, "case")] for name, size in sizes.items()}
    for group in suite.problem.groups:
        size = sum(sizes[name] for name in sizes if group.holds(name))
        facts[group.name] = [count(size, "case")]
        if group.points is not None:
            facts[group.name].append(f"{group.points:g} point{'' if group.points == 1 else 's'}")
        if group.aggregate is not Aggregate.ALL:
            facts[group.name].append(f"by the {group.aggregate} of its scores")
        if group.requires:
            facts[group.name].append(one_line(f"requires {' and '.join(group.requires)}"))
        if group.hidden:
            facts[group.name].append("hidden")
    for name, size in Counter(case.group for case in suite.cases if case.lacks_answer).items():
        facts[name].append(f"{count(size, 'answer')} from the reference")
    return {name: ", ".join(facts[name]) for name in sorted(facts, key=natural_key)}


def _aligned(rows: dict[str, str]) -> Iterator[str]:
    width = max((len(one_line(name)) for name in rows), default=0)
    return (f"    {one_line(name):{width}}  {text}" for name, text in rows.items())
