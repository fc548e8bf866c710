"""Load a workspace: its valid problems, and the errors and warnings about its files."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from judge.files.reading import read_yaml_text
from judge.model.diagnostic import (
    Diagnostic,
    Diagnostics,
    InputError,
    JudgeError,
    Location,
    Severity,
)
from judge.model.kinds import Stdio, Tests
from judge.model.packing import unpacked
from judge.model.problem import Hooks, ProblemSpec
from judge.model.source import Source
from judge.model.suite import Case, Solution, Suite, with_implied_disk
from judge.model.text import count
from judge.roster.file import load_roster
from judge.roster.students import Student
from judge.roster.submissions import SUBMISSIONS_FILE
from judge.workspace.cases.gather import CaseGatherer
from judge.workspace.discovery.layout import Layout, ProblemFiles, without_other_programs
from judge.workspace.discovery.solutions import SolutionGatherer
from judge.workspace.discovery.targets import Selection, select
from judge.workspace.kinds.format import FindProgram
from judge.workspace.kinds.tests import warn_of_missing_modules
from judge.workspace.language_entries import LANGUAGES_FILE
from judge.workspace.spec.consistency import report_mismatches
from judge.workspace.spec.read import Spec, read_spec


@dataclass(frozen=True, slots=True)
class Workspace:
    """The problems loaded from a workspace folder, with the diagnostics from loading them."""

    root: Path
    suites: tuple[Suite, ...]
    """The requested problems that loaded without errors, each with all its cases and solutions."""
    diagnostics: tuple[Diagnostic, ...] = ()
    linked_folders: tuple[Path, ...] = ()
    """The folders outside `root` to which its symbolic links lead."""
    selection: Selection = field(default_factory=Selection)
    roster: tuple[Student, ...] = ()

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """The warnings, which are mostly about files and settings that go unused."""
        return tuple(note for note in self.diagnostics if note.severity is Severity.WARNING)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        """The errors from bad files and failed hooks. Their problems are not in `suites`."""
        return tuple(note for note in self.diagnostics if note.severity is not Severity.WARNING)

    @property
    def denied_paths(self) -> tuple[Path, ...]:
        """The folders that no solution may read."""
        return self.root, *self.linked_folders

    @property
    def selected_solutions(self) -> list[Solution]:
        solutions = (solution for suite in self.suites for solution in suite.solutions)
        return list(filter(self.is_selected, solutions))

    def guarded(self, suite: Suite) -> Suite:
        """Return the suite with `denied_paths` set on its problem, for any pool to enforce."""
        problem = replace(suite.problem, denied_paths=frozenset(self.denied_paths))
        return replace(suite, problem=problem)

    def is_selected(self, solution: Solution) -> bool:
        return self.selection.has_solution(solution.path)


def load(root: Path, targets: Sequence[str] = (), may_pack: bool = False) -> Workspace:
    """Load the problems that `targets` name, by id or by a solution's path, or else all of them.

    With `may_pack`, cases may be `packed`, which is quicker for a caller that reads no inputs.
    """
    layout, diagnostics = Layout(root), Diagnostics()
    layout.report_unreadable(diagnostics)
    layout.report_languages(diagnostics)
    selection = select(targets, layout)
    named = selection.problem_ids
    suites = []
    for files in layout.problems.values():
        if not selection.is_everything and files.id not in named:
            continue
        suite = _read_suite(files, layout, diagnostics)
        if suite and suite.solutions and not suite.cases:
            help = f"add testcases/{files.id}/examples.yaml, or run `judge generate {files.id}`"
            if isinstance(suite.problem.kind, Tests):
                help = f"add testcases/{files.id}/test_examples.py"
            diagnostics.error(files.spec.path, "the problem has solutions and no cases", help)
        elif suite:
            suites.append(suite if may_pack else _unpacked(suite))
    if selection.is_everything:
        layout.report_strays(diagnostics)
    roster = load_roster(root, diagnostics)
    return replace(_workspace(layout, suites, diagnostics, selection), roster=roster)


def with_unjudged_targets(workspace: Workspace) -> Workspace:
    """Add an error for each path, named in a problem's folder, that leads to no solution."""
    folders = tuple(f"solutions/{suite.problem.id}/" for suite in workspace.suites)
    used = {f"{folder}{SUBMISSIONS_FILE}" for folder in folders}
    for solution in workspace.selected_solutions:
        source = solution.source
        names = (source.main.name, *(source.full_name(file.name) for file in source.companions))
        for name in filter(None, names):
            path = PurePosixPath("solutions", solution.problem, name)
            used.update(map(str, (path, *path.parents)))
    errors = (
        Diagnostic("it was named, but gives no solution to judge", Location(path))
        for path in sorted(workspace.selection.paths - used)
        if path.startswith(folders)
    )
    return replace(workspace, diagnostics=(*workspace.diagnostics, *errors))


