"""The matching of points, against one that tries every pair."""

import random

import pytest

from judge.comparators.pairing import find_unpaired


def largest_pairing(partners):
    owners = {}

    def place(seeker, seen):
        for point in partners[seeker]:
            if point not in seen:
                seen.add(point)
                if point not in owners or place(owners[point], seen):
                    owners[point] = seeker
                    return True
        return False

    return sum(place(seeker, set()) for seeker in range(len(partners)))


def agrees(rng, columns):
    """Return whether a pairing exists, of points on a grid, where many are exactly at the edge."""
    size, steps, radius = rng.randint(1, 70), rng.choice([4, 12, 40]), rng.choice([0.1, 0.2, 0.3])
    wanted = [[rng.randrange(steps) / 10 for _ in range(columns)] for _ in range(size)]
    given = [[it + rng.uniform(-radius, radius) for it in point] for point in wanted]
    for index in rng.sample(range(size), min(size, rng.choice([0, 1, 2, 5]))):
        given[index] = [it + rng.choice([-radius, 0, radius]) for it in rng.choice(wanted)]
    given = rng.sample(given, size - (rng.random() < 0.1))

    def matches(one, other):
        return all(abs(a - b) <= radius for a, b in zip(wanted[one], given[other], strict=True))

    partners = [[it for it in range(len(given)) if matches(one, it)] for one in range(size)]
    is_complete = largest_pairing(partners) == size
    assert (find_unpaired(wanted, given, lambda _: [radius] * columns, matches) is None) == (
        is_complete
    )
    return is_complete


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_point_is_left_out_exactly_when_no_pairing_covers_all(columns):
    rng = random.Random(columns)
    assert 20 < sum(agrees(rng, columns) for _ in range(120)) < 100


def test_the_callers_rule_decides_within_the_box():
    points = [[0.0, 0.0]] * 20
    assert find_unpaired(points, points, lambda _: [1, 1], lambda a, b: a == 19 - b) is None
    assert find_unpaired(points, points, lambda _: [1, 1], lambda a, b: b > 0) is not None
