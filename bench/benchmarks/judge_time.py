"""Benchmark how often `judge time` is right, while other processes keep both cores busy."""

import math
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from bench.harness.goals import Bound, Figure, Goal, Outcome
from bench.harness.judging import JUDGE, build_cache, cases_text, judge_run, report, write
from bench.harness.setup import Benchmark, Setup, require
from bench.harness.timing import Command, run
from judge.judging.timing.race import Race

_SPEC = "function: {name: work, params: {steps: int}, returns: bool}\n"
_CASES = 3
_CALIBRATION_STEPS = 200_000
_SPINNER = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"
_GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]


@dataclass(frozen=True, slots=True)
class _Language:
    name: str
    file: str
    code: str
    """A loop whose length is `PERCENT` percent of its argument."""


_PYTHON = _Language(
    "Python",
    "work.py",
    """
def work(steps):
    state = 1
    for step in range(steps * PERCENT // 100):
        state = (state * 31 + step) % 65521
    return state >= 0
""",
)
_CPP = _Language(
    "C++",
    "work.cpp",
    """
bool work(int steps) {
    volatile unsigned state = 1;
    for (long step = 0; step < steps * PERCENTL / 100; step++) state = (state * 31 + step) % 65521;
    return true;
}
""",
)


def _outcomes(language: _Language, setup: Setup) -> list[Outcome]:
    require("git", *(["g++"] if language is _CPP else []))
    steps_per_ms = _calibrated(language, setup)
    few, many = setup.size(20, quick=2), setup.size(100, quick=2)
    with _busy_cores():
        more = _trials(language, setup, few, round(3 * steps_per_ms), 110)
        same = _trials(language, setup, many, round(3 * steps_per_ms), 100)
        twice = _trials(language, setup, few, round(0.2 * steps_per_ms), 200)
    covering = sum(
        float(row["ratio_low"] or 0) <= 1 <= float(row["ratio_high"] or "inf") for row in same
    )
    return [
        _share(more, "slower"),
        _share(same, "slower", "faster"),
        Figure(100 * covering / len(same), f"{covering} of the {len(same)} with an edited comment"),
        _share(twice, "slower"),
    ]


def _calibrated(language: _Language, setup: Setup) -> float:
    """Return how many steps of the loop take a millisecond."""
    root = _workspace(language, setup, 1, _CALIBRATION_STEPS)
    run(judge_run("calibration", root, _CASES, "--repeat=9"))
    return _CALIBRATION_STEPS / median(float(row["time_ms"]) for row in report(root))


def _workspace(language: _Language, setup: Setup, problems: int, steps: int) -> Path:
    root = setup.folder()
    for number in range(problems):
        write(root / f"problems/p{number}.yaml", _SPEC)
        write(
            root / f"testcases/p{number}/all.yaml", cases_text([({"steps": steps}, True)] * _CASES)
        )
        write(
            root / f"solutions/p{number}/{language.file}", language.code.replace("PERCENT", "100")
        )
    return root


def _trials(
    language: _Language, setup: Setup, trials: int, steps: int, percent: int
) -> list[dict[str, str]]:
    """Commit a solution in each of many problems, edit them all, and return `timing.csv`."""
    root = _workspace(language, setup, trials, steps)
    for arguments in (["init"], ["add", "."], ["commit", "--message=Before"]):
        run(Command("git", [*_GIT, *arguments], root))
    comment = "# edited\n" if language is _PYTHON else "// edited\n"
    for path in root.glob(f"solutions/*/{language.file}"):
        path.write_text(language.code.replace("PERCENT", str(percent)) + comment)
    # A slower solution makes the exit code 1, which is no fault here.
    script = '"$0" time --against=HEAD --sandbox=require; [ $? -le 1 ]'
    label = f"judge time, {trials} trials of {percent}% of the work"
    command = Command(label, ["sh", "-c", script, JUDGE], root)
    # The figures count the trials, each of which is a run of its own.
    setup.time(replace(command, env={"JUDGE_CACHE": str(build_cache(root))}), rounds=1)
    return list(report(root, "timing.csv"))


def _share(rows: list[dict[str, str]], *outcomes: str) -> Figure:
    hits = sum(row["outcome"] in outcomes for row in rows)
    unsure = sum(row["outcome"] == "unsure" for row in rows)
    ratio, rounds, time_ms = (
        median(float(row[name]) for row in rows) for name in ("ratio", "rounds", "time_ms")
    )
    return Figure(
        100 * hits / len(rows),
        f"{hits} of {len(rows)} trials, and {unsure} unsure; medians: ratio {ratio:.3f},"
        f" {rounds:g} rounds, {time_ms / _CASES:.2f} ms a case",
    )


@contextmanager
def _busy_cores() -> Iterator[None]:
    """Keep a process spinning on each core. Unpinned, they would leave the timed core."""
    with ExitStack() as stack:
        for core in os.sched_getaffinity(0):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", _SPINNER]))
            stack.callback(spinner.kill)
            os.sched_setaffinity(spinner.pid, {core})
        yield


def simulated_coverage(true_ratio: float, noise: float, trials: int, rng: Random) -> float:
    """Return the share of races whose last interval holds the true ratio.

    Each time has lognormal noise, and one in ten is disturbed by up to half as much again.
    """

    def disturbed(time_ms: float) -> float:
        burst = rng.uniform(1, 1.5) if rng.random() < 0.1 else 1
        return time_ms * math.exp(rng.gauss(0, noise)) * burst

    covering = 0
    for _ in range(trials):
        race, most_rounds = Race(["new", "old"], 0.05, {"new": "old"}), rng.choice([5, 12, 40, 150])
        while race.running and race.rounds_of("new") < most_rounds:
            race.add_round({"new": disturbed(true_ratio), "old": disturbed(1)}, most_rounds < 16)
        ratio = race.ratio("new", "old")
        covering += ratio.low <= true_ratio <= ratio.high
    return covering / trials


def _simulation(setup: Setup) -> list[Outcome]:
    trials, rng = setup.size(1000, quick=20), Random(setup.seed)
    coverages = {
        (true_ratio, noise): simulated_coverage(true_ratio, noise, trials, rng)
        for true_ratio in (1, 1.04, 1.05, 1.06, 1.1, 2)
        for noise in (0.01, 0.03, 0.1)
    }
    (true_ratio, noise), least = min(coverages.items(), key=lambda item: item[1])
    basis = (
        f"the least of {len(coverages)} settings of {trials:,} races each: a true ratio of"
        f" {true_ratio:g}, with noise of {noise:.0%}"
    )
    return [Figure(100 * least, basis)]


def _benchmark(language: _Language) -> Benchmark:
    goals = (
        ("10% more work on cases of 3 ms is `slower`", Bound.AT_LEAST, 95),
        ("an edited comment is `slower` or `faster`", Bound.AT_MOST, 1),
        ("the interval holds the true ratio", Bound.AT_LEAST, 93),
        ("twice the work on cases of 0.2 ms is `slower`", Bound.AT_LEAST, 100),
    )
    return Benchmark(
        tuple(
            Goal(f"`judge time`, {language.name}: {work}", bound, limit, "%")
            for work, bound, limit in goals
        ),
        partial(_outcomes, language),
    )


PYTHON, CPP = _benchmark(_PYTHON), _benchmark(_CPP)
SIMULATED = Benchmark(
    (Goal("`judge time`, simulated: the interval holds the true ratio", Bound.AT_LEAST, 93, "%"),),
    _simulation,
)
