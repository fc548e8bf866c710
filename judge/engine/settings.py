"""Checks of the settings that a command, a program or pytest gives."""

import math

from judge.model.diagnostic import InputError
from judge.model.problem import Isolation


def require_count(name: str, value: int) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number from 1, not {value!r}")


def require_isolation(isolation: str | None) -> None:
    if isolation is not None and isolation not in tuple(Isolation):
        raise InputError(f"isolation must be case or solution, not {isolation!r}")


def require_time_scale(scale: float) -> None:
    if not (math.isfinite(scale) and 0 < scale <= 1e6):
        raise InputError(f"the time scale must be a number above 0, not {scale!r}")
