"""Benchmark goals, their measured outcomes, and the rate calculations behind them."""

from dataclasses import dataclass
from enum import StrEnum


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
    """A target for one measurement. `work` describes what is measured."""

    work: str
    bound: Bound
    limit: float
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


def marginal_rate(seconds: dict[int, float]) -> float:
    """Return cases per second without startup, from the run times for two numbers of cases."""
    few, many = sorted(seconds)
    return (many - few) / added_time(seconds[few], seconds[many])


def against_fastest(rate: float, peers: dict[str, float], missing: list[str], how: str) -> Outcome:
    """Divide the judge's rate by the fastest peer's. If any peer is missing, return a `Gap`."""
    ranked = sorted(peers.items(), key=lambda peer: -peer[1])
    listed = ", ".join(f"{name} {speed:,.0f}" for name, speed in ranked)
    basis = f"cases/s: judge {rate:,.0f}; {listed} ({how})"
    if missing:
        return Gap("; ".join([*missing, basis] if peers else missing))
    return Figure(rate / ranked[0][1], basis)
