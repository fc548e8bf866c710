import math
from random import Random

import pytest

from judge.authoring.growth.fitting import Complexity, Point, Unclear, fit

DOUBLING = [2**power for power in range(18)]


def timed(cost, sizes, seed=0, floor=0.08):
    """Times as a busy machine gives them: each up to a third too long, and one in ten doubled."""
    rng = Random(seed)
    return [
        Point(n, (floor + cost(n)) * rng.uniform(1, 1.33) * (2 if rng.random() < 0.1 else 1))
        for n in sizes
    ]


@pytest.mark.parametrize(
    ("cost", "sizes", "exponent"),
    [
        (lambda n: n * 1e-4, DOUBLING, 1),
        (lambda n: n * 1e-3 + n * n * 2e-5, DOUBLING[:13], 2),
        (lambda n: n**3 * 2e-5, [1, 2, 4, 8, 16, 24, 34, 50, 70, 100, 150, 220], 3),
    ],
)
def test_a_power_is_found_through_noise(cost, sizes, exponent):
    laws = [fit(timed(cost, sizes, seed)) for seed in range(100)]
    assert not any(isinstance(law, Complexity) and law.is_exponential for law in laws)
    assert sum(isinstance(it, Complexity) and abs(it.slope - exponent) < 0.35 for it in laws) >= 95


@pytest.mark.parametrize(
    ("base", "sizes"),
    [
        (2, [1, 2, 4, 8, 10, 12, 14, 15, 16, 18, 20]),
        (1.1, [1, 4, 16, 64, 80, 95, 110, 125, 140, 150]),
    ],
)
def test_an_exponential_is_found_through_noise(base, sizes):
    laws = [fit(timed(lambda n: base**n * 2e-4, sizes, seed)) for seed in range(100)]
    assert all(law.is_exponential for law in laws)
    assert math.exp(laws[0].slope) == pytest.approx(base, rel=0.1)


def test_a_large_fixed_cost_does_not_flatten_the_law():
    law = fit([Point(n, 40 + n * n * 1e-5) for n in [*DOUBLING[:12], 3000, 4096, 6000, 8192]])
    assert law.slope == pytest.approx(2, abs=0.05)


def test_the_law_projects_and_never_overflows():
    square = fit([Point(n, 0.05 + n * n * 1e-5) for n in DOUBLING[:13]])
    assert (str(square), square.ms_at(10**5)) == (
        "n^2.00, about quadratic",
        pytest.approx(1e5, 0.05),
    )
    assert fit([Point(n, 0.05 + 2**n * 1e-4) for n in range(1, 21)]).ms_at(10**5) == math.inf


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        ([], "fewer than 4 sizes could be timed"),
        (timed(lambda n: 0, DOUBLING), "hardly changes up to n = 131,072"),
        ([Point(n, 500 if n > 10**5 else 0.1) for n in DOUBLING], "measurably longer"),
        (
            [Point(n, 0.1 if n < 8 else (900, 2, 40)[n.bit_length() % 3]) for n in DOUBLING],
            "scattered",
        ),
    ],
)
def test_data_that_cannot_tell_is_called_so(points, reason):
    verdict = fit(points)
    assert isinstance(verdict, Unclear) and reason in str(verdict)


def test_a_law_from_a_slight_rise_is_called_rough():
    slight, clear = (fit([Point(n, 1 + n * cost) for n in DOUBLING]) for cost in (5e-5, 5e-3))
    assert (slight.is_rough, clear.is_rough) == (True, False)