def load_alone(layout: Layout, problem_id: str) -> Workspace:
    """Load one problem, which need not have cases yet."""
    diagnostics = Diagnostics()
    layout.report_languages(diagnostics)
    suite = _read_suite(layout.find(problem_id), layout, diagnostics)
    return _workspace(layout, [_unpacked(suite)] if suite else [], diagnostics, Selection())


def load_problem(root: Path, problem_id: str) -> ProblemSpec:
    """Read only a problem's spec, without its cases or hooks. Raise InputError if it is invalid."""
    return load_spec(Layout(root), problem_id).problem


def load_spec(layout: Layout, problem_id: str) -> Spec:
    """Read only a problem's spec file, with its load-time settings. Raise InputError if invalid."""
    diagnostics = Diagnostics()
    layout.report_languages(diagnostics)
    spec = _read_spec_file(layout.find(problem_id), layout, diagnostics)
    if spec is None or diagnostics.errors:
        first, *rest = diagnostics.errors
        more = f"`judge list {problem_id}` shows {count(len(rest), 'more error')}" if rest else ""
        raise InputError(first.message, first.location, "; ".join(filter(None, (first.help, more))))
    return spec


def _unpacked(suite: Suite) -> Suite:
    return replace(suite, cases=tuple(map(unpacked, suite.cases)))


def _workspace(
    layout: Layout, suites: Sequence[Suite], diagnostics: Diagnostics, selection: Selection
) -> Workspace:
    shown = tuple(note for note in diagnostics if _is_relevant(note, selection))
    linked = tuple(sorted(layout.tree.outside))
    return Workspace(Path(layout.tree.root), tuple(suites), shown, linked, selection)


def _is_relevant(diagnostic: Diagnostic, selection: Selection) -> bool:
    """Whether to show a diagnostic. Warnings about solutions that were not selected are dropped."""
    path = diagnostic.location.path if diagnostic.location else ""
    is_warning = diagnostic.severity is Severity.WARNING
    return not (is_warning and path.startswith("solutions/")) or selection.holds(path)


def _read_suite(files: ProblemFiles, layout: Layout, diagnostics: Diagnostics) -> Suite | None:
    """Return the problem's suite, or None if its files have errors. Report all that is wrong."""
    before = len(diagnostics.errors)
    spec = _read_spec_file(files, layout, diagnostics)
    is_spec_sound = len(diagnostics.errors) == before
    # If the cases were read as the wrong kind, every one would give an error.
    if spec is None or not spec.is_kind_known:
        return None
    problem, cases = _with_cases(spec, files, layout, diagnostics, is_spec_sound)
    if files.hooks and not isinstance(problem.kind, Tests):
        problem = _with_hooks(problem, cases if is_spec_sound else (), files, layout, diagnostics)
    report_mismatches(replace(spec, problem=problem), cases, diagnostics, is_spec_sound)
    solutions, submissions = SolutionGatherer(spec, files, layout, diagnostics).gather()
    if isinstance(problem.kind, Tests):
        warn_of_missing_modules(problem.kind, solutions, diagnostics)
    suite = Suite(problem, cases, solutions, layout.catalogue.entries, submissions)
    if len(diagnostics.errors) == before and not suite.reference and suite.lacks_answers:
        help = f"add solutions/{problem.id}/reference.py, or name another with the key 'reference'"
        diagnostics.error(problem.path, "there is no reference solution to give the answers", help)
    return suite if len(diagnostics.errors) == before else None


