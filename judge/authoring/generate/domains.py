"""The values that a parameter may take: its type and all of its constraints in one.

A domain guides generating and shrinking. Whether an input is valid is still for the constraints
themselves to say.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import TypeAlias

from judge.model.constraints import Constraint, find_violation
from judge.model.kinds import Interface
from judge.model.problem import ProblemSpec
from judge.model.types import ANY, BIGINT, BOOL, BOUNDS, CHAR, DOUBLE, SCALARS, STRING, Type, Value

ASSUMED_LENGTH = 50
_ASSUMED_INNER_LENGTH = 10
_ASSUMED_RANGES: Mapping[Type, tuple[Value, Value]] = {
    **BOUNDS,
    BIGINT: (-(10**30), 10**30),
    DOUBLE: (-1e9, 1e9),
}
_PLENTY = 2**31


class _UnsatisfiableError(ValueError):
    """The constraints on what it names contradict each other."""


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
    """An array, or a string as a series of characters."""

    item: "Domain"
    low: int
    high: int
    stated: bool = True
    is_text: bool = False
    rectangular: bool = False
    distinct: bool = False
    sorted: bool = False
    link: str | None = None
    """Shared by all that `same_length` ties together."""


@dataclass(frozen=True, slots=True)
class Anything:
    """The type `any`."""

    stated: bool = False


Domain: TypeAlias = Numbers | Choices | Series | Anything


def has_domains(problem: ProblemSpec) -> bool:
    """Only scalars and arrays have them, and only as the parameters of one function."""
    is_plain = all(param.type.innermost in SCALARS for param in problem.kind.params)
    return is_plain and not isinstance(problem.kind, Interface)


def domains_of(
    problem: ProblemSpec,
    alphabets: Mapping[str, str] | None = None,
    assumed_length: int = ASSUMED_LENGTH,
) -> dict[str, Domain]:
    """Return each parameter's domain, or raise InputError if one has none.

    `alphabets` serve for text that has no `chars`.
    """
    if not has_domains(problem):
        return {}
    links = _links(problem.constraints)
    tied: dict[str, list[tuple[int, int]]] = {}
    for name, rule in problem.constraints.items():
        for depth, level in enumerate(_levels(rule)):
            if level.length and (link := links.get(level.same_length or ("" if depth else name))):
                tied.setdefault(link, []).append(level.length)
    found = {}
    try:
        for param in problem.kind.params:
            alphabet = (alphabets or {}).get(param.name) or ascii_lowercase
            builder = _DomainBuilder(links, tied, alphabet, assumed_length)
            rule = problem.constraints.get(param.name, Constraint())
            found[param.name] = builder.domain(param.name, param.type, [rule])
        for link in set(links.values()):
            if not tied_lengths(found, link):
                raise _UnsatisfiableError(f"the length of {link}")
    except _UnsatisfiableError as error:
        message = f"the constraints on {error} allow no value"
        raise problem.error(message, "correct them, so that some input is valid") from None
    return found


def nested(domain: Domain) -> Iterator[Domain]:
    """Give a domain, that of its items, and so on down to the scalars."""
    yield domain
    if isinstance(domain, Series):
        yield from nested(domain.item)


def link_of(domain: Domain) -> str | None:
    return domain.link if isinstance(domain, Series | Choices) else None


def lengths(domain: Domain) -> Sequence[int]:
    """Return the lengths that an array or a string may have, in order."""
    if isinstance(domain, Choices):
        return sorted(set(map(len, domain.values)))
    assert isinstance(domain, Series)
    return range(domain.low, domain.high + 1)


def tied_lengths(domains: Mapping[str, Domain], link: str) -> Sequence[int]:
    """Return the lengths that suit everything that bears a link."""
    each = [lengths(it) for top in domains.values() for it in nested(top) if link_of(it) == link]
    if listed := [it for it in each if not isinstance(it, range)]:
        return [length for length in listed[0] if all(length in it for it in each)]
    return range(max(it[0] for it in each), min(it[-1] for it in each) + 1)


def variety(domain: Domain, length: int | None = None) -> int:
    """Count a domain's values, or those of one length. It may overcount, and stops at plenty."""
    if isinstance(domain, Choices):
        return sum(length is None or len(value) == length for value in domain.values)
    if isinstance(domain, Numbers) and (type(domain.low) is int or domain.low == domain.high):
        return int(min(domain.high - domain.low + 1, _PLENTY))
    if not isinstance(domain, Series):
        return _PLENTY
    items = variety(domain.item)
    if length is None:
        span = domain.high - domain.low + 1
        longest = lengths(domain)[-64:]
        return min(_PLENTY, max(span, sum(variety(domain, each) for each in longest)))
    if length > 64:
        return _PLENTY if items > 1 else 1
    if domain.sorted:
        return min(_PLENTY, math.comb(items if domain.distinct else items + length - 1, length))
    return min(_PLENTY, math.perm(items, length) if domain.distinct else int(items**length))


