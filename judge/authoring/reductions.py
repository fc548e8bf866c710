"""The ways to make arguments simpler, and the order that says which of two is simpler.

A reduction proposes changes blindly, the boldest first. Each comes as a function that makes it,
so that passing over one costs nothing.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from string import ascii_lowercase
from typing import TypeAlias

from judge.authoring.domains import Anything, Choices, Domain, Numbers, Series, link_of
from judge.authoring.structure import Route, bulk, changed, is_container, parts, rebuilt
from judge.model.types import Value

Args: TypeAlias = tuple[Value, ...]
Proposal: TypeAlias = Callable[[], Args]
Reduction: TypeAlias = Callable[["Anatomy"], Iterator[Proposal]]

_COUNTERS = 4
"""How many of an input's first integers may turn out to count something in it."""
_MOST_TRADED = 25
_FREE_CHAR = Choices(())


@dataclass(frozen=True, slots=True)
class Part:
    route: Route
    value: Value
    domain: Domain


class Anatomy:
    """Arguments, with a list of their series and a list of their scalars."""

    def __init__(self, args: Args, domains: Sequence[Domain], is_text: bool = False) -> None:
        self.args, self.is_text = args, is_text
        self.bulk = bulk(args)
        self.series: list[Part] = []
        self.scalars: list[Part] = []
        for index, (arg, domain) in enumerate(zip(args, domains, strict=True)):
            self._enter(Part((index,), arg, domain))

    @cached_property
    def ranks(self) -> list[tuple[Value, ...]]:
        """Of two inputs with the same bulk, the one whose ranks sort first is simpler."""
        return list(map(_rank, self.scalars))

    @cached_property
    def letters(self) -> list[str]:
        """What a character of no known alphabet may become, the simplest first."""
        present = {part.value for part in self.scalars if part.domain is _FREE_CHAR}
        return sorted({"a", "b", *present}, key=lambda it: _rank(Part((), it, _FREE_CHAR)))[:8]

    def _enter(self, part: Part, can_shorten: bool = True) -> None:
        value, domain = part.value, part.domain
        is_string = isinstance(value, str) and not isinstance(domain, Choices)
        if not is_string and not is_container(value):
            self.scalars.append(part)
            return
        if can_shorten:
            self.series.append(part)
        inner = domain.item if isinstance(domain, Series) else _FREE_CHAR if is_string else domain
        for index, item in enumerate(parts(value)):
            # Untyped tuples are mostly records, and a dict's entries always are.
            self._enter(Part((*part.route, index), item, inner), not isinstance(item, tuple))


def deletions(anatomy: Anatomy) -> Iterator[Proposal]:
    """Cut a slice from a series, or the same slice from several, such as a board's rows."""
    return (partial(_without, anatomy.args, cut) for cut in _cuts(anatomy))


def resets(anatomy: Anatomy) -> Iterator[Proposal]:
    """Make runs of scalars as simple as can be."""
    pending = [(it, new) for it in anatomy.scalars for new in _simpler(it, anatomy, limit=1)]
    width = len(pending)
    while width:
        for start in range(0, len(pending), width):
            yield partial(_with_slice, anatomy.args, pending, start, width)
        width //= 2


def substitutions(anatomy: Anatomy) -> Iterator[Proposal]:
    """Simplify a scalar wherever it occurs, and then each one alone."""
    alike: dict[object, list[Part]] = {}
    for part in anatomy.scalars:
        alike.setdefault((type(part.value), part.value), []).append(part)
    together = [group for group in alike.values() if len(group) > 1]
    for group in (*together, *([part] for part in anatomy.scalars)):
        for value in _simpler(group[0], anatomy):
            yield partial(_with_all, anatomy.args, group, value)


