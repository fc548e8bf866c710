"""Time a solution on a ladder's inputs: climb until it is slow, fill the gaps, and repeat."""

import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

from judge.authoring.bench import Bench, cannot_run, raise_judge_error
from judge.authoring.growth.fitting import Point
from judge.authoring.growth.ladder import Ladder
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.solution import Solution
from judge.model.verdict import Verdict
from judge.report.standings import runtime_ms

_ENOUGH_MS = 120.0
"""The climb ends when a run takes this much longer than the quickest."""
_PATIENCE_SECONDS = 1.0
_REFINEMENTS = 8
_REPEAT_BELOW_MS = (400.0, 100.0, 30.0, 10.0, 3.0, 3.0)
"""For each pass of repeats, the rungs that are cheap enough to take part."""


@dataclass(frozen=True, slots=True)
class Stumble:
    """An input on which the solution gave no answer."""

    n: int
    result: Result


@dataclass(frozen=True, slots=True)
class Timings:
    points: tuple[Point, ...]
    stumble: Stumble | None
    """The smallest, if there were any."""


def measure(bench: Bench, ladder: Ladder, solution: Solution) -> Timings:
    climb = _Climb(bench, ladder, solution, bench.problem.limits)
    climb.ascend()
    climb.refine()
    climb.repeat()
    points = sorted(climb.points().values(), key=lambda point: point.n)
    return Timings(tuple(points), min(climb.stumbles, key=lambda it: it.n, default=None))


def _stride(points: list[Point]) -> float:
    """Return the factor for the next n: 2, or less where that would more than triple the time."""
    if len(points) < 2 or points[-1].n <= points[-2].n:
        return 2.0
    before, last = points[-2:]
    exponent = math.log(last.ms / before.ms) / math.log(last.n / before.n)
    return min(2.0, max(1.1, math.pow(3, 1 / max(1.0, exponent))))


@dataclass(slots=True)
class _Climb:
    bench: Bench
    ladder: Ladder
    solution: Solution
    limits: Limits
    times: dict[int, dict[int, list[float]]] = field(default_factory=dict)
    """By rung, and then by input. A rung that was tried is here even if it gave no time."""
    too_high: set[int] = field(default_factory=set)
    stumbles: list[Stumble] = field(default_factory=list)
    sizes: dict[int, list[int]] = field(default_factory=dict)

    def ascend(self) -> None:
        heights, wanted = self.ladder.heights, 0.0
        for rung, height in enumerate(heights):
            if height < wanted and rung < len(heights) - 1:
                continue
            self._time(rung)
            if self.too_high or any(cannot_run(it.result) for it in self.stumbles):
                return
            points = list(self.points().values())
            wanted = height * _stride(points)
            if times := [point.ms for point in points]:
                patience = round(_PATIENCE_SECONDS + 2 * min(times) / 1000, 1)
                self.limits = replace(self.limits, time=min(self.limits.time, patience))
                if times[-1] > _ENOUGH_MS + 2 * min(times):
                    return

    def refine(self) -> None:
        """Measure between the neighbours whose times are furthest apart."""
        heights = self.ladder.heights
        for _ in range(_REFINEMENTS):
            known = {rung: point.ms for rung, point in self.points().items()}
            if self.too_high and max(known.values(), default=math.inf) < _ENOUGH_MS:
                known[min(self.too_high)] = math.inf
            gaps = [
                (known[upper] / known[lower], untried[len(untried) // 2])
                for lower, upper in pairwise(sorted(known))
                if (untried := [it for it in range(lower + 1, upper) if it not in self.times])
                # A small jump between close sizes is noise, and no bisection would end it.
                if known[upper] / known[lower]
                > (1.3 if heights[upper] > 1.6 * heights[lower] else 3)
            ]
            if not gaps:
                return
            self._time(max(gaps)[1])

    def repeat(self) -> None:
        """Go over all the rungs in each pass, so that a busy moment spoils no rung for good."""
        for ceiling in _REPEAT_BELOW_MS:
            for rung, point in self.points().items():
                if point.ms < ceiling:
                    self._time(rung)

    def points(self) -> dict[int, Point]:
        """Noise only adds time, so an input has its least; a rung has that of its middle input."""
        found = {}
        for rung in sorted(self.times.keys() - self.too_high):
            runs = sorted((min(ms), place, len(ms)) for place, ms in self.times[rung].items())
            if runs:
                ms, place, repeats = runs[len(runs) // 2]
                found[rung] = Point(max(1, self.sizes[rung][place]), ms, repeats)
        return found

    def _time(self, rung: int) -> None:
        inputs = self.ladder.inputs_at(rung)
        times = self.times.setdefault(rung, {})
        if rung not in self.sizes:
            self.sizes[rung] = list(map(self.ladder.measure, inputs))
        for place, outcome in enumerate(self.bench.collect(self.solution, inputs, self.limits)):
            result = outcome.result
            raise_judge_error(result)
            # WA here is an answer of the wrong type, such as too large a sum. It took as long.
            if result.verdict in (Verdict.AC, Verdict.WA):
                times.setdefault(place, []).append(max(runtime_ms(result) or 0, 0.001))
            elif result.verdict is not Verdict.SKIP or cannot_run(result):
                self.stumbles.append(Stumble(self.sizes[rung][place], result))
                if result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
                    self.too_high.add(rung)
