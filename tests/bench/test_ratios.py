"""The arithmetic from timings to the table."""

import pytest

from bench.harness.goals import (
    Bound,
    Figure,
    Gap,
    Goal,
    NotMeasuredError,
    Row,
    against_fastest,
    marginal_rate,
)
from bench.harness.timing import Run, Timing, turns
from bench.tables import document


def line(goal, outcome, is_quick=False):
    lines = document([Row(goal, outcome)], {}, {}, is_quick).splitlines()
    return next(each for each in lines if each.startswith(f"| {goal.work} |"))


@pytest.mark.parametrize(
    ("bound", "met"),
    [
        (Bound.AT_LEAST, [False, True, True]),
        (Bound.AT_MOST, [True, True, False]),
        (Bound.UNDER, [True, False, False]),
    ],
)
def test_a_target_is_met_on_its_own_side(bound, met):
    assert [Goal("work", bound, 2).is_met_by(value) for value in (1.9, 2, 2.1)] == met


def test_the_marginal_rate_leaves_out_the_start():
    assert marginal_rate({1000: 3 + 10, 100: 3 + 1}) == 100


def test_noise_gives_no_rate_rather_than_a_negative_one():
    with pytest.raises(NotMeasuredError):
        marginal_rate({100: 2.0, 1000: 1.9})


def test_the_judge_is_compared_with_the_fastest_peer():
    outcome = against_fastest(1000, {"slow": 50, "fast": 80}, [], "whole runs")
    assert outcome == Figure(12.5, "cases/s: judge 1,000; fast 80, slow 50 (whole runs)")


@pytest.mark.parametrize("peers", [{}, {"slow": 50}])
def test_a_missing_peer_leaves_the_ratio_unknown(peers):
    outcome = against_fastest(1000, peers, ["no fast peer"], "whole runs")
    assert isinstance(outcome, Gap)
    assert outcome.reason.startswith("no fast peer")


def test_a_timing_is_the_median_of_its_runs():
    assert Timing("work", tuple(Run(seconds, 0, 0) for seconds in (9, 1, 2))).seconds == 2


def test_commands_take_turns_and_a_single_run_is_in_the_middle():
    assert turns([3, 3]) == [0, 1, 0, 1, 0, 1]
    assert turns([2, 1]) == [0, 1, 0]


@pytest.mark.parametrize(
    ("outcome", "cells"),
    [
        (Figure(1.234, "a | b"), r"1.23x | at most 1.5x | met | a \| b"),
        (Figure(1.5004, "close"), "1.5004x | at most 1.5x | **missed** | close"),
        (Gap("no g++"), " | at most 1.5x | not measured | no g++"),
        (Gap("WA", is_failure=True), " | at most 1.5x | **failed** | WA"),
    ],
)
def test_a_row(outcome, cells):
    assert line(Goal("work", Bound.AT_MOST, 1.5), outcome) == f"| work | {cells} |"


def test_a_quick_figure_is_marked():
    assert "met (quick)" in line(Goal("work", Bound.UNDER, 1), Figure(0.5, ""), is_quick=True)
