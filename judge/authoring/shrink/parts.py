"""Split arguments into parts for shrinking, and define which of two values is simpler."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from judge.authoring.inputs.containers import Route, bulk, is_container, parts
from judge.authoring.inputs.domains import (
    AnyCall,
    Choices,
    Domain,
    Nullable,
    Numbers,
    Series,
    Trees,
    Tuples,
)
from judge.model.kinds import Args
from judge.model.types import Value

_FREE_CHAR = Choices(())
_NO_NODE = Choices((None,))


@dataclass(frozen=True, slots=True)
class Part:
    """A value inside the arguments, with the indices that lead to it and its domain."""

    route: Route
    value: Value
    domain: Domain


class Parts:
    """An input's arguments, with flat lists of the series, trees and scalars inside them."""

    def __init__(self, args: Args, domains: Sequence[Domain], is_text: bool = False) -> None:
        self.args, self.is_text = args, is_text
        self.bulk = bulk(args)
        self.series: list[Part] = []
        self.trees: list[Part] = []
        self.scalars: list[Part] = []
        for index, (arg, domain) in enumerate(zip(args, domains, strict=True)):
            self._enter(Part((index,), arg, domain))

    @cached_property
    def ranks(self) -> list[tuple[Value, ...]]:
        """A sort key for inputs of equal size: the input whose ranks sort first is simpler."""
        return list(map(_rank, self.scalars))

    @cached_property
    def letters(self) -> list[str]:
        """The replacements to try for a character whose alphabet is unknown, simplest first."""
        present = {part.value for part in self.scalars if part.domain is _FREE_CHAR}
        return sorted({"a", "b", *present}, key=lambda ch: _rank(Part((), ch, _FREE_CHAR)))[:8]

    def _enter(self, part: Part, can_shorten: bool = True) -> None:
        route, value = part.route, part.value
        if value is not None and isinstance(part.domain, Nullable):
            part = Part(route, value, part.domain.present)
        domain = part.domain
        is_string = isinstance(value, str) and not isinstance(domain, Choices)
        if not is_string and not is_container(value):
            self.scalars.append(part)
        elif isinstance(domain, AnyCall):
            params = Tuples(tuple(domain.functions[value[0]].values()))
            self._enter(Part((*route, 1), value[1], params))
        elif isinstance(domain, Tuples):
            for index, (item, inner) in enumerate(zip(value, domain.parts, strict=True)):
                self._enter(Part((*route, index), item, inner))
        elif isinstance(domain, Trees):
            self.trees.append(part)
            for index, item in enumerate(value):
                self._enter(Part((*route, index), item, _NO_NODE if item is None else domain.item))
        else:
            if can_shorten:
                self.series.append(part)
            untyped = _FREE_CHAR if is_string else domain
            inner = domain.item if isinstance(domain, Series) else untyped
            for index, item in enumerate(parts(value)):
                # Untyped tuples are mostly records, and a dict's entries always are.
                self._enter(Part((*route, index), item, inner), not isinstance(item, tuple))


def _target(part: Part) -> Value:
    return part.domain.simplest if isinstance(part.domain, Numbers) else type(part.value)(0)


def _rank(part: Part) -> tuple[Value, ...]:
    value, domain = part.value, part.domain
    if domain is _NO_NODE:
        return (-1,)
    if isinstance(domain, Choices) and value in domain.values:
        return 0, domain.values.index(value)
    if isinstance(value, str):
        # On a board, a dot is nearly always an empty square.
        return 1, value != ".", value not in ascii_lowercase, value
    if isinstance(value, int):
        return 2, abs(value - _target(part)), value < 0
    if isinstance(value, float) and math.isfinite(value):
        digits = 0 if value == _target(part) else len(repr(abs(value)).partition(".")[2].strip("0"))
        return 3, digits + 1 if digits else 0, abs(value - _target(part)), value < 0
    return (4,)


def simpler(part: Part, whole: Parts, limit: int = 400) -> list[Value]:
    """Return up to `limit` simpler replacements for the scalar `part`, simplest first."""
    value, domain = part.value, part.domain
    options: Sequence[Value] = ()
    if isinstance(domain, Nullable):
        # Try a value in place of a null, so that the null stays only if the failure needs it.
        if isinstance(scalar := domain.present, Numbers | Choices):
            return [scalar.simplest if isinstance(scalar, Numbers) else scalar.values[0]]
    elif isinstance(domain, Choices):
        options = domain.values or whole.letters
    elif isinstance(value, bool):
        options = [False]
    elif isinstance(value, int | float):
        options = [_target(part)] if limit == 1 else _towards(_target(part), value)
    rank = _rank(part)
    return [option for option in options[:limit] if _rank(Part((), option, domain)) < rank]


def _towards(target: Value, value: Value) -> list[Value]:
    """Return numbers simpler than `value`, ordered so that trying them is a binary search."""
    if isinstance(value, float) and not math.isfinite(value):
        return [target]
    sign = 1 if value > target else -1
    bits = int(abs(value - target)).bit_length()
    rounded = [round(value, places) for places in range(16)] if type(value) is float else []
    steps = [value - sign * (1 << bit) for bit in range(bits - 1, max(-1, bits - 300), -1)]
    nearby = [target + sign * step for step in (1, 2) if step < abs(value - target)]
    return [target, *nearby, -value, *rounded, *steps]
