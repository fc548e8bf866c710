"""Targets, what was measured against them, and the arithmetic between."""

from dataclasses import dataclass
from enum import StrEnum


class NotMeasuredError(Exception):
    """A figure cannot be had on this machine. The message's first line says why."""


class WrongRunError(Exception):
    """A run failed or gave a wrong verdict, so its time means nothing."""


class Bound(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"
    UNDER = "under"


@dataclass(frozen=True, slots=True)
class Goal:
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
    """The measurements that the value comes from."""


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
    """Return the seconds that more work added to a run."""
    if more <= less:
        raise NotMeasuredError("more work took no more time, so the machine is too busy")
    return more - less


def marginal_rate(seconds: dict[int, float]) -> float:
    """Return cases a second with the start left out, from the times of two numbers of cases."""
    few, many = sorted(seconds)
    return (many - few) / added_time(seconds[few], seconds[many])


def against_fastest(rate: float, peers: dict[str, float], missing: list[str], how: str) -> Outcome:
    """Compare the judge's rate with its peers'. A missing peer might have been the fastest."""
    ranked = sorted(peers.items(), key=lambda peer: -peer[1])
    listed = ", ".join(f"{name} {each:,.0f}" for name, each in ranked)
    basis = f"cases/s: judge {rate:,.0f}; {listed} ({how})"
    if missing:
        return Gap("; ".join([*missing, basis] if peers else missing))
    return Figure(rate / ranked[0][1], basis)
