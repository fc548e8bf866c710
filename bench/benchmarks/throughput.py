"""Benchmark a Python case: against a bare fork loop, against other judges, and as reported."""

import runpy
import timeit
from dataclasses import replace
from functools import partial
from statistics import median

from bench.harness.boards import PYTHON_SOLUTION, draw
from bench.harness.goals import (
    Bound,
    Figure,
    Gap,
    Goal,
    NotMeasuredError,
    Outcome,
    marginal_rates,
    rate_ratio,
    ratio,
)
from bench.harness.judging import from_empty_cache, judge_boards, report, warmed
from bench.harness.scaling import SERIAL_SHARE, serial_share
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command, run
from bench.peers import human_eval, problemtools, pytest_forked
from bench.peers.floor import floor

_PEERS = {
    "pytest-forked": (pytest_forked.judge_boards, 100, 1000),
    "problemtools": (problemtools.judge_boards, 20, 220),
    "human-eval": (human_eval.judge_boards, 20, 220),
}
"""Each peer's command, and the numbers of cases in its shorter and its longer run."""
_SOLUTION_MS = 0.05


def _against_floor(setup: Setup) -> list[Outcome]:
    boards = draw(setup.size(10_000, quick=300), setup.seed)
    first, second = (replace(judge_boards(setup, boards), counts_orphans=True) for _ in range(2))
    warm, least, cold = setup.time(warmed(first), floor(setup, boards), from_empty_cache(second))
    basis = f"{len(boards):,} cases: judge {warm.seconds:.2f} s, floor {least.seconds:.2f} s"
    return [
        ratio(warm.times, least.times, basis),
        serial_share(warm, len(boards)),
        serial_share(cold, len(boards)),
    ]


def _against_peers(setup: Setup) -> list[Outcome]:
    more, many = setup.size(1000, quick=100), setup.size(10_000, quick=300)
    boards = draw(many, setup.seed)
    plan: dict[tuple[str, int], Command] = {
        ("judge", count): warmed(judge_boards(setup, boards[:count])) for count in (more, many)
    }
    sizes, gaps = {}, {}
    for name, (peer, *counts) in _PEERS.items():
        sizes[name] = [setup.size(count, quick=count // 10) for count in counts]
        try:
            plan |= {(name, count): peer(setup, boards[:count]) for count in sizes[name]}
            warmed(plan[name, sizes[name][0]])  # A peer's first start can take seconds longer.
        except NotMeasuredError as error:
            gaps[name] = Gap(str(error))
    timings = dict(zip(plan, setup.time(*plan.values()), strict=True))

    def against_marginal_rate(name: str) -> Outcome:
        short, long = sizes[name]
        try:
            theirs = marginal_rates(
                long - short, timings[name, short].times, timings[name, long].times
            )
        except NotMeasuredError as error:
            return Gap(str(error))
        how = f"the judge's whole run of {many:,}; the peer's marginal rate, {short} to {long:,}"
        return rate_ratio("cases", timings["judge", many].rates(many), name, theirs, how)

    def against_whole_run(name: str) -> Outcome:
        ours, theirs = (timings[side, more].rates(more) for side in ("judge", name))
        return rate_ratio("cases", ours, name, theirs, f"whole runs of {more:,}")

    return [
        *(gaps.get(name) or against_marginal_rate(name) for name in _PEERS),
        gaps.get("pytest-forked") or against_whole_run("pytest-forked"),
    ]


def _reported_time(setup: Setup) -> list[Outcome]:
    """Measure the `time_ms` reported for boards that take about 0.05 ms in a tight loop."""
    solve = runpy.run_path(str(PYTHON_SOLUTION))["BombSweeper"]().winPercentage
    loop_ms = {
        board: 1000 * median(timeit.repeat(partial(solve, list(board.rows)), number=1, repeat=5))
        for board in draw(setup.size(5000, quick=500), setup.seed)
    }
    boards = sorted(loop_ms, key=lambda board: abs(loop_ms[board] - _SOLUTION_MS))
    boards = boards[: len(boards) // 10]
    command = judge_boards(setup, boards)
    reported = []
    for _ in setup.rounds():
        run(command)
        reported.append(median(float(row["time_ms"]) for row in report(command.folder)))
    in_loop = median(loop_ms[board] for board in boards)
    basis = f"median of {len(boards)} cases that take {in_loop:.3f} ms in a loop"
    return [Figure(median(reported), basis)]


FLOOR = Benchmark(
    (
        Goal("10,000 Python cases: time against the floor's", Bound.AT_MOST, 1.5),
        Goal(f"10,000 Python cases, warm cache: {SERIAL_SHARE}", Bound.AT_MOST, 4, "%"),
        Goal(f"10,000 Python cases, empty cache: {SERIAL_SHARE}", unit="%"),
    ),
    _against_floor,
)
PEERS = Benchmark(
    (
        *(Goal(f"10,000 Python cases: rate against {name}", Bound.AT_LEAST, 10) for name in _PEERS),
        Goal("1,000 Python cases: rate against pytest-forked", Bound.AT_LEAST, 6),
    ),
    _against_peers,
)
REPORTED_TIME = Benchmark(
    (Goal("`time_ms` of a 0.05 ms solution", Bound.UNDER, 0.3, " ms"),), _reported_time
)
