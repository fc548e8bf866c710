"""Benchmark the slowest Minesweeper reference, which computes each square's odds of a mine."""

import runpy
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable
from math import isclose
from pathlib import Path
from random import Random
from statistics import median

from bench.harness.goals import Bound, Figure, Goal, Outcome, WrongRunError
from bench.harness.judging import cases_text, judge_run, report, write
from bench.harness.setup import ROOT, Benchmark, Setup
from bench.harness.timing import run

Position = tuple[list[str], int]
Odds = list[list[float]]

_PROBLEM = "mines_probability"
_EXPERT = (16, 30, 99)


def positions(count: int, seed: int) -> dict[str, list[Position]]:
    """Make `count` expert boards of each family: partly played, and with scattered clues."""
    new_game = runpy.run_path(str(ROOT / "problems/_minesweeper.py"))["Game"]
    rng = Random(seed)
    families: dict[str, list[Position]] = {"midgame": [], "hard": []}
    for _ in range(count):
        played, scattered = new_game(rng, *_EXPERT), new_game(rng, *_EXPERT)
        played.play(rng.uniform(0.2, 0.8))
        scattered.scatter(rng.randint(80, 160))
        families["midgame"].append(played.position())
        families["hard"].append(scattered.position())
    return families


def _reference_times(setup: Setup) -> list[Outcome]:
    root = setup.folder()
    # The spec's library grants name other solutions, so all of them are copied.
    for folder in ("solutions/_lib", f"solutions/{_PROBLEM}"):
        shutil.copytree(ROOT / folder, root / folder)
    write(root / f"problems/{_PROBLEM}.yaml", (ROOT / f"problems/{_PROBLEM}.yaml").read_text())
    reference = f"solutions/{_PROBLEM}/reference.py"
    solve = _load(root / reference, root / "solutions/_lib")
    count = setup.size(51, quick=5)
    families = positions(count, setup.seed)
    for family, members in families.items():
        cases = (({"grid": g, "mines": m}, _checked(solve(g, m), m)) for g, m in members)
        write(root / f"testcases/{_PROBLEM}/{family}.yaml", cases_text(cases))
    # A rare position is far slower than the median, and should count rather than be cut off.
    command = judge_run(f"{2 * count} cases", root, 2 * count, reference, "--time-scale=30")
    times_of_case = defaultdict(list)
    for _ in setup.rounds():
        run(command)
        for row in report(root):
            times_of_case[row["case"]].append(float(row["time_ms"]))
    figures: list[Outcome] = []
    for family in families:
        times = [median(runs) for case, runs in times_of_case.items() if case.startswith(family)]
        basis = f"median of {count} expert boards; the slowest {max(times):.1f} ms"
        figures.append(Figure(median(times), basis))
    return figures


def _load(reference: Path, libraries: Path) -> Callable[[list[str], int], Odds]:
    sys.path.insert(0, str(libraries))
    try:
        names = runpy.run_path(str(reference))
    finally:
        sys.path.remove(str(libraries))
    solve: Callable[[list[str], int], Odds] = names["mine_probabilities"]
    return solve


def _checked(odds: Odds, mines: int) -> Odds:
    """Return the reference's odds, after checking that they add up to the number of mines."""
    if not isclose(total := sum(map(sum, odds)), mines):
        raise WrongRunError(f"the reference's odds add up to {total}, with {mines} mines")
    return odds


REFERENCE = Benchmark(
    (
        Goal("Minesweeper odds, mid-game: `time_ms`", Bound.AT_MOST, 10, " ms"),
        Goal("Minesweeper odds, hard boards: `time_ms`", Bound.AT_MOST, 100, " ms"),
    ),
    _reference_times,
)
