"""A benchmark, and the setup of one run of it: a scratch folder, sizes, and the timings so far."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from bench.harness.goals import Goal, NotMeasuredError, Outcome
from bench.harness.timing import Command, Run, Timing, run, turns

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "bench" / "programs"


@dataclass(frozen=True, slots=True)
class Setup:
    scratch: Path
    seed: int
    is_quick: bool
    humaneval_plus: Path | None = None
    """The data set's file, which no package holds."""
    timings: list[Timing] = field(default_factory=list)

    def size(self, full: int, quick: int) -> int:
        return quick if self.is_quick else full

    def folder(self) -> Path:
        """Make an empty folder that lasts as long as the setup."""
        return Path(mkdtemp(dir=self.scratch))

    def time(self, *plan: tuple[Command, int]) -> list[Timing]:
        """Run each command its number of times, in turn with the others."""
        runs: list[list[Run]] = [[] for _ in plan]
        for index in turns([self.size(rounds, quick=1) for _, rounds in plan]):
            command, _ = plan[index]
            runs[index].append(latest := run(command))
            print(f"  {latest.seconds:8.3f} s  {command.label}", file=sys.stderr)
        timings = [Timing(c.label, tuple(each)) for (c, _), each in zip(plan, runs, strict=True)]
        self.timings.extend(timings)
        return timings


@dataclass(frozen=True, slots=True)
class Benchmark:
    goals: tuple[Goal, ...]
    measure: Callable[[Setup], list[Outcome]]
    """Returns an outcome for each goal."""


def require(*programs: str) -> None:
    if missing := [name for name in programs if not shutil.which(name)]:
        raise NotMeasuredError(f"no {' and no '.join(missing)} on the PATH")
