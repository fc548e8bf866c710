"""Write the CSV table and the PNG plot of `judge growth`."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.authoring.growth.fitting import Complexity, Unclear
from judge.authoring.growth.measuring import FailedRun, Timings
from judge.authoring.growth.sizes import Scale
from judge.files.writing import (
    require_output_folder,
    require_replaceable,
    write_whole,
    writing_output,
)
from judge.model.limits import format_seconds
from judge.model.problem import ProblemSpec
from judge.model.text import one_line, shorten
from judge.model.verdict import Verdict
from judge.report.formats.cells import inert

_COLUMNS = ("problem", "solution", "n", "time_ms", "runs", "fitted", "growth", "exponent")
_PLOTTER = "judge growth"
_SIGNATURES = {
    ".csv": ",".join(_COLUMNS).encode(),
    ".png": f"(?s).{{0,200}}Software\0{_PLOTTER}".encode(),
}
_MARKERS = "osD^vP"


@dataclass(frozen=True, slots=True)
class Curve:
    """One solution's measured times, and the complexity fitted to them."""

    solution: str
    timings: Timings
    complexity: Complexity | Unclear

    @property
    def unexplained_failure(self) -> FailedRun | None:
        """The failed run, unless it is a TLE that the fitted complexity predicts."""
        run, fitted = self.timings.failed_run, self.complexity
        if run and run.result.verdict is Verdict.TLE and isinstance(fitted, Complexity):
            return None if 3 * fitted.ms_at(max(1, run.n)) > (run.result.cpu_ms or 0) else run
        return run


def output_paths(out: Path, problem: ProblemSpec) -> list[Path]:
    """Return the table's and plot's paths. Raise InputError if a foreign file is in the way."""
    require_output_folder(out)
    paths = [out / f"growth_{problem.id}{suffix}" for suffix in _SIGNATURES]
    for path in paths:
        require_replaceable(path, _SIGNATURES[path.suffix])
    return paths


def write_outputs(
    out: Path, problem: ProblemSpec, scale: Scale, curves: Sequence[Curve]
) -> list[Path]:
    contents = (_table(problem, curves), _plot(problem, scale, curves))
    paths = output_paths(out, problem)
    with writing_output(out):
        write_whole(dict(zip(paths, contents, strict=True)))
    return paths


def _table(problem: ProblemSpec, curves: Sequence[Curve]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for curve in curves:
        fit = curve.complexity if isinstance(curve.complexity, Complexity) else None
        kind = "unclear" if not fit else "exponential" if fit.is_exponential else "power"
        exponent = f"{fit.slope:.2f}" if fit and not fit.is_exponential else ""
        for point in curve.timings.points:
            is_fitted = fit is not None and point in fit.points
            names = map(inert, (problem.id, curve.solution))
            rows.writerow([*names, point.n, point.ms, point.runs, is_fitted, kind, exponent])
    return text.getvalue().encode()


def _plot(problem: ProblemSpec, scale: Scale, curves: Sequence[Curve]) -> bytes:
    import warnings

    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 5.5 + 0.2 * len(curves)), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log")
    axes.set(title=_label(f"{problem.id}: time against n"), ylabel="CPU time (ms)")
    axes.set_xlabel(_label(f"n: {scale.meaning}"))
    times = [point.ms for curve in curves for point in curve.timings.points]
    limit_ms = problem.limits.time * 1000
    axes.set_ylim(min(times) / 2, 4 * max(limit_ms, *times))
    for number, curve in enumerate(curve for curve in curves if curve.timings.points):
        colour, complexity, points = f"C{number % 10}", curve.complexity, curve.timings.points
        summary = complexity if isinstance(complexity, Complexity) else "cannot tell"
        label = _label(f"{shorten(curve.solution, 60)}: {summary}")
        ns, ms = [float(point.n) for point in points], [point.ms for point in points]
        axes.plot(ns, ms, _MARKERS[number % len(_MARKERS)], color=colour, markersize=5, label=label)
        if (failed := curve.timings.failed_run) and failed.result.verdict is Verdict.TLE:
            axes.plot(float(max(1, failed.n)), failed.result.cpu_ms or limit_ms, "x", color=colour)
        if isinstance(complexity, Complexity):
            first, last = complexity.points[0].n, complexity.points[-1].n
            for ends, style in (((first, last), "-"), ((last, scale.largest or last), ":")):
                ns = [ends[0] * (ends[1] / ends[0]) ** (step / 200) for step in range(201)]
                axes.plot(ns, [min(complexity.ms_at(n), 1e12) for n in ns], style, color=colour)
    limit = f"time limit, {format_seconds(problem.limits.time)}"
    axes.axhline(limit_ms, color="0.3", linestyle="--", linewidth=1, label=limit)
    if scale.largest:
        largest = f"largest input, n = {scale.largest:,}"
        axes.axvline(float(scale.largest), color="0.3", linestyle="-.", linewidth=1, label=largest)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside lower center", frameon=False)
    image = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The font may lack a character of some name.
        figure.savefig(image, format="png", dpi=110, metadata={"Software": _PLOTTER})
    return image.getvalue()


def _label(text: str) -> str:
    """Escape a label, as matplotlib reads `$` as a formula and hides labels that start with `_`."""
    return " " + one_line(text).replace("$", r"\$")
