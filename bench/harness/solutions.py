"""The workload of `judge.Engine` and its peers: many copies of one Python solution."""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.harness.judging import build_cache, distinct, write
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.timing import Command


@dataclass(frozen=True, slots=True)
class Solutions:
    """Distinct copies of a right solution, with the arguments of their `judge.Problem`."""

    source: str
    copies: int
    spec: Mapping[str, object]
    cases: Sequence[Mapping[str, object]]

    def in_engine(self, setup: Setup, isolation: str) -> Command:
        """Return a command that judges the copies with `judge.Engine`."""
        argv = [sys.executable, str(PROGRAMS / "many_solutions.py"), isolation]
        return self.command(setup, "judge.Engine", argv)

    def command(self, setup: Setup, name: str, argv: Sequence[str | Path], **env: str) -> Command:
        """Return a command that gets the workload as a JSON file, and must pass every copy."""
        folder = setup.folder()
        sources = [distinct(self.source, copy) for copy in range(self.copies)]
        work = {"sources": sources, "spec": self.spec, "cases": self.cases}

        def fault(output: str) -> str | None:
            have_passed = f"{self.copies} passed" in output.splitlines()
            return None if have_passed else "not every solution passed"

        return Command(
            f"{name}, {self.copies:,} solutions x {len(self.cases)} cases",
            [*argv, write(folder / "work.json", json.dumps(work))],
            folder,
            env={"JUDGE_CACHE": str(build_cache(folder)), **env},
            fault=fault,
        )
