"""What a run is asked to do."""

import math
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from judge.model.diagnostic import InputError
from judge.model.suite import Case
from judge.sandbox.confinement import MODES


@dataclass(frozen=True, slots=True)
class Options:
    """The options of `judge run`. Values that make no sense raise InputError."""

    root: Path
    out: Path
    targets: tuple[str, ...] = ()
    jobs: int | None = None
    cases: tuple[str, ...] = ()
    formats: tuple[str, ...] = ("csv",)
    fail_fast: bool = False
    exit_zero: bool = False
    strict: bool = False
    time_scale: float = 1.0
    sandbox: str = "auto"
    repeat: int = 1
    changed: bool = False
    scheduler: str | None = None

    def __post_init__(self) -> None:
        for name, value in (
            ("jobs", 1 if self.jobs is None else self.jobs),
            ("repeat", self.repeat),
        ):
            if type(value) is not int or value < 1:
                raise InputError(f"{name} must be a whole number from 1, not {value!r}")
        require_time_scale(self.time_scale)
        if self.sandbox not in MODES:
            raise InputError(f"sandbox must be one of {', '.join(MODES)}, not {self.sandbox!r}")

    def wants(self, case: Case) -> bool:
        """Whether a glob matches the case's whole name, or the name of its group."""
        return not self.cases or any(
            case.id == glob or fnmatchcase(case.id, glob) or fnmatchcase(case.id, f"{glob}/*")
            for glob in self.cases
        )


def require_time_scale(scale: float) -> None:
    if not (math.isfinite(scale) and 0 < scale <= 1e6):
        raise InputError(f"the time scale must be a number above 0, not {scale!r}")
