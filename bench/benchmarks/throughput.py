"""Benchmark a Python case: against a bare fork loop, against other judges, and as reported."""

import runpy
import timeit
from functools import partial
from statistics import median

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import (
    Bound,
    Figure,
    Goal,
    NotMeasuredError,
    Outcome,
    against_fastest,
    marginal_rate,
)
from bench.harness.judging import judge_boards, report
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command, run
from bench.peers import human_eval, problemtools, pytest_forked
from bench.peers.floor import floor

_PEERS = {
    "pytest-forked": pytest_forked.judge_boards,
    "problemtools": problemtools.judge_boards,
    "human-eval": human_eval.judge_boards,
}
_SOLUTION_MS = 0.05


def _against_floor(setup: Setup) -> list[Outcome]:
    boards = draw(setup.size(10_000, quick=300), setup.seed)
    ours, least = setup.time((judge_boards(setup, boards), 5), (floor(setup, boards), 5))
    basis = f"{len(boards):,} cases, best runs: judge {ours.best:.2f} s, floor {least.best:.2f} s"
    return [Figure(ours.best / least.best, basis)]


def _against_peers(setup: Setup) -> list[Outcome]:
    few, more, many = setup.size(100, 4), setup.size(1000, 60), setup.size(10_000, 300)
    boards = draw(many, setup.seed)
    plan: dict[tuple[str, int], tuple[Command, int]] = {
        ("judge", many): (judge_boards(setup, boards), 3),
        ("judge", more): (judge_boards(setup, boards[:more]), 5),
    }
    present, missing = [], []
    for name, peer in _PEERS.items():
        try:
            plan |= {(name, count): (peer(setup, boards[:count]), 1) for count in (few, more)}
            present.append(name)
        except NotMeasuredError as error:
            missing.append(str(error))
    timings = setup.time(*plan.values())
    seconds = {key: timing.seconds for key, timing in zip(plan, timings, strict=True)}
    whole = {name: more / seconds[name, more] for name in present}
    marginal, unknown = {}, list(missing)
    for name in present:
        try:
            marginal[name] = marginal_rate({count: seconds[name, count] for count in (few, more)})
        except NotMeasuredError as error:
            unknown.append(f"{name}: {error}")
    how = f"the judge's whole run of {many:,}; the peers' marginal rates, {few} to {more:,}"
    return [
        against_fastest(many / seconds["judge", many], marginal, unknown, how),
        against_fastest(more / seconds["judge", more], whole, missing, f"whole runs of {more:,}"),
    ]


def _reported_time(setup: Setup) -> list[Outcome]:
    """Measure the `time_ms` reported for boards that take about 0.05 ms in a tight loop."""
    solve = runpy.run_path(str(PYTHON_SOLUTION))["BombSweeper"]().winPercentage
    loop_ms = {
        board: 1000 * min(timeit.repeat(partial(solve, list(board.rows)), number=1, repeat=5))
        for board in draw(setup.size(5000, quick=500), setup.seed)
    }
    boards = sorted(loop_ms, key=lambda board: abs(loop_ms[board] - _SOLUTION_MS))
    boards = boards[: len(boards) // 10]
    command = judge_boards(setup, boards)
    run(command)
    reported = median(float(row["time_ms"]) for row in report(command.folder))
    in_loop = median(loop_ms[board] for board in boards)
    return [Figure(reported, f"median of {len(boards)} cases that take {in_loop:.3f} ms in a loop")]


FLOOR = Benchmark(
    (Goal("10,000 Python cases: time against the floor's", Bound.AT_MOST, 1.5),), _against_floor
)
PEERS = Benchmark(
    (
        Goal("10,000 Python cases: rate against the fastest peer's", Bound.AT_LEAST, 10),
        Goal("1,000 Python cases: rate against the fastest peer's", Bound.AT_LEAST, 6),
    ),
    _against_peers,
)
REPORTED_TIME = Benchmark(
    (Goal("`time_ms` of a 0.05 ms solution", Bound.UNDER, 0.3, " ms"),), _reported_time
)
