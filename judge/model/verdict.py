"""Verdicts, and what a solution's folder or its spec expects of it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIP = "SKIP"

    @property
    def is_failure(self) -> bool:
        """Whether the solution is to blame."""
        return self not in (Verdict.AC, Verdict.JE, Verdict.SKIP)


FAILURES = frozenset(verdict for verdict in Verdict if verdict.is_failure)


class Expectation(StrEnum):
    """Each value is what the `expected_verdict` column shows."""

    ACCEPTED = "AC"
    WRONG_ANSWER = "WA"
    TIME_LIMIT_EXCEEDED = "TLE"
    MEMORY_LIMIT_EXCEEDED = "MLE"
    RUN_TIME_ERROR = "RE"
    REJECTED = "rejected"
    ANY_VERDICT = "any"

    @classmethod
    def of(cls, solution_name: str) -> "Expectation":
        """Read the expectation from the first folder of a solution's name."""
        folder, slash, _ = solution_name.partition("/")
        return _FOLDERS.get(folder, cls.ACCEPTED) if slash else cls.ACCEPTED

    @property
    def wanted(self) -> frozenset[Verdict]:
        """The failures of which some case must get one. Empty if none need fail."""
        if self in (Expectation.ACCEPTED, Expectation.ANY_VERDICT):
            return frozenset()
        if self is Expectation.REJECTED:
            return frozenset({Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE})
        return frozenset({Verdict(self.value)})

    def is_met(self, verdicts: Collection[Verdict], every_case: bool) -> bool | None:
        """Whether a solution did as expected, or None while unjudged cases could change that.

        `every_case` says whether `verdicts` covers all of the problem's cases.
        """
        if self is Expectation.ANY_VERDICT or not self.wanted.isdisjoint(verdicts):
            return True
        if Verdict.CE in verdicts:
            return False
        if self is Expectation.ACCEPTED and any(verdict.is_failure for verdict in verdicts):
            return False
        if not every_case or Verdict.JE in verdicts or Verdict.SKIP in verdicts:
            return None
        return self is Expectation.ACCEPTED


_FOLDERS = {expectation.name.lower(): expectation for expectation in Expectation}
_FOLDERS["samples"] = Expectation.ANY_VERDICT


def names_a_verdict(folder: str) -> bool:
    """Whether a folder below `solutions/<problem>/` says what is expected of those in it."""
    return folder in _FOLDERS


@dataclass(frozen=True, slots=True)
class ScoreRange:
    low: float
    high: float

    def is_met(self, least: float, most: float) -> bool | None:
        """Whether a score that is known to lie between two others is in the range.

        Nobody can write a third exactly, so three decimals are enough.
        """
        low, high = self.low - 5e-4, self.high + 5e-4
        if low <= least and most <= high:
            return True
        return False if most < low or least > high else None

    def __str__(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g} to {self.high:g}"


@dataclass(frozen=True, slots=True)
class StatedExpectation:
    """An entry of a spec's `expectations`."""

    verdict: Expectation = Expectation.ANY_VERDICT
    score: ScoreRange | None = None


def describe_expectation(verdict: Expectation, score: ScoreRange | None) -> str:
    """Write `TLE`, `a score of 30` or `TLE and a score of 30 to 60`."""
    if score is None:
        return verdict
    return f"{verdict} and " * (verdict is not Expectation.ANY_VERDICT) + f"a score of {score}"


def is_sample(solution_name: str) -> bool:
    """Whether a solution is a model's sample, and so counts in pass@k."""
    return solution_name.startswith("samples/")


class ExitCode(IntEnum):
    """The highest code that applies wins."""

    OK = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    JUDGE_ERROR = 3
    INTERRUPTED = 130
    TERMINATED = 143
