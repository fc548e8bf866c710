"""`judge check` as the terminal sees it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from judge.api.judging import NOTHING_JUDGED, judge_workspace
from judge.api.options import Options
from judge.authoring.advice import advise
from judge.authoring.bench import Bench
from judge.authoring.opening import problem_named, satisfiable
from judge.cli.messages import complain, tell_faults, warn
from judge.cli.opened import confinement_for
from judge.engine.pool import LocalPool
from judge.model.diagnostic import InputError
from judge.model.suite import Suite
from judge.model.text import count, one_line, shorten
from judge.model.verdict import ExitCode, Verdict
from judge.report.standings import Standing, by_problem, standings
from judge.report.suspects import Suspect, suspect_cases
from judge.report.terminal import coloured, show
from judge.workspace.layout import Layout
from judge.workspace.loading import load


def check(
    root: Path, problems: Sequence[str], jobs: int | None, time_scale: float, sandbox: str
) -> ExitCode:
    layout = Layout(root)
    workspace = satisfiable(load(root, [problem_named(it, layout) for it in problems]))
    tell_faults(workspace)
    if not workspace.suites and not workspace.faults:
        raise InputError("the workspace has no problems", help="`judge init` adds one")
    # The run goes to a folder of its own, so the last run's reports stay as they are.
    with TemporaryDirectory(prefix="judge-check-") as out:
        options = Options(root, Path(out), jobs=jobs, time_scale=time_scale, sandbox=sandbox)
        run = judge_workspace(workspace, options, warn, shows_progress=True)
    if not run.journal.complete:
        return run.exit_code
    tables, suspects = by_problem(standings(run.journal)), suspect_cases(run.journal)
    unsound = 0
    with closing(LocalPool(confinement_for(workspace, sandbox), jobs)) as pool:
        for loaded in workspace.suites:
            suite, table = loaded.scaled(time_scale), tables.get(loaded.problem.id, [])
            findings = list(_findings(suite, table, suspects))
            unsound += bool(findings)
            tips = (f"advice: {one_line(it)}" for it in advise(Bench(pool, suite), suite, table))
            show([_heading(suite, bool(findings)), *(f"  {it}" for it in (*findings, *tips))])
    show(["", _outcome(len(workspace.suites), unsound, len(workspace.faults))])
    if NOTHING_JUDGED in run.errors and not tables:
        return ExitCode.OK  # Valid files that await their first solution are no fault.
    complain(error for error in run.errors if error is NOTHING_JUDGED)
    return max(run.exit_code, ExitCode.UNEXPECTED if unsound else ExitCode.OK)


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


def _outcome(checked: int, unsound: int, errors: int) -> str:
    problems = count(checked, "problem")
    parts = []
    if checked:
        parts.append(f"{unsound:,} of {problems} not sound" if unsound else f"{problems} sound")
    if errors:
        parts.append(f"{count(errors, 'error')} in the files")
    colour = "red" if unsound or errors else "green"
    return click.style("; ".join(parts), fg=colour, bold=True) + "."