def _with_cases(
    spec: Spec, files: ProblemFiles, layout: Layout, diagnostics: Diagnostics, is_spec_sound: bool
) -> tuple[ProblemSpec, tuple[Case, ...]]:
    """Return the problem with what its cases imply, and the cases."""
    # A broken spec may have lost the `hidden` key of a group.
    gatherer = CaseGatherer(spec, _program_finder(layout), diagnostics, not is_spec_sound)
    tree, folder = layout.tree, files.testcases
    if not isinstance(spec.problem.kind, Tests):
        cases = gatherer.gather(tree, folder) if folder else ()
        return with_implied_disk(spec.problem, cases), cases
    # Most problems have no test files, and this module is slow to import.
    from judge.workspace.cases.collecting import group_of, read_test_files, with_tests

    if files.hooks:
        message = "hooks have no effect, because the tests decide"
        diagnostics.error(files.hooks.path, message, "remove the file")
    own_files = read_test_files(tree, folder, diagnostics) if folder and is_spec_sound else []
    if own_files:
        gatherer.check_groups(set(filter(None, (group_of(file.name) for file in own_files))))
    denied = Path(tree.root), *tree.outside
    return with_tests(spec, own_files, f"testcases/{files.id}/", denied, diagnostics)


def _read_spec_file(files: ProblemFiles, layout: Layout, diagnostics: Diagnostics) -> Spec | None:
    """Return as much of the spec as can be read, and report its errors."""
    if files.second_spec:
        message = f"{files.spec.path} is the spec of the same problem"
        diagnostics.error(files.second_spec.path, message, "keep one of them")
        return None
    with diagnostics.reading(files.spec.path) as diagnostics:
        text = read_yaml_text(files.spec.usable_path())
        spec = read_spec(files.id, text, _program_finder(layout, text), diagnostics)
        spec = spec.with_builds(layout, diagnostics, layout.builds)
        for language in spec.builds.keys() & set(map(str, layout.catalogue.entries)):
            if spec.builds[language].flags and isinstance(spec.problem.kind, Stdio):
                message = f"'flags' has no effect, because {LANGUAGES_FILE} replaces {language}"
                help = "put the flags in that entry's 'build'"
                diagnostics.error(files.spec.path, message, help, spec.lines[language])
        return replace(spec, problem=replace(spec.problem, path=files.spec.path))
    return None


def _program_finder(layout: Layout, spec_text: str = "") -> FindProgram:
    def find(name: str, line: int, role: str = "checker") -> Source:
        try:
            return without_other_programs(layout.program(name, role), spec_text, layout.catalogue)
        except InputError as error:
            raise InputError(error.message, line, error.help) from None

    return find


def _with_hooks(
    problem: ProblemSpec,
    cases: tuple[Case, ...],
    files: ProblemFiles,
    layout: Layout,
    diagnostics: Diagnostics,
) -> ProblemSpec:
    # Most problems have no hooks, and these modules are slow to import.
    from judge.hooks.runner import HookRunner
    from judge.workspace.hooks import report_near_misses, validate_cases

    assert files.hooks
    source = None
    with diagnostics.reading(files.hooks.path):
        source = layout.hooks_source(files.hooks)
    if source is None:
        return problem
    with HookRunner(source) as runner:
        try:
            hooks = Hooks(source, runner.names())
        except JudgeError as error:
            diagnostics.add(error)
            return problem
        if "validate" in hooks.names:
            validate_cases(runner, problem.kind, cases, diagnostics)
    report_near_misses(hooks, diagnostics)
    has_checker = problem.compare.checker or any(case.compare.checker for case in cases)
    if has_checker and "check" in hooks.names:
        message = f"the problem has both a checker and a check hook, in {files.hooks.path}"
        diagnostics.error(files.spec.path, message, "keep one of them")
    return replace(problem, hooks=hooks)
