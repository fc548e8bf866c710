"""`judge list` as the terminal sees it."""

from collections import Counter
from collections.abc import Iterator

import click

from judge.cli.messages import tell_faults
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Problem
from judge.model.suite import Suite
from judge.model.text import count, one_line
from judge.model.verdict import ExitCode
from judge.report.terminal import show
from judge.workspace.loading import Workspace
from judge.workspace.tree import natural_key


def list_workspace(workspace: Workspace) -> ExitCode:
    if workspace.suites:
        show(["\n\n".join("\n".join(_lines(suite, workspace)) for suite in workspace.suites)])
    elif not workspace.faults:
        show(["The workspace has no problems. `judge init` adds one to start from."])
    return tell_faults(workspace)


def _lines(suite: Suite, workspace: Workspace) -> Iterator[str]:
    problem, limits = suite.problem, suite.problem.limits
    yield click.style(one_line(problem.id), bold=True) + one_line(f"  {problem.title}".rstrip())
    yield f"  {_signature(problem)}, {format_seconds(limits.time)}, {format_bytes(limits.memory)}"
    if problem.hooks and problem.hooks.names:
        yield f"  hooks: {', '.join(sorted(problem.hooks.names))}"
    if problem.compare.checker:
        yield one_line(f"  checker: {problem.compare.checker.main.name}")
    yield f"  {count(len(suite.cases), 'case')}"
    yield from _aligned(_groups(suite))
    yield f"  {count(len(suite.solutions), 'solution')}"
    yield from _aligned(
        {
            it.name: f"expects {it.expectation}{', the reference' if it.is_reference else ''}"
            for it in suite.solutions
            if workspace.is_selected(it)
        }
    )


def _signature(problem: Problem) -> str:
    if (function := problem.function) is None:
        return "stdin -> stdout"
    owner = f"{function.class_name}." if function.class_name else ""
    params = ", ".join(f"{param.name}: {param.type}" for param in function.params)
    return f"{owner}{function.name}({params}) -> {function.returns}"


def _groups(suite: Suite) -> dict[str, str]:
    """Describe each group that has cases of its own or settings."""
    sizes = Counter(case.group for case in suite.cases)
    facts = {name: [count(size, "case")] for name, size in sizes.items()}
    for group in suite.problem.groups:
        size = sum(sizes[name] for name in sizes if group.holds(name))
        facts[group.name] = [count(size, "case")]
        if group.points is not None:
            facts[group.name].append(f"{group.points:g} point{'' if group.points == 1 else 's'}")
        if group.hidden:
            facts[group.name].append("hidden")
    return {name: ", ".join(facts[name]) for name in sorted(facts, key=natural_key)}


def _aligned(rows: dict[str, str]) -> Iterator[str]:
    width = max((len(one_line(name)) for name in rows), default=0)
    return (f"    {one_line(name):{width}}  {text}" for name, text in rows.items())
