"""The limits that edited inputs keep to where the spec states none, taken from the examples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from judge.authoring.inputs.containers import parts
from judge.authoring.inputs.domains import (
    AnyCall,
    Choices,
    Domain,
    Numbers,
    Series,
    Tuples,
    present,
)
from judge.model.kinds import Args
from judge.model.types import Value

_LEAST_REACH, _TIMES_THE_EXAMPLES = 1000, 10
"""A number with no stated range may reach the first, or the second times its largest example.

A far larger one, such as a borrowed modulus, might make a loop endless.
"""


class Assumptions:
    """What is assumed of a problem's texts with no `chars`, and its numbers with no `range`."""

    def __init__(self, domains: Iterable[Domain], examples: Sequence[Args]) -> None:
        self._domain = Tuples(tuple(domains))
        # Keyed by `id`, because two parameters' domains may compare equal.
        self._reach: dict[int, float] = defaultdict(lambda: _LEAST_REACH)
        for args in examples:
            for leaf, scalar in _unconstrained(self._domain, args):
                if isinstance(leaf, Numbers):
                    reach = _TIMES_THE_EXAMPLES * abs(scalar)
                    self._reach[id(leaf)] = max(self._reach[id(leaf)], reach)

    def hold_for(self, args: Args) -> bool:
        """Whether a valid input keeps to the assumed characters and sizes of numbers."""
        return all(
            scalar in leaf.values
            if isinstance(leaf, Choices)
            else abs(scalar) <= self._reach[id(leaf)]
            for leaf, scalar in _unconstrained(self._domain, args)
        )


def _unconstrained(domain: Domain, value: Value) -> Iterator[tuple[Numbers | Choices, Value]]:
    """Yield each number and character in a value whose domain is assumed, with that domain."""
    if value is None:
        return
    match domain := present(domain):
        case Series():
            for item in parts(value):
                yield from _unconstrained(domain.item, item)
        case Tuples():
            for part, item in zip(domain.parts, value, strict=True):
                yield from _unconstrained(part, item)
        case AnyCall():
            name, args = value
            yield from _unconstrained(Tuples(tuple(domain.functions[name].values())), args)
        case Numbers() | Choices() if not domain.stated:
            yield domain, value
