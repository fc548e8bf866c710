"""What a run is asked to do."""

import math
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from judge.model.diagnostic import InputError
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.problem import Isolation
from judge.model.suite import Case
from judge.sandbox.confinement import MODES


@dataclass(frozen=True, slots=True)
class Options:
    """The options of `judge run`. Values that make no sense raise InputError.

    `--changed` reuses nothing after a change to an option that is in the fingerprint.
    """

    root: Path = field(metadata=NOT_IN_FINGERPRINT)
    out: Path = field(metadata=NOT_IN_FINGERPRINT)
    targets: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    jobs: int | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    cases: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    formats: tuple[str, ...] = field(default=("csv",), metadata=NOT_IN_FINGERPRINT)
    fail_fast: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    exit_zero: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    strict: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    changed: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    # These four count through the problem and the host that they lead to.
    time_scale: float = field(default=1.0, metadata=NOT_IN_FINGERPRINT)
    sandbox: str = field(default="auto", metadata=NOT_IN_FINGERPRINT)
    scheduler: str | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    isolation: str | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """None leaves it to each spec."""
    repeat: int = 1
    sanitize: bool = False

    def __post_init__(self) -> None:
        require_count("jobs", 1 if self.jobs is None else self.jobs)
        require_count("repeat", self.repeat)
        require_time_scale(self.time_scale)
        require_isolation(self.isolation)
        if self.sandbox not in MODES:
            raise InputError(f"sandbox must be one of {', '.join(MODES)}, not {self.sandbox!r}")

    def wants(self, case: Case) -> bool:
        """Whether a glob matches the case's whole name, or the name of its group."""
        return not self.cases or any(
            case.id == glob or fnmatchcase(case.id, glob) or fnmatchcase(case.id, f"{glob}/*")
            for glob in self.cases
        )


def require_count(name: str, value: int) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number from 1, not {value!r}")


def require_isolation(isolation: str | None) -> None:
    if isolation is not None and isolation not in tuple(Isolation):
        raise InputError(f"isolation must be case or solution, not {isolation!r}")


def require_time_scale(scale: float) -> None:
    if not (math.isfinite(scale) and 0 < scale <= 1e6):
        raise InputError(f"the time scale must be a number above 0, not {scale!r}")
