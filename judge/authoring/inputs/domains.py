"""Domains: the values that a parameter may take, from its type and constraints together.

A domain only guides generating and shrinking. The constraints decide whether an input is valid.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from judge.model.types import Value

_MOST_COUNTED = 2**31


@dataclass(frozen=True, slots=True)
class Numbers:
    """A range of integers, or of doubles if `low` and `high` are floats."""

    low: Value
    high: Value
    stated: bool = True
    """False if a bound is assumed, because the spec gives none."""

    @property
    def simplest(self) -> Value:
        return self.clamp(type(self.low)(0))

    def clamp(self, number: Value) -> Value:
        return min(max(number, self.low), self.high)


@dataclass(frozen=True, slots=True)
class Choices:
    """A domain of a few listed scalars, the simplest first."""

    values: tuple[Value, ...]
    stated: bool = True
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Series:
    """The domain of an array, linked list, set, string or map, with `low` to `high` items."""

    item: "Domain"
    low: int
    high: int
    stated: bool = True
    form: type = list
    """The Python type of the values. If it is `dict`, `item` is a `Tuples` of key and value."""
    rectangular: bool = False
    distinct: bool = False
    """Whether the items (for a map, the keys) must all differ."""
    sorted: bool = False
    link: str | None = None
    """A name shared by all the domains that `same_length` ties to one length."""


@dataclass(frozen=True, slots=True)
class Trees(Series):
    """The domain of a binary tree. `low` and `high` count nodes; `sorted` means a search tree."""

    depth: tuple[int, int] = (0, _MOST_COUNTED)

    @property
    def has_depth(self) -> bool:
        """Whether the spec bounds the depth."""
        return self.depth[1] < _MOST_COUNTED


@dataclass(frozen=True, slots=True)
class Tuples:
    """The domain of a tuple, with one domain for each position."""

    parts: tuple["Domain", ...]
    stated: bool = True


@dataclass(frozen=True, slots=True)
class Nullable:
    """The domain of a value that is either null or in the domain `present`."""

    present: "Domain"
    stated: bool = True


@dataclass(frozen=True, slots=True)
class AnyCall:
    """The domain of one call to any function of an interface: parameter domains by function."""

    functions: Mapping[str, Mapping[str, "Domain"]]
    stated: bool = True


@dataclass(frozen=True, slots=True)
class Anything:
    """The domain of the type `any`, about which nothing is known."""

    stated: bool = False


Domain: TypeAlias = Numbers | Choices | Series | Tuples | Nullable | AnyCall | Anything


def inner(domain: Domain) -> Sequence[Domain]:
    """Return the domains directly inside a domain, such as that of an array's items."""
    match domain:
        case Series():
            return (domain.item,)
        case Tuples():
            return domain.parts
        case Nullable():
            return (domain.present,)
        case AnyCall():
            return [arg for params in domain.functions.values() for arg in params.values()]
    return ()


def nested(domain: Domain, depth: int = 0) -> Iterator[tuple[Domain, int]]:
    """Yield a domain and every domain inside it, each with the number of enclosing series."""
    yield domain, depth
    for part in inner(domain):
        yield from nested(part, depth + isinstance(domain, Series))


def by_parameter(domains: Mapping[str, Domain]) -> dict[str, Domain]:
    """Return `domains` plus those of the called functions' parameters, named like `put.key`."""
    calls = filter(None, map(call_in, domains.values()))
    functions = (pair for call in calls for pair in call.functions.items())
    called = {f"{name}.{param}": params[param] for name, params in functions for param in params}
    return {**domains, **called}


def is_stated(domain: Domain) -> bool:
    """Whether the spec states all of a domain's bounds. For calls, only their number counts."""
    return domain.stated and (bool(call_in(domain)) or all(map(is_stated, inner(domain))))


def unbounded_in(domains: Mapping[str, Domain]) -> list[str]:
    """Return the parameters for which a bound had to be assumed."""
    return [name for name, domain in by_parameter(domains).items() if not is_stated(domain)]


def holds(domain: Domain, sort: type) -> bool:
    return any(isinstance(level, sort) for level, _ in nested(domain))


def dimensions(domain: Domain) -> int:
    """Return how deeply series nest in a domain: 0 for a number, 1 for a string, 2 for a board."""
    return max(depth for _, depth in nested(domain))


def present(domain: Domain) -> Domain:
    return domain.present if isinstance(domain, Nullable) else domain


def call_in(domain: Domain) -> AnyCall | None:
    """Return the domain of a single call if `domain` is a series of calls, and otherwise None."""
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
    """Return the lengths allowed by every domain in the `same_length` group named `link`."""
    levels = (level for top in domains.values() for level, _ in nested(top))
    allowed = [lengths(level) for level in levels if link_of(level) == link]
    if listed := [options for options in allowed if not isinstance(options, range)]:
        return [length for length in listed[0] if all(length in options for options in allowed)]
    return range(max(span[0] for span in allowed), min(span[-1] for span in allowed) + 1)


def variety(domain: Domain, length: int | None = None) -> int:
    """Estimate from above how many values (of `length`, if given) a domain has, up to a cap."""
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
        return min(_MOST_COUNTED, max(span, sum(variety(domain, size) for size in longest)))
    if length > 64:
        return _MOST_COUNTED if items > 1 else 1
    if domain.sorted or domain.form is set:
        choices = items if domain.distinct else items + length - 1
        return min(_MOST_COUNTED, math.comb(choices, length))
    return min(_MOST_COUNTED, math.perm(items, length) if domain.distinct else int(items**length))


def cells(domain: Domain, end: int) -> int:
    """Count the scalars in a domain's smallest (`end=0`) or largest (-1) value; at least 1."""
    if isinstance(domain, Series):
        return max(1, lengths(domain)[end] * cells(domain.item, end))
    if isinstance(domain, AnyCall):
        calls = (Tuples(tuple(params.values())) for params in domain.functions.values())
        return sorted(cells(call, end) for call in calls)[end]
    return max(1, sum(cells(part, end) for part in inner(domain)))
