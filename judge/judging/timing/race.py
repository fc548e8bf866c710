"""Decide which solutions need another round, and what the rounds so far show."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cmp_to_key
from itertools import pairwise
from math import ceil
from statistics import median
from typing import Generic, TypeVar

from judge.report.analysis.ratios import LEAST_ROUNDS, Outcome, Ratio, ratio_of

_FIRST_LOOK = 8
"""The rounds after which the outcomes are first looked at, unless rounds are scarce."""
_LOOK_SPACING = 1.25
"""The factor by which the rounds grow between looks. Each look is a chance to stop wrongly."""

_Entrant = TypeVar("_Entrant", bound=Hashable)


class Race(Generic[_Entrant]):
    """The times of some entrants, round by round. It runs nothing itself.

    Time those in `running`, pass their times to `add_round`, and repeat while any is running.
    """

    def __init__(
        self,
        entrants: Iterable[_Entrant],
        threshold: float,
        baselines: Mapping[_Entrant, _Entrant] | None = None,
    ) -> None:
        """`baselines` says whom each is compared with. Without it, the entrants are ranked."""
        self._threshold, self._baselines = threshold, baselines
        self._times: dict[_Entrant, dict[int, float]] = {entrant: {} for entrant in entrants}
        """Each entrant's milliseconds, by the number of the round."""
        self._rounds, self._next_look = 0, _FIRST_LOOK
        self.running = list(self._times)

    def add_round(self, times: Mapping[_Entrant, float], are_rounds_scarce: bool = False) -> None:
        """Record a round. An entrant that was running and has no time has failed, and leaves.

        If rounds are scarce, an entrant stops as soon as it can, to leave time for the others.
        """
        self._rounds += 1
        for entrant in self.running:
            if entrant in times:
                self._times[entrant][self._rounds] = times[entrant]
            else:
                del self._times[entrant]
        self.running = [entrant for entrant in self.running if entrant in times]
        if self._rounds >= self._next_look or (are_rounds_scarce and self._rounds >= LEAST_ROUNDS):
            self._next_look = ceil(self._rounds * _LOOK_SPACING)
            unsure = {entrant for pair in self._unsure_pairs() for entrant in pair}
            self.running = [entrant for entrant in self._times if entrant in unsure]

    def ranking(self) -> list[_Entrant]:
        """Return the entrants that have not failed, the fastest first."""

        def compare(first: _Entrant, second: _Entrant) -> int:
            return -1 if self.ratio(first, second).value < 1 else 1

        return sorted(self._times, key=cmp_to_key(compare))

    def ratio(self, entrant: _Entrant, baseline: _Entrant) -> Ratio:
        """Compare two entrants over the rounds that both ran."""
        if entrant == baseline:
            return Ratio(1, 1, 1)
        own, other = self._times[entrant], self._times[baseline]
        return ratio_of([(own[number], other[number]) for number in own.keys() & other.keys()])

    def rounds_of(self, entrant: _Entrant) -> int:
        return len(self._times[entrant])

    def median_ms(self, entrant: _Entrant) -> float:
        return median(self._times[entrant].values())

    def _unsure_pairs(self) -> list[tuple[_Entrant, _Entrant]]:
        """Return the comparisons that are open: with a baseline, or with a neighbour in rank."""
        if self._baselines is None:
            ranking = self.ranking()
            pairs = [(slower, ranking[0]) for slower in ranking[2:]]
            pairs += [(slower, faster) for faster, slower in pairwise(ranking)]
        else:
            pairs = [pair for pair in self._baselines.items() if set(pair) <= self._times.keys()]
        return [
            pair for pair in pairs if self.ratio(*pair).outcome(self._threshold) is Outcome.UNSURE
        ]
