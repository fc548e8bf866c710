import math

import pytest

from judge.report.analysis.ratios import Ratio, ratio_of, student_quantile


@pytest.mark.parametrize(
    ("degrees", "tabled"), [(2, 9.925), (5, 4.032), (30, 2.750), (1000, 2.581)]
)
def test_the_quantiles_are_those_of_the_printed_tables(degrees, tabled):
    assert student_quantile(degrees) == pytest.approx(tabled, abs=0.002)


def test_a_change_of_the_machines_pace_cancels():
    ratio = ratio_of([(1.2 * pace, pace) for pace in (1, 2, 1, 5, 3, 1)])
    assert (ratio.low, ratio.value, ratio.high) == pytest.approx((1.2, 1.2, 1.2))


def test_one_disturbed_round_does_not_count():
    assert ratio_of([*[(1, 1)] * 9, (50, 1)]).outcome(0.05) == "same"


def test_a_few_rounds_give_students_interval_and_two_give_none():
    ratio = ratio_of([(math.exp(log), 1) for log in (0.9, 1.0, 1.1)])
    assert math.log(ratio.high) == pytest.approx(1 + 9.925 * 0.1 / math.sqrt(3), abs=1e-3)
    assert ratio_of([(3, 1), (3, 1)]).outcome(0.05) == "unsure"


@pytest.mark.parametrize(
    ("times", "low", "high"),
    [
        ([600], 2, 18),
        ([1000, 100], 1 / 3, 30),  # One disturbed round of two must not fail the gate.
        ([400, 700], 4 / 3, 21),
        ([400, 700, 500], 4 / 3, 21),  # Student's interval alone would be 1.03 to 26.
    ],
)
def test_long_times_bound_a_ratio_within_three_times_what_the_rounds_show(times, low, high):
    ratio = ratio_of([(time, 100) for time in times])
    assert (ratio.low, ratio.high) == pytest.approx((low, high))


def test_one_short_round_bounds_nothing():
    assert ratio_of([(99, 1)]) == Ratio(pytest.approx(99), 0, math.inf)


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (1.06, 1.2, "slower"),
        (0.5, 0.94, "faster"),
        (0.96, 1.04, "same"),
        (1.01, 1.04, "same"),
        (1.04, 1.2, "unsure"),
        (0.9, 1.0, "unsure"),
    ],
)
def test_an_outcome_needs_the_whole_interval(low, high, outcome):
    assert Ratio((low + high) / 2, low, high).outcome(0.05) == outcome
