"""The table and the plot of a growth measurement, and the folder that they go to."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.authoring.growth.fitting import Law, Unclear
from judge.authoring.growth.ladder import Scale
from judge.authoring.growth.measuring import Timings
from judge.authoring.saving import replace_file
from judge.engine.journal import writing
from judge.model.diagnostic import InputError, Location
from judge.model.limits import format_seconds
from judge.model.problem import Problem
from judge.model.text import one_line, shorten
from judge.model.verdict import Verdict

_COLUMNS = ("problem", "solution", "n", "time_ms", "runs", "fitted", "growth", "exponent")
_PLOTTER = "judge growth"
_SIGNATURES = {".csv": ",".join(_COLUMNS).encode(), ".png": f"Software\0{_PLOTTER}".encode()}
_MARKERS = "osD^vP"


@dataclass(frozen=True, slots=True)
class Curve:
    solution: str
    timings: Timings
    law: Law | Unclear


def output_paths(out: Path, problem: Problem) -> list[Path]:
    """Return where the table and the plot go. Raise InputError if another's file is there."""
    if os.path.lexists(out) and not out.is_dir():
        raise InputError("is not a folder", Location(str(out)), "choose another --out")
    paths = [out / f"growth_{problem.id}{suffix}" for suffix in _SIGNATURES]
    for path in paths:
        if os.path.lexists(path) and not _is_ours(path):
            message = "the judge did not write this file, and will not replace it"
            raise InputError(message, Location(str(path)), "move it away, or choose another --out")
    return paths


def write_outputs(out: Path, problem: Problem, scale: Scale, curves: Sequence[Curve]) -> list[Path]:
    contents = (_table(problem, curves), _plot(problem, scale, curves))
    paths = output_paths(out, problem)
    for path, content in zip(paths, contents, strict=True):
        with writing(path):
            replace_file(path, content)
    return paths


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with writing(path), path.open("rb") as file:
        return _SIGNATURES[path.suffix] in file.read(200)


def _table(problem: Problem, curves: Sequence[Curve]) -> bytes:
    from judge.report.tables import inert

    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for curve in curves:
        law = curve.law
        kind, exponent = "unclear", ""
        if isinstance(law, Law):
            kind, exponent = (
                ("exponential", "") if law.is_exponential else ("power", f"{law.slope:.2f}")
            )
        for point in curve.timings.points:
            is_fitted = isinstance(law, Law) and point in law.points
            names = map(inert, (problem.id, curve.solution))
            rows.writerow([*names, point.n, point.ms, point.runs, is_fitted, kind, exponent])
    return text.getvalue().encode()


def _plot(problem: Problem, scale: Scale, curves: Sequence[Curve]) -> bytes:
    import warnings

    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 5.5 + 0.2 * len(curves)), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log")
    axes.set(title=_label(f"{problem.id}: time against n"), ylabel="CPU time (ms)")
    axes.set_xlabel(_label(f"n: {scale.meaning}"))
    times = [point.ms for curve in curves for point in curve.timings.points]
    limit_ms = problem.limits.time * 1000
    axes.set_ylim(min(times) / 2, 4 * max(limit_ms, *times))
    for number, curve in enumerate(it for it in curves if it.timings.points):
        colour, law, points = f"C{number % 10}", curve.law, curve.timings.points
        summary = law if isinstance(law, Law) else "cannot tell"
        axes.plot(
            [float(point.n) for point in points],
            [point.ms for point in points],
            _MARKERS[number % len(_MARKERS)],
            color=colour,
            markersize=5,
            label=_label(f"{shorten(curve.solution, 60)}: {summary}"),
        )
        if (stumble := curve.timings.stumble) and stumble.result.verdict is Verdict.TLE:
            axes.plot(
                float(max(1, stumble.n)), stumble.result.cpu_ms or limit_ms, "x", color=colour
            )
        if isinstance(law, Law):
            first, last = law.points[0].n, law.points[-1].n
            for ends, style in (((first, last), "-"), ((last, scale.largest or last), ":")):
                ns = [ends[0] * (ends[1] / ends[0]) ** (step / 200) for step in range(201)]
                axes.plot(ns, [min(law.ms_at(n), 1e12) for n in ns], style, color=colour)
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
    """Keep matplotlib from reading a name as a formula, or hiding one that starts with `_`."""
    return " " + one_line(text).replace("$", r"\$")
