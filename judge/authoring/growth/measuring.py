"""Time a solution on growing inputs until it is slow, then fill in gaps and repeat the timings."""

import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

from judge.authoring.growth.fitting import Point
from judge.authoring.growth.sizes import Sizes
from judge.authoring.trial_runner import TrialRunner, cannot_run, raise_judge_error
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Solution
from judge.model.verdict import Verdict
from judge.report.analysis.standings import runtime_ms

_ENOUGH_MS = 120.0
"""Inputs stop growing when a run takes this much longer than the quickest."""
_PATIENCE_SECONDS = 1.0
_REFINEMENTS = 8
_REPEAT_BELOW_MS = (400.0, 100.0, 30.0, 10.0, 3.0, 3.0)
"""One threshold per round of repeats: only sizes quicker than it are timed again."""


@dataclass(frozen=True, slots=True)
class FailedRun:
    """A run in which the solution gave no answer, and the size `n` of its input."""

    n: int
    result: Result


@dataclass(frozen=True, slots=True)
class Timings:
    """One solution's measured times at growing input sizes."""

    points: tuple[Point, ...]
    failed_run: FailedRun | None
    """The failed run with the smallest n, if any run failed."""


def measure(trials: TrialRunner, sizes: Sizes, solution: Solution) -> Timings:
    timer = _Timer(trials, sizes, solution, trials.problem.limits)
    timer.grow()
    timer.refine()
    timer.repeat()
    points = sorted(timer.points().values(), key=lambda point: point.n)
    return Timings(tuple(points), min(timer.failed_runs, key=lambda run: run.n, default=None))


def _next_factor(points: list[Point]) -> float:
    """Return the factor for the next n: 2, or less where that would more than triple the time."""
    if len(points) < 2 or points[-1].n <= points[-2].n:
        return 2.0
    before, last = points[-2:]
    exponent = math.log(last.ms / before.ms) / math.log(last.n / before.n)
    return min(2.0, max(1.1, math.pow(3, 1 / max(1.0, exponent))))


@dataclass(slots=True)
class _Timer:
    """Collects one solution's times at the steps (input sizes) of `sizes`."""

    trials: TrialRunner
    sizes: Sizes
    solution: Solution
    limits: Limits
    times: dict[int, dict[int, list[float]]] = field(default_factory=dict)
    """The times in ms, by step and then by input index. Every step that was tried has an entry."""
    too_large: set[int] = field(default_factory=set)
    failed_runs: list[FailedRun] = field(default_factory=list)
    n_of: dict[int, list[int]] = field(default_factory=dict)

    def grow(self) -> None:
        targets, wanted = self.sizes.targets, 0.0
        for step, target in enumerate(targets):
            if target < wanted and step < len(targets) - 1:
                continue
            self._time(step)
            if self.too_large or any(cannot_run(run.result) for run in self.failed_runs):
                return
            points = list(self.points().values())
            wanted = target * _next_factor(points)
            if times := [point.ms for point in points]:
                patience = round(_PATIENCE_SECONDS + 2 * min(times) / 1000, 1)
                self.limits = replace(self.limits, time=min(self.limits.time, patience))
                if times[-1] > _ENOUGH_MS + 2 * min(times):
                    return

    def refine(self) -> None:
        """Time extra sizes between the neighbouring sizes whose times are furthest apart."""
        targets = self.sizes.targets
        for _ in range(_REFINEMENTS):
            known = {step: point.ms for step, point in self.points().items()}
            if self.too_large and max(known.values(), default=math.inf) < _ENOUGH_MS:
                known[min(self.too_large)] = math.inf
            gaps = [
                (known[upper] / known[lower], untried[len(untried) // 2])
                for lower, upper in pairwise(sorted(known))
                if (untried := [step for step in range(lower + 1, upper) if step not in self.times])
                # A small jump between close sizes is noise, and no bisection would end it.
                if known[upper] / known[lower]
                > (1.3 if targets[upper] > 1.6 * targets[lower] else 3)
            ]
            if not gaps:
                return
            self._time(max(gaps)[1])

    def repeat(self) -> None:
        """Time the quick sizes again in rounds, so that a moment of load cannot spoil any one."""
        for ceiling in _REPEAT_BELOW_MS:
            for step, point in self.points().items():
                if point.ms < ceiling:
                    self._time(step)

    def points(self) -> dict[int, Point]:
        """Return a point per step: the median over its inputs of each input's quickest run."""
        points_by_step = {}
        for step in sorted(self.times.keys() - self.too_large):
            # Noise only ever adds time, so the quickest run is the truest.
            runs = sorted((min(ms), place, len(ms)) for place, ms in self.times[step].items())
            if runs:
                ms, place, repeats = runs[len(runs) // 2]
                points_by_step[step] = Point(max(1, self.n_of[step][place]), ms, repeats)
        return points_by_step

    def _time(self, step: int) -> None:
        inputs = self.sizes.inputs_at(step)
        times = self.times.setdefault(step, {})
        if step not in self.n_of:
            self.n_of[step] = list(map(self.sizes.measure, inputs))
        for place, result in enumerate(self.trials.answers(self.solution, inputs, self.limits)):
            raise_judge_error(result)
            # WA here means an answer of the wrong type, such as too large a sum. Its time counts.
            if result.verdict in (Verdict.AC, Verdict.WA):
                times.setdefault(place, []).append(max(runtime_ms(result) or 0, 0.001))
            elif result.verdict is not Verdict.SKIP or cannot_run(result):
                self.failed_runs.append(FailedRun(self.n_of[step][place], result))
                if result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
                    self.too_large.add(step)
