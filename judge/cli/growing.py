"""`judge growth` as the terminal sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from judge.authoring.bench import cannot_run
from judge.authoring.errors import spec_error
from judge.authoring.growth.fitting import Law, Unclear, fit
from judge.authoring.growth.ladder import Scale, build_ladder
from judge.authoring.growth.measuring import Stumble, measure
from judge.authoring.growth.outputs import Curve, output_paths, write_outputs
from judge.authoring.inputs import Inputs
from judge.authoring.opening import solutions_named
from judge.cli.opened import Request, open_for
from judge.model.diagnostic import InputError
from judge.model.limits import Limits, format_seconds
from judge.model.text import one_line
from judge.model.verdict import ExitCode, Expectation, Verdict
from judge.report.overview import format_ms
from judge.report.rerun import nearby
from judge.report.terminal import labelled, show

_TIMED = (Expectation.ACCEPTED, Expectation.TIME_LIMIT_EXCEEDED)
_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60))


def growth(
    request: Request, names: Sequence[str], out: str | None, by: str | None, seed: int
) -> ExitCode:
    with open_for(request) as opened, Inputs(opened.suite) as inputs:
        suite, problem = opened.suite, opened.suite.problem
        solutions = solutions_named(names, suite, opened.layout)
        solutions = solutions or [it for it in suite.solutions if it.expectation in _TIMED]
        if not solutions:
            help = f"put one in solutions/{problem.id}/, or name one that is expected to fail"
            raise InputError(f"{problem.id} has no solution to time", help=help)
        folder = Path(out) if out else opened.root / "reports" / "growth"
        output_paths(folder, problem)
        ladder = build_ladder(inputs, by, seed)
        scale = ladder.scale
        bound = f"at most {scale.largest:,}" if scale.largest else "which the spec does not bound"
        show([one_line(f"n is {scale.meaning}, {bound}. Inputs are from {inputs.origin.value}.")])
        curves = []
        for solution in solutions:
            timings = measure(opened.bench, ladder, solution)
            curves.append(Curve(solution.name, timings, fit(timings.points)))
            if not timings.points and not timings.stumble:
                message = f"none of the inputs from {inputs.origin.value} is valid"
                help = "write a generate hook whose inputs the constraints and validate accept"
                raise spec_error(problem, message, help)
            show(["", *_account(curves[-1], scale, problem.limits)])
    if any(curve.timings.points for curve in curves):
        table, plot = write_outputs(folder, problem, scale, curves)
        show(["", one_line(f"Wrote {nearby(table)} and {nearby(plot)}")])
    untimed = [it.timings.stumble for it in curves if not it.timings.points]
    if any(stumble and stumble.result.verdict.is_failure for stumble in untimed):
        return ExitCode.UNEXPECTED
    return ExitCode.BAD_INPUT if len(untimed) == len(curves) else ExitCode.OK


def _account(curve: Curve, scale: Scale, limits: Limits) -> Iterator[str]:
    points, stumble, law = curve.timings.points, curve.timings.stumble, curve.law
    yield f"{click.style(one_line(curve.solution), bold=True)}: {law}"
    if points:
        ends = (f"{format_ms(it.ms)} at n = {it.n:,}" for it in (points[0], points[-1]))
        yield from labelled("measured", f"{len(points)} sizes, from {' to '.join(ends)}")
    if isinstance(law, Law) and law.is_rough:
        yield from labelled("caution", "the times are too near a call's own cost to trust this law")
    if scale.largest and isinstance(law, Law):
        ms = law.ms_at(scale.largest)
        side = "over" if ms > limits.time * 1000 else "within"
        limit = f"{side} the {format_seconds(limits.time)} limit"
        yield from labelled("projected", f"{_duration(ms)} at n = {scale.largest:,}, {limit}")
    if stumble and not _is_foreseen(stumble, law):
        result = stumble.result
        where = "" if cannot_run(result) else f"at n = {stumble.n:,}: "
        yield from labelled(result.verdict, where + result.message)


def _is_foreseen(stumble: Stumble, law: Law | Unclear) -> bool:
    """Running out of time is how a climb ends. It is news only if the law does not explain it."""
    if stumble.result.verdict is not Verdict.TLE or not isinstance(law, Law):
        return False
    return 3 * law.ms_at(max(1, stumble.n)) > (stumble.result.cpu_ms or 0)


def _duration(ms: float) -> str:
    for unit, seconds in _UNITS:
        if (amount := ms / 1000 / seconds) >= 2:
            return f"{amount:.0f} {unit}" if amount < 1000 else "more than 1,000 years"
    return format_ms(ms)
