"""Load a workspace: its sound problems, and all that is wrong with the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from judge.model.diagnostic import Diagnostic, InputError
from judge.model.problem import Problem
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.model.text import count
from judge.workspace.faults import Findings
from judge.workspace.layout import Layout
from judge.workspace.suites import read_spec_file, read_suite
from judge.workspace.targets import Selection, select


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path
    suites: tuple[Suite, ...]
    """The sound problems among those asked for, each with all of its cases and solutions."""
    errors: tuple[Diagnostic, ...] = ()
    """Bad files. Their problems are left out."""
    hook_errors: tuple[Diagnostic, ...] = ()
    """Hooks that failed while loading. Their problems are left out."""
    warnings: tuple[Diagnostic, ...] = ()
    """Files and settings that go unused."""
    secrets: tuple[Path, ...] = ()
    """The folders outside `root` to which its symbolic links lead."""
    selection: Selection = field(default_factory=Selection)

    @property
    def faults(self) -> tuple[Diagnostic, ...]:
        """All that left a problem out."""
        return self.errors + self.hook_errors

    def is_selected(self, solution: Solution) -> bool:
        return self.selection.holds(solution.path)


def load(root: Path, targets: Sequence[str] = ()) -> Workspace:
    """Read the problems that `targets` name or hold solutions of, or all if there are none."""
    layout, findings = Layout(root), Findings()
    layout.report_unreadable(findings)
    selection = select(targets, layout)
    named = selection.problem_ids
    suites = []
    for files in layout.problems.values():
        if not selection.is_everything and files.id not in named:
            continue
        suite = read_suite(files, layout, findings)
        if suite and suite.solutions and not suite.cases:
            help = f"add testcases/{files.id}/examples.yaml, or run `judge generate {files.id}`"
            findings.error(files.spec.path, "the problem has solutions and no cases", help)
        elif suite:
            suites.append(suite)
    if selection.is_everything:
        layout.report_strays(findings)
    return Workspace(
        root,
        tuple(suites),
        tuple(findings.errors),
        tuple(findings.hook_errors),
        tuple(it for it in findings.warnings if _concerns(it, selection)),
        tuple(sorted(layout.tree.outside)),
        selection,
    )


def load_problem(root: Path, problem_id: str) -> Problem:
    """Read one spec alone, without its hooks. Raise `InputError`."""
    layout, findings = Layout(root), Findings()
    spec = read_spec_file(layout.find(problem_id), layout, findings)
    if spec is None or findings.errors:
        raise _first_error(findings, problem_id)
    return spec.problem


def _concerns(warning: Diagnostic, selection: Selection) -> bool:
    """Whoever asks for some solutions is not told of other people's files."""
    path = warning.location.path if warning.location else ""
    return not path.startswith("solutions/") or selection.holds(path)


def _first_error(findings: Findings, problem_id: str) -> InputError:
    first, *others = findings.errors
    more = f"`judge list {problem_id}` shows {count(len(others), 'more error')}" if others else ""
    return InputError(first.message, first.location, "; ".join(filter(None, (first.help, more))))
