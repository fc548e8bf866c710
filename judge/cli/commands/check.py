"""`judge check`: report whether problems are sound."""

from collections.abc import Iterator, Sequence

import click

from judge.authoring.check import Soundness, check
from judge.authoring.time_limit import LimitTimings
from judge.cli import options
from judge.cli.output import tell
from judge.judging.options import Settings
from judge.model.diagnostic import MAX_ERRORS
from judge.model.limits import format_seconds
from judge.model.text import count, one_line, shorten
from judge.model.verdict import Verdict
from judge.report.console.terminal import coloured, show
from judge.workspace.discovery.targets import find_root


@click.command("check")
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@options.root
@options.jobs
@options.time_scale
@options.sandbox
def command(
    problems: tuple[str, ...], root: str | None, jobs: int | None, time_scale: float, sandbox: str
) -> None:
    """Say whether problems are sound, and suggest their time limits."""
    settings = Settings(jobs=jobs, time_scale=time_scale, sandbox=sandbox)
    checked = check(find_root(root), problems, settings, tell)
    if checked.problems is not None:
        for problem in checked.problems:
            advice = (f"advice: {one_line(text)}" for text in problem.advice)
            timings = _time_limit(problem.timings, time_scale) if problem.timings else ()
            gaps = (f"not checked: {one_line(text)}" for text in problem.unchecked)
            lines = *_findings(problem), *advice, *gaps, *map(one_line, timings)
            show([_heading(problem), *(f"  {line}" for line in lines)])
        show(["", _outcome(checked.problems, checked.errors)])
    raise SystemExit(checked.exit_code)


def _heading(problem: Soundness) -> str:
    suite = problem.suite
    state, colour = (_sound(problem), "green") if problem.is_sound else ("NOT SOUND", "red")
    sizes = f"{count(len(suite.cases), 'case')}, {count(len(suite.solutions), 'solution')}"
    return f"{one_line(suite.problem.id)}: {click.style(state, fg=colour, bold=True)} ({sizes})"


def _sound(*problems: Soundness) -> str:
    has_gaps = any(problem.unchecked for problem in problems)
    return "sound as far as checked" if has_gaps else "sound"


def _findings(problem: Soundness) -> Iterator[str]:
    places = {case.id: case.location for case in problem.suite.cases}
    for case_id, why in list(problem.invalid.items())[:MAX_ERRORS]:
        yield one_line(f"{places[case_id]}: {why}")
    if len(problem.invalid) > MAX_ERRORS:
        yield f"the validator rejects {count(len(problem.invalid) - MAX_ERRORS, 'more case')}"
    for suspect in problem.suspects:
        yield f"{one_line(str(places[suspect.case]))}: {suspect}"
    for standing in problem.unexpected:
        if standing.unmet:
            yield f"{coloured('UNEXPECTED')} {one_line(standing.path)}: {standing.unmet}"
            continue
        first, *others = standing.unexpected
        more = f" and {count(len(others), 'other case')}" if others else ""
        where = "" if first.verdict is Verdict.CE else f" on {first.case}{more}"
        text = f"{standing.path}{where}: {shorten(first.message, 300)}"
        yield f"{coloured(first.verdict)} {one_line(text)}"


def _time_limit(timings: LimitTimings, scale: float) -> Iterator[str]:
    """Yield lines of advice on the time limit. Limits are shown before `scale` is applied."""
    right, slow, stated = timings.slowest_right, timings.quickest_slow, timings.limit / scale
    if (suggested := timings.suggestion(scale)) is not None:
        verdict = f"{format_seconds(suggested)} is suggested"
    elif slow is None or (right.is_stopped and slow.is_stopped):
        verdict = "none can be suggested, because a right solution did not finish"
    elif right.seconds < slow.seconds:
        verdict = "none separates the right solutions from the slow ones with a safe margin"
    else:
        verdict = "none separates the right solutions from the slow ones"
    yield f"time limit: {verdict}; the spec has {format_seconds(stated)}"
    yield f"  slowest right: {right}"
    if slow:
        yield f"  quickest slow: {slow}"


def _outcome(problems: Sequence[Soundness], errors: int) -> str:
    checked = count(len(problems), "problem")
    unsound = sum(not problem.is_sound for problem in problems)
    parts = []
    if unsound:
        parts.append(f"{unsound:,} of {checked} not sound")
    elif problems:
        parts.append(f"{checked} {_sound(*problems)}")
    if errors:
        parts.append(f"{count(errors, 'error')} in the files")
    colour = "red" if unsound or errors else "green"
    return click.style("; ".join(parts), fg=colour, bold=True) + "."
