"""Benchmark `judge mutate`, against `judge run` on the same mutants as files."""

import shutil
from dataclasses import replace

from bench.harness.goals import Bound, Goal, Outcome, ratio
from bench.harness.judging import JUDGE, judge_run, report, write
from bench.harness.setup import ROOT, Benchmark, Setup
from bench.harness.timing import WORKERS
from judge.authoring.mutation.mutants import mutants_of
from judge.authoring.selection import reference_of
from judge.workspace.load import load

_PROBLEM = "bomb_sweeper"
_REFERENCE = f"solutions/{_PROBLEM}/reference.py"


def _against_files(setup: Setup) -> list[Outcome]:
    root = setup.folder()
    for name in (f"problems/{_PROBLEM}.yaml", _REFERENCE):
        write(root / name, (ROOT / name).read_text())
    shutil.copytree(ROOT / "testcases" / _PROBLEM, root / "testcases" / _PROBLEM)
    (suite,) = load(root).suites
    mutants = mutants_of(reference_of(suite))
    for number, mutant in enumerate(mutants):
        code = mutant.solution.source.main.data.decode()
        write(root / f"solutions/{_PROBLEM}/any_verdict/mutant_{number}.py", code)
    label, failing = f"{len(mutants)} mutants", set[int]()

    def fault(name: str, column: str, passing: str) -> str | None:
        failing.add(sum(row[column] != passing for row in report(root, name)))
        return None if len(failing) == 1 else "the two commands catch different numbers of mutants"

    files = replace(
        judge_run(f"{label} as files", root, None),
        fault=lambda _: fault("summary.csv", "verdict", "AC"),
    )
    mutate = replace(
        files,
        label=f"judge mutate, {label}",
        argv=[JUDGE, "mutate", _PROBLEM, "--count=0", "--sandbox=require", f"--jobs={WORKERS}"],
        fault=lambda _: fault("mutants.csv", "outcome", "alike"),
    )
    ours, theirs = setup.time(mutate, files)
    times = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s"
    return [ratio(ours.times, theirs.times, f"{label} on {len(suite.cases)} cases: {times}")]


MUTANTS = Benchmark(
    (
        Goal(
            "`judge mutate --count 0` on BombSweeper: time against `judge run` on the mutants",
            Bound.AT_MOST,
            0.5,
        ),
    ),
    _against_files,
)
