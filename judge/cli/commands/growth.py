"""`judge growth`: estimate solutions' time complexity."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from judge.authoring.generate.inputs import Inputs
from judge.authoring.growth.curves import Growth
from judge.authoring.growth.fitting import Complexity
from judge.authoring.growth.outputs import Curve
from judge.authoring.growth.sizes import Scale, sizes_of
from judge.authoring.selection import open_problem
from judge.authoring.trial_runner import cannot_run
from judge.cli import options
from judge.cli.output import tell
from judge.judging.options import Settings
from judge.model.limits import Limits, format_seconds
from judge.model.text import format_ms, one_line
from judge.report.console.rerun import nearby
from judge.report.console.terminal import labelled, show

_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60))


@click.command("growth")
@click.argument("problem")
@click.argument("solutions", nargs=-1, metavar="[SOLUTION]...")
@options.root
@click.option(
    "--out", metavar="DIR", help="Where the table and the plot go. By default, reports/growth/."
)
@click.option(
    "--by", metavar="PARAM", help="The parameter that gives n. By default, the one that grows most."
)
@options.generators_of
@options.seed
@options.time_scale
@options.sandbox
def command(
    problem: str,
    solutions: tuple[str, ...],
    root: str | None,
    out: str | None,
    by: str | None,
    group: str | None,
    seed: int,
    **settings: Any,
) -> None:
    """Estimate how solutions' times grow with the input."""
    with (
        open_problem(problem, root, Settings(jobs=1, **settings), tell) as context,
        Inputs(context.pool, context.suite, group=group) as inputs,
    ):
        growth = Growth(context, inputs, solutions, Path(out) if out else None)
        sizes = sizes_of(inputs, by, seed)
        scale = sizes.scale
        bound = f"at most {scale.largest:,}" if scale.largest else "which the spec does not bound"
        show([one_line(f"n is {scale.meaning}, {bound}. Inputs are from {inputs.source.name}.")])
        for curve in growth.curves(sizes):
            show(["", *_curve_lines(curve, scale, inputs.problem.limits)])
    if written := growth.write(scale):
        show(["", one_line(f"Wrote {' and '.join(map(nearby, written))}")])
    raise SystemExit(growth.exit_code)


def _curve_lines(curve: Curve, scale: Scale, limits: Limits) -> Iterator[str]:
    points, complexity = curve.timings.points, curve.complexity
    yield f"{click.style(one_line(curve.solution), bold=True)}: {complexity}"
    if points:
        ends = (f"{format_ms(point.ms)} at n = {point.n:,}" for point in (points[0], points[-1]))
        yield from labelled("measured", f"{len(points)} sizes, from {' to '.join(ends)}")
    if isinstance(complexity, Complexity) and complexity.is_rough:
        yield from labelled("caution", "the times are too near a call's own cost to trust this law")
    if scale.largest and isinstance(complexity, Complexity):
        ms = complexity.ms_at(scale.largest)
        side = "over" if ms > limits.time * 1000 else "within"
        limit = f"{side} the {format_seconds(limits.time)} limit"
        yield from labelled("projected", f"{_duration(ms)} at n = {scale.largest:,}, {limit}")
    if failed_run := curve.unexplained_failure:
        result = failed_run.result
        where = "" if cannot_run(result) else f"at n = {failed_run.n:,}: "
        yield from labelled(result.verdict, where + result.message)


def _duration(ms: float) -> str:
    for unit, seconds in _UNITS:
        if (amount := ms / 1000 / seconds) >= 2:
            return f"{amount:.0f} {unit}" if amount < 1000 else "more than 1,000 years"
    return format_ms(ms)