def cells(domain: Domain, end: int) -> int:
    """Count the scalars of the shortest value (`end` 0) or the longest (-1). Empty counts as 1."""
    if isinstance(domain, Series):
        return max(1, lengths(domain)[end] * cells(domain.item, end))
    return 1


@dataclass(frozen=True, slots=True)
class _DomainBuilder:
    links: Mapping[str, str]
    tied: Mapping[str, list[tuple[int, int]]]
    alphabet: str
    assumed_length: int

    def domain(self, name: str, type_: Type, rules: list[Constraint]) -> Domain:
        """`rules` are those of the enclosing arrays, outermost first, and then this value's own."""
        if type_.is_array:
            inner = [*rules, rules[-1].items or Constraint()]
            return self._series(name, self.domain(f"{name}[]", type_.item, inner), rules)
        if type_ == ANY:
            return Anything()
        if listed := next((rule.one_of for rule in rules if rule.one_of), None):
            return self._listed(name, listed, rules)
        if type_ == BOOL:
            return Choices((False, True))
        if type_ == CHAR:
            return self._chars(name, rules)
        if type_ == STRING:
            return replace(self._series(name, self._chars(name, rules), rules), is_text=True)
        return _numbers(name, type_, [rule.range for rule in rules if rule.range])

    def _link(self, name: str, rule: Constraint) -> str | None:
        return self.links.get(rule.same_length or name)

    def _series(self, name: str, item: Domain, rules: list[Constraint]) -> Series:
        rule = rules[-1]
        link = self._link(name, rule)
        stated = self.tied.get(link, []) if link else list(filter(None, [rule.length]))
        assumed = self.assumed_length if link or len(rules) == 1 else _ASSUMED_INNER_LENGTH
        low, high = _overlap(stated) if stated else (0, assumed)
        if rule.distinct:
            is_table = rule.rectangular and isinstance(item, Series | Choices)
            widths = lengths(item)[-64:] if is_table else [None]
            high = min(high, max(variety(item, width) for width in widths))
        if low > high:
            raise _UnsatisfiableError(name)
        return Series(
            item, low, high, bool(stated), False, rule.rectangular, rule.distinct, rule.sorted, link
        )

    def _listed(self, name: str, listed: tuple[Value, ...], rules: list[Constraint]) -> Choices:
        tests = [Constraint(range=it.range, chars=it.chars, one_of=it.one_of) for it in rules]
        tests.append(replace(rules[-1], same_length=None))
        values = tuple(
            value
            for value in dict.fromkeys(listed)
            if not any(find_violation({name: value}, {name: test}) for test in tests)
        )
        if not values:
            raise _UnsatisfiableError(name)
        return Choices(values, link=self._link(name, rules[-1]))

    def _chars(self, name: str, rules: list[Constraint]) -> Choices:
        stated = [rule.chars for rule in rules if rule.chars]
        if not stated:
            # Distinct letters may have to outnumber the alphabet.
            needed = max((it.length[0] for it in rules if it.distinct and it.length), default=0)
            more = (chr(0x4E00 + n) for n in range(min(needed, 20_000) - len(self.alphabet)))
            return Choices((*self.alphabet, *more), stated=False)
        shared = [char for char in dict.fromkeys(stated[0]) if all(char in it for it in stated)]
        if not shared:
            raise _UnsatisfiableError(name)
        return Choices(tuple(shared))


def _numbers(name: str, scalar: Type, ranges: list[tuple[Value, Value]]) -> Numbers:
    if not ranges:
        return Numbers(*_ASSUMED_RANGES[scalar], stated=False)
    low, high = _overlap(ranges)
    if low > high:
        raise _UnsatisfiableError(name)
    if low == high or math.inf not in (-low, high):
        return Numbers(low, high)
    reach = _ASSUMED_RANGES[scalar][1]
    low = min(high, 0.0) - reach if low == -math.inf else low
    high = max(low, 0.0) + reach if high == math.inf else high
    return Numbers(low, high, stated=False)


def _overlap(intervals: Sequence[tuple[Value, Value]]) -> tuple[Value, Value]:
    return max(low for low, _ in intervals), min(high for _, high in intervals)


def _levels(rule: Constraint | None) -> Iterator[Constraint]:
    while rule:
        yield rule
        rule = rule.items


def _links(constraints: Mapping[str, Constraint]) -> dict[str, str]:
    """Map each parameter whose length is tied to one that stands for all that it is tied to."""
    links: dict[str, str] = {}
    for name, rule in constraints.items():
        for depth, level in enumerate(_levels(rule)):
            if other := level.same_length:
                link = links.setdefault(other, other)
                if not depth:
                    merged = links.setdefault(name, name)
                    links = {key: link if old == merged else old for key, old in links.items()}
    return links
