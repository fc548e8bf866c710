"""Defines a benchmark, and the `Setup` that it is given to run with."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from bench.harness.goals import Goal, NotMeasuredError, Outcome
from bench.harness.timing import Command, Run, Timing, run

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "bench" / "programs"
ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Setup:
    """The context of one benchmark's run: a scratch folder, options, and the timings so far."""

    scratch: Path
    seed: int
    is_quick: bool
    humaneval_plus: Path | None = None
    """The path of the HumanEval+ data set, which no package provides."""
    livecodebench: Path | None = None
    """The folder of LiveCodeBench's harness, which no package provides."""
    timings: list[Timing] = field(default_factory=list)

    def size(self, full: int, quick: int) -> int:
        return quick if self.is_quick else full

    def folder(self) -> Path:
        """Make an empty folder that lasts as long as the setup."""
        return Path(mkdtemp(dir=self.scratch))

    def rounds(self, count: int = ROUNDS) -> range:
        return range(self.size(count, quick=1))

    def time(self, *commands: Command, rounds: int = ROUNDS) -> list[Timing]:
        """Run every command once in each round, so that a drift in speed affects all alike."""
        runs: list[list[Run]] = [[] for _ in commands]
        for _ in self.rounds(rounds):
            for command, its_runs in zip(commands, runs, strict=True):
                its_runs.append(latest := run(command))
                print(f"  {latest.seconds:8.3f} s  {command.label}", file=sys.stderr)
        timings = [
            Timing(command.label, tuple(its_runs))
            for command, its_runs in zip(commands, runs, strict=True)
        ]
        self.timings.extend(timings)
        return timings


@dataclass(frozen=True, slots=True)
class Benchmark:
    goals: tuple[Goal, ...]
    measure: Callable[[Setup], list[Outcome]]
    """Runs the benchmark, and returns an outcome for each goal."""


def require(*programs: str) -> None:
    if missing := [name for name in programs if not shutil.which(name)]:
        raise NotMeasuredError(f"no {' and no '.join(missing)} on the PATH")
