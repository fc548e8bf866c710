"""Reduce a failing input until nothing can be removed or simplified, or the time is up."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import TypeAlias

from judge.authoring.generate.from_spec import SpecSource
from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.source import GeneratedInput, SeededSource
from judge.authoring.inputs.containers import bulk, input_hash
from judge.authoring.inputs.domains import Anything
from judge.authoring.inputs.kinds import Given
from judge.authoring.shrink.parts import Parts
from judge.authoring.shrink.reductions import LAST_RESORTS, REDUCTIONS, Reduction

FirstFailing: TypeAlias = Callable[[Sequence[Given]], int | None]
"""A function that returns the index of the first input that fails like the original, or None."""
_Proposals: TypeAlias = Iterable[Callable[[], Given]]

_WIDEST_TRIAL = 64
_SLOW_TO_EDIT = 300
"""Above this input size, drawing new small inputs finds a failure sooner than editing does."""
_QUICK_TRIAL_SECONDS = 0.3


@dataclass(frozen=True, slots=True)
class Shrunk:
    """The simplest failing input found, and the number of simplifications that led to it."""

    input: Given
    steps: int
    is_finished: bool
    """False if the time ran out before shrinking was complete."""


def can_edit(inputs: Inputs) -> bool:
    """Whether edited inputs can be checked for validity: by the spec, or else by a validator."""
    return inputs.kind.is_described or inputs.problem.has_validator


def shrink(
    sample: GeneratedInput, inputs: Inputs, first_failing: FirstFailing, seconds: float
) -> Shrunk:
    """Shrink a failing input, trying only valid ones. Deterministic unless `seconds` runs out."""
    search = _Search(sample.input, inputs, first_failing, time.monotonic() + seconds)
    try:
        if isinstance(inputs.source, SeededSource):
            search.regenerate(inputs.source, int(sample.size), patiently=not can_edit(inputs))
        elif isinstance(inputs.source, SpecSource):
            search.redraw(inputs.source, int(sample.size))
        if can_edit(inputs):
            search.edit()
    except _OutOfTimeError:
        return Shrunk(search.best, search.steps, is_finished=False)
    return Shrunk(search.best, search.steps, is_finished=True)


class _OutOfTimeError(Exception):
    pass


class _Search:
    """The state of one shrinking: `best` is the simplest failing input so far."""

    def __init__(
        self, start: Given, inputs: Inputs, first_failing: FirstFailing, deadline: float
    ) -> None:
        self._inputs, self._first_failing, self._deadline = inputs, first_failing, deadline
        self.best, self._parts = start, self._parts_of(start)
        self.steps = 0
        self._tried = {input_hash(start)}

    def regenerate(self, source: SeededSource, largest: int, patiently: bool) -> None:
        """Ask the source for inputs from the smallest size up, until a size has one that fails."""
        sizes = range(1, largest + 1) if patiently else (n for n in (1, 3, 9, 27) if n < largest)
        for size in sizes:
            seeds = range(max(10, 200 // size) if patiently else 10)
            if self._sweep(partial(self._made_by, source.from_seed, size, seeds)):
                return

    def redraw(self, source: SpecSource, largest: int) -> None:
        """Try small random inputs from the spec while the best failing input is still large."""

        def make(seed: int, size: int) -> Given:
            return source.make(Random(seed), size)

        for size in range(10, min(largest, 50), 10):
            if self._parts.bulk > _SLOW_TO_EDIT:
                self._sweep(partial(self._made_by, make, size, range(20)))

    def edit(self) -> None:
        before = -1
        while before < self.steps:
            before = self.steps
            for reduction in REDUCTIONS:
                while self._sweep(partial(self._edits, reduction)):
                    pass
            for reduction in LAST_RESORTS:
                if before == self.steps:
                    self._sweep(partial(self._edits, reduction))

    def _made_by(self, make: Callable[[int, int], Given], size: int, seeds: range) -> _Proposals:
        return (partial(make, seed, size) for seed in seeds)

    def _edits(self, reduction: Reduction) -> _Proposals:
        from_args = self._inputs.kind.from_args
        return (partial(lambda make: from_args(make()), edit) for edit in reduction(self._parts))

    def _sweep(self, propose: Callable[[], _Proposals]) -> bool:
        """Go through the proposals once, and return whether any was adopted.

        After a success it continues from the same index, as earlier proposals would most likely be
        rejected again.
        """
        before = self.steps
        place: int | None = 0
        while place is not None:
            place = self._take_first(self._worth_trying(propose(), place))
        return self.steps > before

    def _take_first(self, candidates: Iterator[tuple[int, Given]]) -> int | None:
        """Run candidates a few at a time. Adopt the first that fails, and return its index."""
        width = 2
        while trial := list(islice(candidates, width)):
            started = time.monotonic()
            failing = self._first_failing([given for _, given in trial])
            settled = trial if failing is None else trial[: failing + 1]
            self._tried.update(input_hash(given) for _, given in settled)
            if failing is not None:
                place, self.best = trial[failing]
                self._parts = self._parts_of(self.best)
                self.steps += 1
                return place
            is_quick = time.monotonic() - started < _QUICK_TRIAL_SECONDS
            width = min(2 * width, _WIDEST_TRIAL) if is_quick else max(2, width // 2)
        return None

    def _worth_trying(self, proposals: _Proposals, start: int) -> Iterator[tuple[int, Given]]:
        offered = set()
        for place, make in islice(enumerate(proposals), start, None):
            if time.monotonic() > self._deadline:
                raise _OutOfTimeError
            given = make()
            if (digest := input_hash(given)) in self._tried or digest in offered:
                continue
            offered.add(digest)
            if self._inputs.why_invalid(given) is not None:
                self._tried.add(digest)
            elif self._is_simpler(given):
                yield place, given

    def _is_simpler(self, given: Given) -> bool:
        # `bulk` settles most comparisons, and is much cheaper than building `Parts`.
        size = bulk(self._inputs.kind.as_args(given))
        if size != self._parts.bulk:
            return size < self._parts.bulk
        return self._parts_of(given).ranks < self._parts.ranks

    def _parts_of(self, given: Given) -> Parts:
        kind = self._inputs.kind
        domains = list(self._inputs.domains.values()) if kind.is_described else [Anything()]
        return Parts(kind.as_args(given), domains, is_text=not kind.is_described)
