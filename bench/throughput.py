"""What a Python case costs: against the floor, against the peers, and as the judge reports it."""

import runpy
import timeit
from functools import partial
from statistics import median

from bench.boards import PYTHON_SOLUTION, draw
from bench.floor import floor
from bench.goals import (
    Benchmark,
    Bound,
    Figure,
    Goal,
    NotMeasuredError,
    Outcome,
    against_fastest,
    marginal_rate,
)
from bench.judging import judge_boards, report
from bench.peers import human_eval, problemtools, pytest_forked
from bench.timing import Command, run
from bench.trial import Trial

_PEERS = {
    "pytest-forked": pytest_forked.judge_boards,
    "problemtools": problemtools.judge_boards,
    "human-eval": human_eval.judge_boards,
}
_SOLUTION_MS = 0.05


def _against_floor(trial: Trial) -> list[Outcome]:
    boards = draw(trial.size(10_000, quick=300), trial.seed)
    ours, least = trial.time((judge_boards(trial, boards), 3), (floor(trial, boards), 3))
    basis = f"{len(boards):,} cases: judge {ours.seconds:.2f} s, floor {least.seconds:.2f} s"
    return [Figure(ours.seconds / least.seconds, basis)]


def _against_peers(trial: Trial) -> list[Outcome]:
    few, some, many = trial.size(100, 4), trial.size(1000, 60), trial.size(10_000, 300)
    boards = draw(many, trial.seed)
    plan: dict[tuple[str, int], tuple[Command, int]] = {
        ("judge", many): (judge_boards(trial, boards), 3),
        ("judge", some): (judge_boards(trial, boards[:some]), 5),
    }
    present, missing = [], []
    for name, peer in _PEERS.items():
        try:
            plan |= {(name, count): (peer(trial, boards[:count]), 1) for count in (few, some)}
            present.append(name)
        except NotMeasuredError as error:
            missing.append(str(error))
    timings = trial.time(*plan.values())
    seconds = {key: timing.seconds for key, timing in zip(plan, timings, strict=True)}
    whole = {name: some / seconds[name, some] for name in present}
    marginal, unknown = {}, list(missing)
    for name in present:
        try:
            marginal[name] = marginal_rate({count: seconds[name, count] for count in (few, some)})
        except NotMeasuredError as error:
            unknown.append(f"{name}: {error}")
    how = f"the judge's whole run of {many:,}; the peers' marginal rates, {few} to {some:,}"
    return [
        against_fastest(many / seconds["judge", many], marginal, unknown, how),
        against_fastest(some / seconds["judge", some], whole, missing, f"whole runs of {some:,}"),
    ]


def _reported_time(trial: Trial) -> list[Outcome]:
    """Judge the boards on which the solution, called again and again, is nearest to 0.05 ms."""
    solve = runpy.run_path(str(PYTHON_SOLUTION))["BombSweeper"]().winPercentage
    own_ms = {
        board: 1000 * min(timeit.repeat(partial(solve, list(board.rows)), number=1, repeat=5))
        for board in draw(trial.size(5000, quick=500), trial.seed)
    }
    boards = sorted(own_ms, key=lambda board: abs(own_ms[board] - _SOLUTION_MS))
    boards = boards[: len(boards) // 10]
    command = judge_boards(trial, boards)
    run(command)
    reported = median(float(row["time_ms"]) for row in report(command.folder))
    own = median(own_ms[board] for board in boards)
    return [Figure(reported, f"median of {len(boards)} cases that take {own:.3f} ms in a loop")]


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
