"""`judge check`: find out whether a problem's cases and solutions agree, and give advice."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from judge.authoring.advice import advise, unchecked_inputs, unchecked_solutions
from judge.authoring.bounds import overviews, unreached_bounds, unreached_in
from judge.authoring.inputs.kinds import domains_of
from judge.authoring.pairs.folder import PairFolder
from judge.authoring.pairs.update import outdated_groups
from judge.authoring.programs import NoToolchainForProgramError
from judge.authoring.selection import problem_named
from judge.authoring.time_limit import LimitTimings, time_solutions
from judge.authoring.trial_runner import TrialRunner
from judge.authoring.validation import Validation
from judge.engine.pool import WorkerPool
from judge.judging.options import Options, Settings
from judge.judging.run import NOTHING_JUDGED, judge_workspace
from judge.model.diagnostic import Diagnostics, InputError, Tell, exit_code_of
from judge.model.suite import Suite
from judge.model.verdict import ExitCode
from judge.report.analysis.standings import Standing, by_problem, standings
from judge.report.analysis.suspects import Suspect, suspect_cases
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import Workspace, load


@dataclass(frozen=True, slots=True)
class Soundness:
    """What `judge check` found out about one problem."""

    suite: Suite
    suspects: tuple[Suspect, ...]
    unexpected: tuple[Standing, ...]
    """The solutions that did not do as expected, without failures that a suspect case explains."""
    invalid: Mapping[str, str]
    """Why each invalid case was rejected, by case id."""
    advice: tuple[str, ...]
    unchecked: tuple[str, ...]
    """The questions that were left open, each with the reason."""
    timings: LimitTimings | None

    @property
    def is_sound(self) -> bool:
        return not (self.suspects or self.unexpected or self.invalid)


@dataclass(frozen=True, slots=True)
class Check:
    """The outcome of `judge check` on a workspace."""

    exit_code: ExitCode
    problems: tuple[Soundness, ...] | None = None
    """The findings for each problem, or None if the run was interrupted."""
    errors: int = 0
    """The number of errors in the workspace's files."""


def check(root: Path, names: Sequence[str], settings: Settings, tell: Tell) -> Check:
    layout = Layout(root)
    workspace = _without_unsatisfiable(load(root, [problem_named(name, layout) for name in names]))
    tell(workspace.diagnostics)
    if not workspace.suites and not workspace.errors:
        raise InputError("the workspace has no problems", help="`judge init` adds one")
    # The run goes to a folder of its own, so the last run's reports stay as they are.
    with scratch_folder() as scratch:
        options = Options(root, scratch / "reports", **asdict(settings))
        run = judge_workspace(workspace, options, tell, shows_progress=True)
    if not run.journal.complete:
        return Check(run.exit_code)
    tables, suspects = by_problem(standings(run.journal)), suspect_cases(run.journal)
    judged_ids = {problem.id for problem in run.journal.problems}
    judged = [suite for suite in workspace.suites if suite.problem.id in judged_ids]
    problems, failures = [], Diagnostics()
    with settings.open_pool(workspace.denied_paths) as pool:
        for suite in map(settings.prepare, judged):
            with failures:
                table = tables.get(suite.problem.id, [])
                problems.append(_soundness(pool, layout, suite, table, suspects))
    tell(failures)
    is_sound = all(problem.is_sound for problem in problems)
    check_code = max(exit_code_of(failures), ExitCode.OK if is_sound else ExitCode.UNEXPECTED)
    code = max(run.exit_code, check_code)
    if NOTHING_JUDGED in run.errors:
        # Valid files that await their first solution are no error.
        code = code if tables else check_code
        tell([NOTHING_JUDGED] if tables else [])
    return Check(code, tuple(problems), len(run.journal.errors) + len(failures.errors))


def _without_unsatisfiable(workspace: Workspace) -> Workspace:
    """Replace each problem whose constraints allow no input with an error diagnostic."""
    suites, diagnostics = [], Diagnostics()
    for suite in workspace.suites:
        with diagnostics:
            domains_of(suite.problem)
            suites.append(suite)
    combined = (*workspace.diagnostics, *diagnostics)
    return replace(workspace, suites=tuple(suites), diagnostics=combined)


def _soundness(
    pool: WorkerPool,
    layout: Layout,
    suite: Suite,
    table: Sequence[Standing],
    suspects: Sequence[Suspect],
) -> Soundness:
    suspects = tuple(suspect for suspect in suspects if suspect.problem == suite.problem.id)
    unexpected = []
    for standing in table:
        # A failure with the same answer as the reference is already reported as a suspect case.
        explained = {suspect.case for suspect in suspects if standing.solution in suspect.agreeing}
        results = tuple(result for result in standing.unexpected if result.case not in explained)
        if results or standing.unmet:
            unexpected.append(replace(standing, unexpected=results))
    problem, advice = suite.problem, [*advise(suite, table), *unreached_bounds(suite)]
    gaps = list(unchecked_solutions(problem, table))
    try:
        # Loading has already put the cases to the `validate` hook.
        rejections = Validation(pool, replace(problem, hooks=None)).rejections(suite.cases)
        by_case = overviews(pool, suite)
    except NoToolchainForProgramError as error:
        rejections = {}
        gaps.append(f"whether the inputs are valid: {error.message}")
    else:
        advice += unreached_in(by_case, suite.cases)
        gaps += () if by_case else unchecked_inputs(problem)
    invalid = {
        case.id: rejections[case.id].of(case.id, case.hidden)
        for case in suite.cases
        if case.id in rejections
    }
    for group in outdated_groups(problem, PairFolder(layout, problem.id)):
        advice.append(f"{group}: its generators have changed; run `judge generate {problem.id}`")
    timings = time_solutions(TrialRunner(pool, suite), suite, table)
    advice += timings.advice() if timings else ()
    return Soundness(
        suite, suspects, tuple(unexpected), invalid, tuple(advice), tuple(gaps), timings
    )
