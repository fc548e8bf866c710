from random import Random

import pytest

from bench.benchmarks.judge_time import simulated_coverage
from judge.judging.timing.race import Race


def run(race, times, rounds):
    rng = Random(0)
    for _ in range(rounds):
        if race.running:
            race.add_round({name: times[name] * rng.uniform(0.97, 1.03) for name in race.running})


def test_only_the_entrants_whose_outcome_is_open_go_on():
    times = {"slow": 30, "close": 1.05, "fast": 1}
    race = Race(times, 0.05)
    run(race, times, 20)
    assert race.ranking() == ["fast", "close", "slow"]
    assert [race.rounds_of(name) for name in times] == [8, 20, 20]
    assert race.running == ["close", "fast"]


def test_an_entrant_that_fails_leaves_and_so_ends_its_comparison():
    race = Race(["new", "old"], 0.05, {"new": "old"})
    race.add_round({"new": 1, "old": 1})
    race.add_round({"new": 1})
    run(race, {"new": 1}, 20)
    assert (race.ranking(), race.running, race.rounds_of("new")) == (["new"], [], 8)


@pytest.mark.parametrize("true_ratio", [1, 1.05, 1.1])
def test_the_interval_holds_the_true_ratio_although_a_race_stops_when_it_is_sure(true_ratio):
    assert simulated_coverage(true_ratio, 0.03, 150, Random(1)) >= 0.93
