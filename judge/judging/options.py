"""The options of a run, and the settings that every way of judging has in common."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

from judge.engine.pool import WorkerPool
from judge.model.diagnostic import InputError
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.problem import Isolation
from judge.model.settings import Variant
from judge.model.suite import Case, Suite
from judge.sandbox.confinement import MODES


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Where and how solutions run. An invalid value raises InputError.

    Only `sanitize` is fingerprinted directly; the others count through the problem and the host.
    """

    jobs: int | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    sandbox: str = field(default="auto", metadata=NOT_IN_FINGERPRINT)
    scheduler: str | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    time_scale: float = field(default=1.0, metadata=NOT_IN_FINGERPRINT)
    isolation: str | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """The isolation for all problems, or None to use each spec's own."""
    sanitize: bool = False

    def __post_init__(self) -> None:
        _require_count("jobs", 1 if self.jobs is None else self.jobs)
        if not (math.isfinite(self.time_scale) and 0 < self.time_scale <= 1e6):
            raise InputError(f"the time scale must be a number above 0, not {self.time_scale!r}")
        if self.isolation is not None and self.isolation not in tuple(Isolation):
            raise InputError(f"isolation must be case or solution, not {self.isolation!r}")
        if self.sandbox not in MODES:
            raise InputError(f"sandbox must be one of {', '.join(MODES)}, not {self.sandbox!r}")

    def open_pool(self, denied_paths: Iterable[Path] = ()) -> WorkerPool:
        """Open a worker pool. Raise InputError if the confinement or cluster is unavailable."""
        if self.scheduler is None:
            return WorkerPool.local(jobs=self.jobs, sandbox=self.sandbox, denied_paths=denied_paths)
        if not find_spec("distributed"):
            raise InputError(
                "--scheduler needs Dask, which is not installed",
                help="install the judge with its extra: pip install '.[distributed]' in its folder",
            )
        from judge.cluster.client import ClusterWorkers

        return WorkerPool(ClusterWorkers(self.scheduler, self.sandbox, denied_paths, self.jobs))

    def prepare(self, suite: Suite) -> Suite:
        """Return a suite with the time scale, the isolation and the sanitizers applied to it."""
        problem = replace(suite.problem, limits=suite.problem.limits.scaled(self.time_scale))
        if self.isolation and not problem.why_not_shared:
            problem = replace(problem, isolation=Isolation(self.isolation))
        if self.sanitize:
            problem = problem.in_variant(Variant.SANITIZED)
        return replace(suite, problem=problem)


@dataclass(frozen=True)
class Options(Settings):
    """The options of `judge run`. After a fingerprinted one changes, `--changed` reuses nothing."""

    root: Path = field(metadata=NOT_IN_FINGERPRINT)
    out: Path = field(metadata=NOT_IN_FINGERPRINT)
    targets: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    cases: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    formats: tuple[str, ...] = field(default=("csv",), metadata=NOT_IN_FINGERPRINT)
    fail_fast: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    exit_zero: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    strict: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    changed: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    repeat: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_count("repeat", self.repeat)

    def wants(self, case: Case) -> bool:
        """Whether a `--case` glob matches the case's id or group, or none was given."""
        return not self.cases or any(
            case.id == glob or fnmatchcase(case.id, glob) or fnmatchcase(case.id, f"{glob}/*")
            for glob in self.cases
        )


def _require_count(name: str, value: int) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number from 1, not {value!r}")
