"""Benchmark goals, their measured outcomes, and the rate calculations behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median


class NotMeasuredError(Exception):
    """Raised when a figure cannot be measured on this machine. The first line says why."""


class WrongRunError(Exception):
    """Raised when a run fails or gives a wrong verdict, so that its time means nothing."""


class Bound(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"
    UNDER = "under"


@dataclass(frozen=True, slots=True)
class Goal:
    """One measurement and its target. `work` describes what is measured."""

    work: str
    bound: Bound | None = None
    """None if the measurement has no target."""
    limit: float = 0
    unit: str = "x"

    def is_met_by(self, value: float) -> bool:
        if value == self.limit:
            return self.bound is not Bound.UNDER
        return value > self.limit if self.bound is Bound.AT_LEAST else value < self.limit


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    basis: str
    """A description of the measurements from which the value was computed."""


@dataclass(frozen=True, slots=True)
class Gap:
    """Why a goal has no figure."""

    reason: str
    is_failure: bool = False


Outcome = Figure | Gap


@dataclass(frozen=True, slots=True)
class Row:
    goal: Goal
    outcome: Outcome

    @property
    def has_failed(self) -> bool:
        return isinstance(self.outcome, Gap) and self.outcome.is_failure


def added_time(less: float, more: float) -> float:
    """Return `more - less` seconds, or raise NotMeasuredError if more work took no longer."""
    if more <= less:
        raise NotMeasuredError("more work took no more time, so the machine is too busy")
    return more - less


def marginal_rates(extra: int, short: Sequence[float], long: Sequence[float]) -> list[float]:
    """Return each round's rate without start-up. The long runs do `extra` more pieces of work."""
    return [extra / added_time(less, more) for less, more in zip(short, long, strict=True)]


def ratio(ours: Sequence[float], theirs: Sequence[float], basis: str) -> Figure:
    """Divide one side's median by the other's, and add the rounds' range of ratios to `basis`."""
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    spread = f"{min(ratios):.2f}x to {max(ratios):.2f}x over the rounds"
    return Figure(median(ours) / median(theirs), f"{basis}; {spread}")


def rate_ratio(
    unit: str, ours: Sequence[float], peer: str, theirs: Sequence[float], how: str
) -> Figure:
    """Compare the judge's rates with a peer's. `how` says which runs the rates come from."""
    return ratio(ours, theirs, f"{unit}/s: judge {_rate(ours)}, {peer} {_rate(theirs)} ({how})")


def _rate(rates: Sequence[float]) -> str:
    rate = median(rates)
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.1f}"
