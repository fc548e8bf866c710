"""`judge check` as the terminal sees it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from judge.api.judging import NOTHING_JUDGED, judge_workspace
from judge.api.options import Options
from judge.authoring import advice
from judge.authoring.bench import Bench
from judge.authoring.domains import UnsatisfiableError, domains_of
from judge.authoring.opening import problem_named
from judge.cli.authoring import complain, warn
from judge.engine.pool import LocalPool
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.suite import Suite
from judge.model.text import count, one_line, shorten
from judge.model.verdict import ExitCode, Verdict
from judge.report.standings import Standing, by_problem, standings
from judge.report.suspects import Suspect, suspect_cases
from judge.report.terminal import coloured, show
from judge.sandbox.confinement import Confinement
from judge.workspace.layout import Layout
from judge.workspace.loading import Workspace, load


def check(
    root: Path, problems: Sequence[str], jobs: int | None, time_scale: float, sandbox: str
) -> ExitCode:
    layout = Layout(root)
    workspace = _satisfiable(load(root, [problem_named(it, layout) for it in problems]))
    faults = (*workspace.errors, *workspace.hook_errors)
    warn(workspace.warnings)
    complain(faults)
    if not workspace.suites and not faults:
        raise InputError("the workspace has no problems", help="`judge init` adds one")
    # The run goes to a folder of its own, so the last run's reports stay as they are.
    with TemporaryDirectory(prefix="judge-check-") as out:
        options = Options(root, Path(out), jobs=jobs, time_scale=time_scale, sandbox=sandbox)
        run = judge_workspace(workspace, options, lambda text: warn([text]), shows_progress=True)
    if not run.journal.complete:
        return run.exit_code
    tables, suspects = by_problem(standings(run.journal)), suspect_cases(run.journal)
    unsound = 0
    confinement = Confinement.detect(sandbox, (root, *workspace.secrets))
    with closing(LocalPool(confinement, jobs)) as pool:
        for loaded in workspace.suites:
            problem = replace(loaded.problem, limits=loaded.problem.limits.scaled(time_scale))
            suite, table = replace(loaded, problem=problem), tables.get(problem.id, [])
            findings = list(_findings(suite, table, suspects))
            unsound += bool(findings)
            tips = (f"advice: {one_line(it)}" for it in _advice(Bench(pool, suite), suite, table))
            show([_heading(suite, bool(findings)), *(f"  {it}" for it in (*findings, *tips))])
    show(["", _outcome(len(workspace.suites), unsound, len(faults))])
    if NOTHING_JUDGED in run.errors and not tables:
        return ExitCode.OK  # Valid files that await their first solution are no fault.
    complain(error for error in run.errors if error is NOTHING_JUDGED)
    return max(run.exit_code, ExitCode.UNEXPECTED if unsound else ExitCode.OK)


def _satisfiable(workspace: Workspace) -> Workspace:
    """Turn each problem that no input could suit into an error."""
    suites, errors = [], list(workspace.errors)
    for suite in workspace.suites:
        try:
            domains_of(suite.problem)
            suites.append(suite)
        except UnsatisfiableError as error:
            where = Location(f"problems/{suite.problem.id}.yaml")
            errors.append(
                Diagnostic(str(error), where, "correct them, so that some input is valid")
            )
    return replace(workspace, suites=tuple(suites), errors=tuple(errors))


def _heading(suite: Suite, has_faults: bool) -> str:
    state, colour = ("NOT SOUND", "red") if has_faults else ("sound", "green")
    sizes = f"{count(len(suite.cases), 'case')}, {count(len(suite.solutions), 'solution')}"
    return f"{one_line(suite.problem.id)}: {click.style(state, fg=colour, bold=True)} ({sizes})"


def _findings(suite: Suite, table: list[Standing], suspects: Sequence[Suspect]) -> Iterator[str]:
    places = {case.id: case.location for case in suite.cases}
    own = [suspect for suspect in suspects if suspect.problem == suite.problem.id]
    for suspect in own:
        yield f"{one_line(str(places[suspect.case]))}: {suspect}"
    for standing in table:
        if standing.unmet:
            yield f"{coloured('UNEXPECTED')} {one_line(standing.path)}: {standing.unmet}"
        elif standing.unexpected:
            # Where a solution sides with the reference, the suspect case has said it all.
            excused = {it.case for it in own if standing.solution in it.agreeing}
            if results := [it for it in standing.unexpected if it.case not in excused]:
                first, where = results[0], ""
                if first.verdict is not Verdict.CE:
                    others = f" and {count(len(results) - 1, 'other case')}" * (len(results) > 1)
                    where = f" on {first.case}{others}"
                text = f"{standing.path}{where}: {shorten(first.message, 300)}"
                yield f"{coloured(first.verdict)} {one_line(text)}"


def _advice(bench: Bench, suite: Suite, table: list[Standing]) -> Iterator[str]:
    yield from advice.gaps(suite)
    for standing in table:
        if standing.verdict is Verdict.SKIP:
            yield f"{standing.solution} was not checked: {standing.results[0].message}"
    yield from advice.duplicates(suite.cases)
    yield from advice.unreached_bounds(suite)
    yield from advice.slowest_right(suite, table)
    yield from advice.quickest_slow(suite, advice.barely_slow(bench, suite, table))


def _outcome(checked: int, unsound: int, errors: int) -> str:
    problems = count(checked, "problem")
    parts = [f"{unsound:,} of {problems} not sound" if unsound else f"{problems} sound"]
    parts = parts * bool(checked) + [f"{count(errors, 'error')} in the files"] * bool(errors)
    return (
        click.style("; ".join(parts), fg="red" if unsound or errors else "green", bold=True) + "."
    )
