"""The values that a parameter may take: its type and all of its constraints in one.

A domain guides generating and shrinking. Whether an input is valid is still for the constraints
themselves to say.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from judge.model.types import Value

_MOST_COUNTED = 2**31


@dataclass(frozen=True, slots=True)
class Numbers:
    """Integers, or doubles if the ends are."""

    low: Value
    high: Value
    stated: bool = True
    """False if an end is assumed, because the spec gives none."""

    @property
    def simplest(self) -> Value:
        return self.clamp(type(self.low)(0))

    def clamp(self, number: Value) -> Value:
        return min(max(number, self.low), self.high)


@dataclass(frozen=True, slots=True)
class Choices:
    """A few scalars, the simplest first."""

    values: tuple[Value, ...]
    stated: bool = True
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Series:
    """An array, a linked list, a set, a string of characters, or a map of two-part `Tuples`."""

    item: "Domain"
    low: int
    high: int
    stated: bool = True
    form: type = list
    """The Python type of its values."""
    rectangular: bool = False
    distinct: bool = False
    """For a map, this speaks of the keys."""
    sorted: bool = False
    link: str | None = None
    """Shared by all that `same_length` ties together."""


@dataclass(frozen=True, slots=True)
class Trees(Series):
    """Its length is the number of nodes, and it is `sorted` if it is a search tree."""

    depth: tuple[int, int] = (0, _MOST_COUNTED)


@dataclass(frozen=True, slots=True)
class Tuples:
    """Each part has its own domain."""

    parts: tuple["Domain", ...]
    stated: bool = True


@dataclass(frozen=True, slots=True)
class Nullable:
    present: "Domain"
    stated: bool = True


@dataclass(frozen=True, slots=True)
class AnyCall:
    """A call of one of an interface's functions, each with its parameters' domains."""

    functions: Mapping[str, Mapping[str, "Domain"]]
    stated: bool = True


@dataclass(frozen=True, slots=True)
class Anything:
    """The type `any`."""

    stated: bool = False


Domain: TypeAlias = Numbers | Choices | Series | Tuples | Nullable | AnyCall | Anything


def inner(domain: Domain) -> Sequence[Domain]:
    """Return the domains of what a value holds."""
    match domain:
        case Series():
            return (domain.item,)
        case Tuples():
            return domain.parts
        case Nullable():
            return (domain.present,)
        case AnyCall():
            return [it for params in domain.functions.values() for it in params.values()]
    return ()


def nested(domain: Domain, depth: int = 0) -> Iterator[tuple[Domain, int]]:
    """Give a domain and all inside it, each with the number of series that it is in."""
    yield domain, depth
    for each in inner(domain):
        yield from nested(each, depth + isinstance(domain, Series))


def by_parameter(domains: Mapping[str, Domain]) -> dict[str, Domain]:
    """Return the domains, and those of the parameters of a series of calls, as in `put.key`."""
    calls = filter(None, map(call_in, domains.values()))
    each = (pair for call in calls for pair in call.functions.items())
    own = {f"{function}.{name}": it for function, params in each for name, it in params.items()}
    return {**domains, **own}


def is_stated(domain: Domain) -> bool:
    """Whether no limit in it is assumed. Of a series of calls, only the length counts."""
    return domain.stated and (bool(call_in(domain)) or all(map(is_stated, inner(domain))))


def unbounded_in(domains: Mapping[str, Domain]) -> list[str]:
    """Name the parameters for which some limit is assumed."""
    return [name for name, domain in by_parameter(domains).items() if not is_stated(domain)]


def holds(domain: Domain, sort: type) -> bool:
    return any(isinstance(each, sort) for each, _ in nested(domain))


def dimensions(domain: Domain) -> int:
    """Return how deep its series nest: 0 for a number, 1 for a string, 2 for a board."""
    return max(depth for _, depth in nested(domain))


def present(domain: Domain) -> Domain:
    return domain.present if isinstance(domain, Nullable) else domain


def call_in(domain: Domain) -> AnyCall | None:
    """Return the domain of one call, if this is that of a series of calls."""
    return domain.item if isinstance(domain, Series) and isinstance(domain.item, AnyCall) else None


def link_of(domain: Domain) -> str | None:
    return domain.link if isinstance(domain, Series | Choices) else None


def lengths(domain: Domain) -> Sequence[int]:
    """Return the lengths that a series or a listed string may have, in order."""
    if isinstance(domain, Choices):
        return sorted(set(map(len, domain.values)))
    assert isinstance(domain, Series)
    return range(domain.low, domain.high + 1)


def length_of(value: Value, domain: Series) -> int:
    return len(value) - (value.count(None) if isinstance(domain, Trees) else 0)


def tied_lengths(domains: Mapping[str, Domain], link: str) -> Sequence[int]:
    """Return the lengths that suit everything that bears a link."""
    found = (it for top in domains.values() for it, _ in nested(top))
    each = [lengths(it) for it in found if link_of(it) == link]
    if listed := [it for it in each if not isinstance(it, range)]:
        return [length for length in listed[0] if all(length in it for it in each)]
    return range(max(it[0] for it in each), min(it[-1] for it in each) + 1)


def variety(domain: Domain, length: int | None = None) -> int:
    """Count a domain's values, or those of one length, up to `_MOST_COUNTED`. It may overcount."""
    if isinstance(domain, Choices):
        return sum(length is None or len(value) == length for value in domain.values)
    if isinstance(domain, Numbers) and (type(domain.low) is int or domain.low == domain.high):
        return int(min(domain.high - domain.low + 1, _MOST_COUNTED))
    if isinstance(domain, Tuples):
        return min(_MOST_COUNTED, math.prod(map(variety, domain.parts)))
    # Nulls may repeat among distinct items, and trees differ in shape too.
    if not isinstance(domain, Series) or isinstance(domain, Trees):
        return _MOST_COUNTED
    items = variety(domain.item)
    if length is None:
        span = domain.high - domain.low + 1
        longest = lengths(domain)[-64:]
        return min(_MOST_COUNTED, max(span, sum(variety(domain, each) for each in longest)))
    if length > 64:
        return _MOST_COUNTED if items > 1 else 1
    if domain.sorted or domain.form is set:
        return min(
            _MOST_COUNTED, math.comb(items if domain.distinct else items + length - 1, length)
        )
    return min(_MOST_COUNTED, math.perm(items, length) if domain.distinct else int(items**length))


def cells(domain: Domain, end: int) -> int:
    """Count the scalars of the shortest value (`end` 0) or the longest (-1). Empty counts as 1."""
    if isinstance(domain, Series):
        return max(1, lengths(domain)[end] * cells(domain.item, end))
    if isinstance(domain, AnyCall):
        each = (Tuples(tuple(params.values())) for params in domain.functions.values())
        return sorted(cells(it, end) for it in each)[end]
    return max(1, sum(cells(it, end) for it in inner(domain)))
