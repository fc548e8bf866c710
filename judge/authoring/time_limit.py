"""Find the time limits that let the right solutions pass, and not those that are too slow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from judge.authoring.trial_runner import SLOW_MARGIN, TrialRunner
from judge.model.limits import format_seconds
from judge.model.problem import Group
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import Expectation, Verdict
from judge.report.analysis.standings import Standing
from judge.report.analysis.text_tables import format_ms

RIGHT_MARGIN = 2.0
"""The time limit should be this many times the slowest right solution's time."""
_RIGHT_PATIENCE = 5
"""A right solution that runs out of time is timed again, with so many times the limit."""
_SHORT_LIMITS = (0.5, 0.25, 0.1, 0.05)


@dataclass(frozen=True, slots=True)
class LongestRun:
    """A solution's longest run over some cases."""

    solution: str
    case: str
    seconds: float
    is_stopped: bool = False
    """Whether it was stopped after that time."""

    def __str__(self) -> str:
        if self.is_stopped:
            return f"{self.solution} takes over {format_seconds(self.seconds)} on {self.case}"
        return f"{self.solution} takes {format_ms(self.seconds * 1000)} on {self.case}"


@dataclass(frozen=True, slots=True)
class LimitTimings:
    """Times and limits are this machine's: `--time-scale` is in them."""

    limit: float
    slowest_right: LongestRun
    quickest_slow: LongestRun | None

    def suggestion(self, time_scale: float) -> float | None:
        """Return a limit for the spec that leaves both margins: whole seconds, if any will do."""
        right, slow = self.slowest_right, self.quickest_slow
        if right.is_stopped:
            return None
        least = right.seconds * RIGHT_MARGIN / time_scale
        most = round(slow.seconds / SLOW_MARGIN / time_scale, 6) if slow else least + 1
        tenths = ceil(least * 10) / 10
        limits = (_whole_seconds(least), *_SHORT_LIMITS, tenths)
        return next((limit for limit in limits if least <= limit <= most), None)

    def advice(self) -> Iterator[str]:
        right, slow, limit = self.slowest_right, self.quickest_slow, format_seconds(self.limit)
        if right.seconds <= self.limit < right.seconds * RIGHT_MARGIN:
            yield (
                f"the time limit of {limit} is close to the slowest right solution: {right};"
                f" a limit of {RIGHT_MARGIN:g} times that would be safer"
            )
        if slow and not slow.is_stopped and self.limit < slow.seconds < self.limit * SLOW_MARGIN:
            yield (
                f"the time limit of {limit} is close to the quickest slow solution: at most,"
                f" {slow}; a faster machine may pass it, so add a harder case"
            )


def time_solutions(
    trials: TrialRunner, suite: Suite, table: Sequence[Standing]
) -> LimitTimings | None:
    """Return None if no right solution has a time.

    A run stops a solution at the limit, so it takes another to see how slow it is.
    """
    solutions, limit = {it.name: it for it in suite.solutions}, suite.problem.limits.time

    def timings(should_pass: bool, patience: float) -> list[LongestRun]:
        found = (
            _longest(trials, solutions[standing.solution], cases, standing.results, patience)
            for standing in table
            for cases, passes in _expected_of(standing, suite)
            if passes is should_pass
        )
        return [timing for timing in found if timing]

    if not (right := timings(True, limit * _RIGHT_PATIENCE)):
        return None
    slowest = max(right, key=lambda it: it.seconds)
    needed = 0 if slowest.is_stopped else _whole_seconds(slowest.seconds * RIGHT_MARGIN)
    slow = timings(False, max(limit, needed) * SLOW_MARGIN)
    return LimitTimings(limit, slowest, min(slow, key=lambda it: it.seconds, default=None))


def _expected_of(standing: Standing, suite: Suite) -> Iterator[tuple[Sequence[Case], bool]]:
    """Give cases that must all pass (True), or of which one must run out of time (False)."""
    if standing.expected_score:
        verdicts = {result.case: result.verdict for result in standing.results}
        for group in standing.groups if standing.as_expected else ():
            cases = [case for case in suite.cases if Group(group.name).holds(case.group)]
            failures = {verdicts.get(case.id) for case in cases} - {Verdict.AC, Verdict.SKIP}
            if group.points and not failures:
                yield cases, True
            elif failures == {Verdict.TLE}:
                yield cases, False
    elif standing.expected_verdict is Expectation.ACCEPTED:
        if {result.verdict for result in standing.results} <= {Verdict.AC, Verdict.TLE}:
            yield suite.cases, True
    elif standing.expected_verdict is Expectation.TIME_LIMIT_EXCEEDED:
        yield suite.cases, False


def _longest(
    trials: TrialRunner,
    solution: Solution,
    cases: Sequence[Case],
    results: Iterable[Result],
    patience: float,
) -> LongestRun | None:
    ids = {case.id for case in cases}
    ended = {it.case: it for it in results if it.case in ids and it.verdict is not Verdict.SKIP}
    limits = replace(trials.problem.limits, time=patience)
    if stopped := [it for it in cases if it.id in ended and ended[it.id].verdict is Verdict.TLE]:
        # One case mostly settles it, and each may cost the whole of the patience.
        for again in (stopped[:1], [*stopped[1:], *(it for it in cases if it.id not in ended)]):
            for result in trials.judge([solution], again, limits)[0]:
                if result.verdict is Verdict.TLE:
                    return LongestRun(solution.name, result.case, patience, is_stopped=True)
                ended[result.case] = result
    timed = ((it.cpu_ms / 1000, it.case) for it in ended.values() if it.cpu_ms is not None)
    seconds, case = max(timed, default=(0, ""))
    return LongestRun(solution.name, case, seconds) if case else None


def _whole_seconds(least: float) -> int:
    return max(1, ceil(least))
