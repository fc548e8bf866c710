"""The arithmetic from timings to the table."""

import pytest

from bench.harness.goals import (
    Bound,
    Figure,
    Gap,
    Goal,
    NotMeasuredError,
    Row,
    marginal_rates,
    rate_ratio,
)
from bench.harness.scaling import serial_share
from bench.harness.timing import Run, Timing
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
    assert marginal_rates(900, [3 + 1, 5 + 2], [3 + 10, 5 + 20]) == [100, 50]


def test_noise_gives_no_rate_rather_than_a_negative_one():
    with pytest.raises(NotMeasuredError):
        marginal_rates(900, [2.0], [1.9])


def test_a_ratio_is_of_medians_and_gives_the_range_of_the_rounds():
    assert rate_ratio("cases", [1000, 1500, 700], "peer", [125, 100, 80], "whole runs") == Figure(
        10, "cases/s: judge 1,000, peer 100 (whole runs); 8.00x to 15.00x over the rounds"
    )


def test_a_timing_is_the_median_of_its_runs():
    timing = Timing("work", (Run(9, 4, 0, 50), Run(1, 5, 0, 10), Run(2, 3, 0, 70)))
    assert (timing.seconds, timing.cpu_seconds, timing.memory_mb) == (2, 4, 50)


def test_the_serial_share_gives_rates_by_amdahls_law():
    timing = Timing("work", tuple(Run(9, 17, own, 0) for own in (0.5, 4, 1)))
    share = serial_share(timing, cases=10_000)
    assert share.value == pytest.approx(100 / 17)
    assert share.basis == (
        "CPU time: its own process 1.00 s of 17.0 s, in a run of 9.0 s; "
        "cases/s, estimated by Amdahl's law: 5,000 on 16 cores, 8,000 on 64 cores"
    )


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


def test_a_row_without_a_target_is_neither_met_nor_missed():
    assert line(Goal("work", unit="%"), Figure(12.34, "why")) == "| work | 12.3% | none |  | why |"


def test_a_quick_figure_is_marked():
    assert "met (quick)" in line(Goal("work", Bound.UNDER, 1), Figure(0.5, ""), is_quick=True)
