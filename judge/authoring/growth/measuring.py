"""Time a solution on inputs that grow until it is slow, fill the gaps, and repeat."""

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
"""For each pass of repeats, the steps that are cheap enough to take part."""


@dataclass(frozen=True, slots=True)
class FailedRun:
    """An input on which the solution gave no answer."""

    n: int
    result: Result


@dataclass(frozen=True, slots=True)
class Timings:
    points: tuple[Point, ...]
    failed_run: FailedRun | None
    """The smallest, if there were any."""


def measure(trials: TrialRunner, sizes: Sizes, solution: Solution) -> Timings:
    timer = _Timer(trials, sizes, solution, trials.problem.limits)
    timer.grow()
    timer.refine()
    timer.repeat()
    points = sorted(timer.points().values(), key=lambda point: point.n)
    return Timings(tuple(points), min(timer.failed_runs, key=lambda it: it.n, default=None))


def _next_factor(points: list[Point]) -> float:
    """Return the factor for the next n: 2, or less where that would more than triple the time."""
    if len(points) < 2 or points[-1].n <= points[-2].n:
        return 2.0
    before, last = points[-2:]
    exponent = math.log(last.ms / before.ms) / math.log(last.n / before.n)
    return min(2.0, max(1.1, math.pow(3, 1 / max(1.0, exponent))))


@dataclass(slots=True)
class _Timer:
    trials: TrialRunner
    sizes: Sizes
    solution: Solution
    limits: Limits
    times: dict[int, dict[int, list[float]]] = field(default_factory=dict)
    """By step, and then by input. A step that was tried is here even if it gave no time."""
    too_large: set[int] = field(default_factory=set)
    failed_runs: list[FailedRun] = field(default_factory=list)
    n_of: dict[int, list[int]] = field(default_factory=dict)

    def grow(self) -> None:
        targets, wanted = self.sizes.targets, 0.0
        for step, target in enumerate(targets):
            if target < wanted and step < len(targets) - 1:
                continue
            self._time(step)
            if self.too_large or any(cannot_run(it.result) for it in self.failed_runs):
                return
            points = list(self.points().values())
            wanted = target * _next_factor(points)
            if times := [point.ms for point in points]:
                patience = round(_PATIENCE_SECONDS + 2 * min(times) / 1000, 1)
                self.limits = replace(self.limits, time=min(self.limits.time, patience))
                if times[-1] > _ENOUGH_MS + 2 * min(times):
                    return

    def refine(self) -> None:
        """Measure between the neighbours whose times are furthest apart."""
        targets = self.sizes.targets
        for _ in range(_REFINEMENTS):
            known = {step: point.ms for step, point in self.points().items()}
            if self.too_large and max(known.values(), default=math.inf) < _ENOUGH_MS:
                known[min(self.too_large)] = math.inf
            gaps = [
                (known[upper] / known[lower], untried[len(untried) // 2])
                for lower, upper in pairwise(sorted(known))
                if (untried := [it for it in range(lower + 1, upper) if it not in self.times])
                # A small jump between close sizes is noise, and no bisection would end it.
                if known[upper] / known[lower]
                > (1.3 if targets[upper] > 1.6 * targets[lower] else 3)
            ]
            if not gaps:
                return
            self._time(max(gaps)[1])

    def repeat(self) -> None:
        """Go over all the steps in each pass, so that a busy moment spoils no step for good."""
        for ceiling in _REPEAT_BELOW_MS:
            for step, point in self.points().items():
                if point.ms < ceiling:
                    self._time(step)

    def points(self) -> dict[int, Point]:
        """Noise only adds time, so an input has its least; a step has that of its middle input."""
        found = {}
        for step in sorted(self.times.keys() - self.too_large):
            runs = sorted((min(ms), place, len(ms)) for place, ms in self.times[step].items())
            if runs:
                ms, place, repeats = runs[len(runs) // 2]
                found[step] = Point(max(1, self.n_of[step][place]), ms, repeats)
        return found

    def _time(self, step: int) -> None:
        inputs = self.sizes.inputs_at(step)
        times = self.times.setdefault(step, {})
        if step not in self.n_of:
            self.n_of[step] = list(map(self.sizes.measure, inputs))
        for place, result in enumerate(self.trials.answers(self.solution, inputs, self.limits)):
            raise_judge_error(result)
            # WA here is an answer of the wrong type, such as too large a sum. It took as long.
            if result.verdict in (Verdict.AC, Verdict.WA):
                times.setdefault(place, []).append(max(runtime_ms(result) or 0, 0.001))
            elif result.verdict is not Verdict.SKIP or cannot_run(result):
                self.failed_runs.append(FailedRun(self.n_of[step][place], result))
                if result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
                    self.too_large.add(step)
