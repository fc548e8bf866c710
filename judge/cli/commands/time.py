"""`judge time`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.output import tell
from judge.judging.options import Options
from judge.judging.run import load_workspace
from judge.judging.timing.run import TimingOptions, TimingRun
from judge.model.text import count, one_line
from judge.report.analysis.ratios import Outcome
from judge.report.console.rerun import nearby
from judge.report.console.terminal import show, table_lines
from judge.report.folder import ReportFolder
from judge.report.formats import markdown
from judge.report.formats.github import add_to_summary
from judge.report.formats.timing import timing_table
from judge.workspace.discovery.targets import find_root

_ENDLESS = 10**9


@click.command("time")
@click.argument("targets", nargs=-1, metavar="[PROBLEM | SOLUTION_PATH]...")
@options.root
@click.option("--out", metavar="DIR", help="Where timing.csv goes. By default, reports/.")
@options.cases
@click.option(
    "--against",
    metavar="REV",
    help="Compare each changed solution with itself at this git revision.",
)
@click.option(
    "--threshold",
    type=options.FiniteRange(0, 100, max_open=True),
    default=5.0,
    metavar="PERCENT",
    help="The largest difference that counts as the same. By default, 5.",
)
@click.option(
    "--budget",
    type=options.FiniteRange(0, _ENDLESS),
    default=10.0,
    metavar="SECONDS",
    help="The most time for each problem. By default, 10.",
)
@options.isolation
@options.time_scale
@options.sandbox
def command(
    root: str | None,
    out: str | None,
    against: str | None,
    threshold: float,
    budget: float,
    **settings: Any,
) -> None:
    """Rank right solutions by their runtimes, or compare each with an earlier revision.

    With --against, exits with 1 if a solution has become slower, or fails a case.
    """
    found = find_root(root)
    asked = Options(root=found, out=Path(out) if out else found / "reports", **settings)
    workspace = load_workspace(asked)
    tell(workspace.diagnostics)
    run = TimingRun(workspace, asked, TimingOptions(against, threshold / 100, budget), tell)
    with ReportFolder(asked.out) as folder:
        folder.require_room_for_timings()
        for timings in run.problems():
            show([*table_lines(timing_table(timings)), ""] if timings else [])
        path = folder.write_timings(run.timings)
    conclusion = list(_conclusion(run, against, threshold))
    add_to_summary(markdown.render_timings(timing_table(run.timings), conclusion))
    show([*map(one_line, conclusion), one_line(f"Wrote {nearby(path)}")])
    raise SystemExit(run.exit_code)


def _conclusion(run: TimingRun, against: str | None, threshold: float) -> Iterator[str]:
    outcomes = [timing.outcome for timing in run.timings]
    if against is not None:
        tally = [f"{outcomes.count(kind):,} {kind}" for kind in Outcome if kind in outcomes]
        skipped = [f"{run.unchanged:,} unchanged and not timed"] if run.unchanged else []
        yield f"Against {against}: {', '.join([*tally, *skipped]) or 'nothing was timed'}."
    elif failed := outcomes.count(Outcome.FAILED):
        yield f"{count(failed, 'solution')} failed a case: `judge run` shows more."
    if unsure := outcomes.count(Outcome.UNSURE):
        yield (
            f"For {count(unsure, 'solution')}, the budget ran out before it was clear whether the"
            f" difference is over {threshold:g}%. Raise --budget, or time fewer cases with --case."
        )
