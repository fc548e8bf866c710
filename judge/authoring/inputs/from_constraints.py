"""Work out the domains of a function's parameters from their types and constraints."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from judge.authoring.inputs.domains import (
    Anything,
    Choices,
    Domain,
    Nullable,
    Numbers,
    Series,
    Trees,
    Tuples,
    lengths,
    tied_lengths,
    variety,
)
from judge.model.constraints import Constraint, find_violation
from judge.model.kinds import Param
from judge.model.types import ANY, BIGINT, BOOL, BOUNDS, CHAR, DOUBLE, STRING, Tag, Type, Value

ASSUMED_LENGTH = 50
ASSUMED_INNER_LENGTH = 10
_ASSUMED_RANGES: Mapping[Type, tuple[Value, Value]] = {
    **BOUNDS,
    BIGINT: (-(10**30), 10**30),
    DOUBLE: (-1e9, 1e9),
}
_FREE = Constraint()


class UnsatisfiableError(ValueError):
    """The constraints on a parameter allow no value. The message names the parameter."""


def param_domains(
    params: Sequence[Param],
    constraints: Mapping[str, Constraint],
    alphabets: Mapping[str, str],
    assumed_length: int,
    prefix: str = "",
) -> dict[str, Domain]:
    """Return each parameter's domain, or raise UnsatisfiableError if one has no valid value.

    `alphabets` gives the characters for text parameters that have no `chars` constraint. `prefix`
    goes before parameter names, to tell an interface's functions apart.
    """
    own_links = _links(constraints, {param.name for param in params})
    links = {prefix + name: prefix + link for name, link in own_links.items()}
    tied: dict[str, list[tuple[int, int]]] = {}
    for name, rule in constraints.items():
        for place, level in enumerate(_levels(rule)):
            other = level.same_length or ("" if place else name)
            if level.length and (link := links.get(prefix + other)):
                tied.setdefault(link, []).append(level.length)
    domains = {}
    for param in params:
        alphabet = alphabets.get(param.name) or ascii_lowercase
        builder = _DomainBuilder(prefix, links, tied, alphabet, assumed_length)
        rule = constraints.get(param.name, _FREE)
        domains[param.name] = builder.domain(prefix + param.name, param.type, [rule])
    for link in set(links.values()):
        if not tied_lengths(domains, link):
            raise UnsatisfiableError(f"the length of {link}")
    return domains


@dataclass(frozen=True, slots=True)
class _DomainBuilder:
    prefix: str
    links: Mapping[str, str]
    tied: Mapping[str, list[tuple[int, int]]]
    alphabet: str
    assumed_length: int
    is_in_series: bool = False

    def domain(self, name: str, type_: Type, rules: list[Constraint]) -> Domain:
        """Build a value's domain. `rules` are its enclosing arrays' constraints, then its own."""
        rule, inside = rules[-1], replace(self, is_in_series=True)
        match type_.tag:
            case Tag.NULLABLE:
                return Nullable(self.domain(name, type_.non_null, rules))
            case Tag.TUPLE:
                ruled = zip(type_.parts, rule.parts or [_FREE] * len(type_.parts), strict=True)
                parts = (
                    self.domain(f"{name}[{index}]", part, [part_rule])
                    for index, (part, part_rule) in enumerate(ruled)
                )
                return Tuples(tuple(parts))
            case Tag.MAP:
                keys = inside.domain(f"{name}'s keys", type_.item, [rule.keys or _FREE])
                values = inside.domain(f"{name}'s values", type_.parts[1], [rule.values or _FREE])
                series = self._series(name, keys, replace(rule, distinct=True), dict)
                return replace(series, item=Tuples((keys, values)))
            case Tag.ARRAY | Tag.LIST_NODE | Tag.SET | Tag.TREE_NODE:
                item = inside.domain(f"{name}[]", type_.item, [*rules, rule.items or _FREE])
                if type_.tag is Tag.TREE_NODE:
                    return self._trees(name, item, rule)
                if type_.tag is Tag.SET:
                    return self._series(name, item, replace(rule, distinct=True), set)
                return self._series(name, item, rule, list)
        return self._scalar(name, type_, rules)

    def _scalar(self, name: str, type_: Type, rules: list[Constraint]) -> Domain:
        if type_ == ANY:
            return Anything()
        if listed := next((rule.one_of for rule in rules if rule.one_of), None):
            return self._listed(name, listed, rules)
        if type_ == BOOL:
            return Choices((False, True))
        if type_ == CHAR:
            return self._chars(name, rules)
        if type_ == STRING:
            return self._series(name, self._chars(name, rules), rules[-1], str)
        return _numbers(name, type_, [rule.range for rule in rules if rule.range])

    def _link(self, name: str, rule: Constraint) -> str | None:
        return self.links.get(self.prefix + rule.same_length if rule.same_length else name)

    def _series(self, name: str, item: Domain, rule: Constraint, form: type) -> Series:
        link = self._link(name, rule)
        stated = self.tied.get(link, []) if link else list(filter(None, [rule.length]))
        assumed = ASSUMED_INNER_LENGTH if self.is_in_series and not link else self.assumed_length
        low, high = _overlap(stated) if stated else (0, assumed)
        if rule.distinct:
            is_table = rule.rectangular and isinstance(item, Series | Choices)
            widths = lengths(item)[-64:] if is_table else [None]
            high = min(high, max(variety(item, width) for width in widths))
        if low > high:
            raise UnsatisfiableError(name)
        return Series(
            item, low, high, bool(stated), form, rule.rectangular, rule.distinct, rule.sorted, link
        )

    def _trees(self, name: str, item: Domain, rule: Constraint) -> Trees:
        nodes, is_distinct = rule.nodes, rule.distinct or rule.search_tree
        if rule.depth:
            held = rule.depth[0], 2 ** min(rule.depth[1], 60) - 1
            nodes = _overlap([held, nodes or held])
        series = self._series(name, item, Constraint(length=nodes, distinct=is_distinct), list)
        trees = Trees(
            item, series.low, series.high, series.stated, list, False, is_distinct, rule.search_tree
        )
        return replace(trees, depth=rule.depth or trees.depth)

    def _listed(self, name: str, listed: tuple[Value, ...], rules: list[Constraint]) -> Choices:
        tests = [
            Constraint(range=rule.range, chars=rule.chars, one_of=rule.one_of) for rule in rules
        ]
        tests.append(replace(rules[-1], same_length=None))
        values = tuple(
            value
            for value in dict.fromkeys(listed)
            if not any(find_violation({name: value}, {name: test}) for test in tests)
        )
        if not values:
            raise UnsatisfiableError(name)
        return Choices(values, link=self._link(name, rules[-1]))

    def _chars(self, name: str, rules: list[Constraint]) -> Choices:
        stated = [rule.chars for rule in rules if rule.chars]
        if not stated:
            # Distinct letters may have to outnumber the alphabet.
            least_lengths = (rule.length[0] for rule in rules if rule.distinct and rule.length)
            needed = max(least_lengths, default=0)
            more = (chr(0x4E00 + n) for n in range(min(needed, 20_000) - len(self.alphabet)))
            return Choices((*self.alphabet, *more), stated=False)
        shared = [ch for ch in dict.fromkeys(stated[0]) if all(ch in chars for chars in stated)]
        if not shared:
            raise UnsatisfiableError(name)
        return Choices(tuple(shared))


def _numbers(name: str, scalar: Type, ranges: list[tuple[Value, Value]]) -> Numbers:
    if not ranges:
        return Numbers(*_ASSUMED_RANGES[scalar], stated=False)
    low, high = _overlap(ranges)
    if low > high:
        raise UnsatisfiableError(name)
    if low == high or math.inf not in (-low, high):
        return Numbers(low, high)
    reach = _ASSUMED_RANGES[scalar][1]
    low = min(high, 0.0) - reach if low == -math.inf else low
    high = max(low, 0.0) + reach if high == math.inf else high
    return Numbers(low, high, stated=False)


def _overlap(intervals: Sequence[tuple[Value, Value]]) -> tuple[Value, Value]:
    return max(low for low, _ in intervals), min(high for _, high in intervals)


def _levels(rule: Constraint) -> Iterator[Constraint]:
    """Yield a constraint and then, recursively, the constraints on its items, keys and parts."""
    yield rule
    for inner in filter(None, (rule.items, rule.keys, rule.values, *(rule.parts or ()))):
        yield from _levels(inner)


def _links(constraints: Mapping[str, Constraint], params: set[str]) -> dict[str, str]:
    """Map each parameter in a `same_length` group to the one name that represents the group."""
    links: dict[str, str] = {}
    for name, rule in constraints.items():
        for place, level in enumerate(_levels(rule)):
            # In an interface, `same_length` may name a parameter that only other functions have.
            if (other := level.same_length or "") in params:
                link = links.setdefault(other, other)
                if not place:
                    merged = links.setdefault(name, name)
                    links = {key: link if old == merged else old for key, old in links.items()}
    return links