def packings(anatomy: Anatomy) -> Iterator[Proposal]:
    """Keep an array's total in as few numbers as hold it, for a failure such as an overflow."""
    for part in _integer_arrays(anatomy):
        for counters in _counters(anatomy, len(part.value)):
            yield partial(_packed, anatomy.args, _Cut([part], 0, len(part.value), counters))


def mergers(anatomy: Anatomy) -> Iterator[Proposal]:
    """Move as much of a number as will go into its neighbour."""
    for part in _integer_arrays(anatomy):
        choices = _counters(anatomy, len(part.value))
        for start, counters in product(range(len(part.value) - 1), choices):
            yield partial(_packed, anatomy.args, _Cut([part], start, start + 2, counters))


def swaps(anatomy: Anatomy) -> Iterator[Proposal]:
    """Exchange neighbours, so that the simpler comes first."""
    for part in anatomy.series:
        if isinstance(part.value, list | str):
            for index in range(len(part.value) - 1):
                if part.value[index] != part.value[index + 1]:
                    yield partial(changed, anatomy.args, part.route, partial(_swapped, index))


def trades(anatomy: Anatomy) -> Iterator[Proposal]:
    """Cut one item and change a scalar to make up for it, where neither alone would do."""
    if len(anatomy.scalars) > _MOST_TRADED:
        return
    cuts = [cut for cut in _cuts(anatomy) if cut.end - cut.start == 1]
    for part in anatomy.scalars:
        if isinstance(part.domain, Numbers):
            others: Sequence[Value] = (part.domain.low, part.domain.high)
        else:
            others = part.domain.values[:4] if isinstance(part.domain, Choices) else ()
        for other in others:
            if other != part.value:
                args = _with(anatomy.args, [(part, other)])
                yield from (partial(_without, args, cut) for cut in cuts)


REDUCTIONS: tuple[Reduction, ...] = (packings, deletions, mergers, resets, substitutions, swaps)
LAST_RESORT: Reduction = trades


@dataclass(frozen=True, slots=True)
class _Cut:
    axis: list[Part]
    start: int
    end: int
    counters: list[Part]
    """The integers that go down by the width of the cut."""


def _cuts(anatomy: Anatomy) -> Iterator[_Cut]:
    axes = _axes(anatomy)
    for halvings in range(max((len(axis[0].value) for axis in axes), default=0).bit_length() + 1):
        for axis in axes:
            length = len(axis[0].value)
            if halvings > (length - 1).bit_length():
                continue
            width, choices = -(-length >> halvings), _counters(anatomy, length)
            for start in range(0, length, width):
                for counters in choices:
                    yield _Cut(axis, start, min(start + width, length), counters)


def _axes(anatomy: Anatomy) -> list[list[Part]]:
    """Return the sets of equally long series that may have to be cut together, and each alone."""
    groups: dict[Hashable, list[Part]] = {}
    for part in anatomy.series:
        if length := len(part.value):
            depth = len(part.route)
            for key in (
                "all",
                depth,
                (part.route[0], depth),
                part.route[:-1],
                link_of(part.domain),
            ):
                groups.setdefault((key, length), []).append(part)
    alone = [[part] for part in anatomy.series if part.value]
    unique = {tuple(it.route for it in axis): axis for axis in (*groups.values(), *alone)}
    return list(unique.values())


def _counters(anatomy: Anatomy, length: int) -> list[list[Part]]:
    """Return the sets of integers that may have to go down when a series gets shorter."""
    if anatomy.is_text:
        # A count of lines leaves out the header, and one of nodes may be one more than of edges.
        first = [it for it in anatomy.scalars[: 4 * _COUNTERS] if type(it.value) is int]
        found = [it for it in first[:_COUNTERS] if 0 < it.value <= length + 1]
    else:
        lone = (Part((index,), arg, Anything()) for index, arg in enumerate(anatomy.args))
        found = [it for it in lone if type(it.value) is int and abs(it.value - length) <= 1]
    return [[], *([it] for it in found), *([found] if len(found) > 1 else [])]


