"""Find a time limit that the right solutions meet and the intentionally slow ones exceed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from judge.authoring.trial_runner import SLOW_MARGIN, TrialRunner
from judge.model.limits import format_seconds
from judge.model.problem import Group
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.text import format_ms
from judge.model.verdict import Expectation, Verdict
from judge.report.analysis.standings import Standing

RIGHT_MARGIN = 2.0
"""The time limit should be this many times the slowest right solution's time."""
_RETRY_FACTOR = 5
"""A right solution that gets TLE is timed again with the limit multiplied by this."""
_SHORT_LIMITS = (0.5, 0.25, 0.1, 0.05)


@dataclass(frozen=True, slots=True)
class LongestRun:
    """The case on which a solution took longest, and how long it took."""

    solution: str
    case: str
    seconds: float
    is_stopped: bool = False
    """Whether the run was killed at `seconds`, so that its true time is longer."""

    def __str__(self) -> str:
        if self.is_stopped:
            return f"{self.solution} takes over {format_seconds(self.seconds)} on {self.case}"
        return f"{self.solution} takes {format_ms(self.seconds * 1000)} on {self.case}"


@dataclass(frozen=True, slots=True)
class LimitTimings:
    """A time limit and the solution times on either side of it, with `--time-scale` applied."""

    limit: float
    slowest_right: LongestRun
    quickest_slow: LongestRun | None

    def suggestion(self, time_scale: float) -> float | None:
        """Suggest a limit safely between the right and slow times, in whole seconds if possible."""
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
    """Find the slowest right and the quickest slow solution; None if no right one has a time.

    Cases that got TLE are run again with a longer limit, to see how slow they really are.
    """
    solutions = {solution.name: solution for solution in suite.solutions}
    limit = suite.problem.limits.time

    def timings(should_pass: bool, retry_limit: float) -> list[LongestRun]:
        longest = (
            _longest(trials, solutions[standing.solution], cases, standing.results, retry_limit)
            for standing in table
            for cases, passes in _expected_outcomes(standing, suite)
            if passes is should_pass
        )
        return [timing for timing in longest if timing]

    if not (right := timings(True, limit * _RETRY_FACTOR)):
        return None
    slowest = max(right, key=lambda run: run.seconds)
    needed = 0 if slowest.is_stopped else _whole_seconds(slowest.seconds * RIGHT_MARGIN)
    slow = timings(False, max(limit, needed) * SLOW_MARGIN)
    return LimitTimings(limit, slowest, min(slow, key=lambda run: run.seconds, default=None))


def _expected_outcomes(standing: Standing, suite: Suite) -> Iterator[tuple[Sequence[Case], bool]]:
    """Yield sets of cases, with True if all must pass or False if one must get TLE."""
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
    retry_limit: float,
) -> LongestRun | None:
    ids = {case.id for case in cases}
    ran = (result for result in results if result.verdict is not Verdict.SKIP)
    ended = {result.case: result for result in ran if result.case in ids}
    limits = replace(trials.problem.limits, time=retry_limit)
    timed_out = {run.case for run in ended.values() if run.verdict is Verdict.TLE}
    if stopped := [case for case in cases if case.id in timed_out]:
        skipped = [case for case in cases if case.id not in ended]
        # Retry one case first: that usually settles it, and each retry may run to `retry_limit`.
        for retried in (stopped[:1], stopped[1:] + skipped):
            for result in trials.judge([solution], retried, limits)[0]:
                if result.verdict is Verdict.TLE:
                    return LongestRun(solution.name, result.case, retry_limit, is_stopped=True)
                ended[result.case] = result
    timed = ((run.cpu_ms / 1000, run.case) for run in ended.values() if run.cpu_ms is not None)
    seconds, case = max(timed, default=(0, ""))
    return LongestRun(solution.name, case, seconds) if case else None


def _whole_seconds(least: float) -> int:
    return max(1, ceil(least))
