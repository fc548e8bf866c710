"""Verdicts, the verdicts and scores expected of a solution, and the judge's exit codes."""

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
        """Whether this verdict is a failure for which the solution is to blame."""
        return self not in (Verdict.AC, Verdict.JE, Verdict.SKIP)


FAILURES = frozenset(verdict for verdict in Verdict if verdict.is_failure)


class Expectation(StrEnum):
    """The verdict that a solution should get. Reports show it as `expected_verdict`."""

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
        """The failures of which at least one must occur. Empty if no case has to fail."""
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
    """Whether a folder's name, such as `wrong_answer`, sets the expectation of its solutions."""
    return folder in _FOLDERS


@dataclass(frozen=True, slots=True)
class ScoreRange:
    low: float
    high: float

    def is_met(self, least: float, most: float) -> bool | None:
        """Whether a score between `least` and `most` is in range, or None if that is still open.

        Scores are compared to three decimals, since a spec cannot write a third exactly.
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
    """Describe an expectation, such as `TLE`, `a score of 30` or `TLE and a score of 30 to 60`."""
    if score is None:
        return verdict
    phrase = f"a score of {score}"
    return phrase if verdict is Expectation.ANY_VERDICT else f"{verdict} and {phrase}"


def is_sample(solution_name: str) -> bool:
    """Whether a solution was sampled from a language model, and so counts in pass@k."""
    return solution_name.startswith("samples/")


class ExitCode(IntEnum):
    """The judge's exit codes. If several apply, the highest is used."""

    OK = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    JUDGE_ERROR = 3
    INTERRUPTED = 130
    TERMINATED = 143