def _without(args: Args, cut: _Cut) -> Args:
    def shortened(value: Value) -> Value:
        items = parts(value)
        return rebuilt(value, [*items[: cut.start], *items[cut.end :]])

    args = _with(args, [(it, it.value - (cut.end - cut.start)) for it in cut.counters])
    return tuple(_apply(args, {part.route: shortened for part in cut.axis}))


def _integer_arrays(anatomy: Anatomy) -> Iterator[Part]:
    for part in anatomy.series:
        if isinstance(part.value, list) and {*map(type, part.value)} == {int}:
            yield part


def _packed(args: Args, cut: _Cut) -> Args:
    (part,) = cut.axis
    before, numbers = part.value[: cut.start], part.value[cut.start : cut.end]
    total = sum(numbers)
    item = part.domain.item if isinstance(part.domain, Series) else None
    most = item.clamp(total) if isinstance(item, Numbers) else (max if total > 0 else min)(numbers)
    whole, rest = divmod(total, most) if most and total else (1, 0)
    packed = [rest] * bool(rest) + [most if total else 0] * min(whole, len(numbers))
    counters = [(it, it.value - len(numbers) + len(packed)) for it in cut.counters]
    return _with(args, [(part, [*before, *packed, *part.value[cut.end :]]), *counters])


def _with_slice(args: Args, values: list[tuple[Part, Value]], start: int, width: int) -> Args:
    return _with(args, values[start : start + width])


def _with_all(args: Args, group: list[Part], value: Value) -> Args:
    return _with(args, [(part, value) for part in group])


def _with(args: Args, values: list[tuple[Part, Value]]) -> Args:
    return tuple(_apply(args, {part.route: partial(_constant, new) for part, new in values}))


def _constant(value: Value, _: Value) -> Value:
    return value


def _apply(value: Value, changes: dict[Route, Callable[[Value], Value]]) -> Value:
    """Make many changes in one copy, the inner ones first."""
    below: dict[int, dict[Route, Callable[[Value], Value]]] = {}
    for route, change in changes.items():
        if route:
            below.setdefault(route[0], {})[route[1:]] = change
    if below:
        items = list(parts(value))
        for index, inner in below.items():
            items[index] = _apply(items[index], inner)
        value = rebuilt(value, items)
    return changes[()](value) if () in changes else value


def _swapped(index: int, value: Value) -> Value:
    return rebuilt(value, [*value[:index], value[index + 1], value[index], *value[index + 2 :]])


def _target(part: Part) -> Value:
    return part.domain.simplest if isinstance(part.domain, Numbers) else type(part.value)(0)


def _rank(part: Part) -> tuple[Value, ...]:
    value, domain = part.value, part.domain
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


def _simpler(part: Part, anatomy: Anatomy, limit: int = 400) -> list[Value]:
    """Return values that are simpler than a scalar, the simplest first."""
    value, domain = part.value, part.domain
    options: Sequence[Value] = ()
    if isinstance(domain, Choices):
        options = domain.values or anatomy.letters
    elif isinstance(value, bool):
        options = [False]
    elif isinstance(value, int | float):
        options = [_target(part)] if limit == 1 else _towards(_target(part), value)
    rank = _rank(part)
    return [it for it in options[:limit] if _rank(Part((), it, domain)) < rank]


def _towards(target: Value, value: Value) -> list[Value]:
    """Steps that halve, so that trying them in turn is a binary search."""
    if isinstance(value, float) and not math.isfinite(value):
        return [target]
    sign = 1 if value > target else -1
    bits = int(abs(value - target)).bit_length()
    rounded = [round(value, places) for places in range(16)] if type(value) is float else []
    steps = [value - sign * (1 << bit) for bit in range(bits - 1, max(-1, bits - 300), -1)]
    nearby = [target + sign * step for step in (1, 2) if step < abs(value - target)]
    return [target, *nearby, -value, *rounded, *steps]
