"""Claims parsed from a statement's constraints, and the spec constraints deduced from them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from judge.importers.constraints.bounds import Interval, evaluate
from judge.model.constraints import Constraint
from judge.model.types import BOUNDS, DOUBLE, INT, Type, Value


class Trait(Enum):
    """The property of an operand that a claim restricts."""

    VALUE = auto()
    LENGTH = auto()
    CHARS = auto()
    ONE_OF = auto()
    RECTANGULAR = auto()
    DISTINCT = auto()
    SORTED = auto()


@dataclass(frozen=True, slots=True)
class Operand:
    """A parameter, or its elements `depth` levels down. Other names are free variables."""

    name: str
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Span:
    """A lower and an upper bound, as the text of expressions. "" means unbounded."""

    low: str = ""
    high: str = ""
    low_is_open: bool = False
    high_is_open: bool = False
    has_gaps: bool = False
    """Whether some numbers between the bounds are also ruled out."""

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def is_constant(self) -> bool:
        """Whether neither bound depends on a variable."""
        ends = (evaluate(bound, {}) for bound in (self.low, self.high) if bound)
        return all(end and end.low == end.high for end in ends)


Detail = Span | str | tuple[Value, ...] | None


@dataclass(frozen=True, slots=True)
class Claim:
    """One fact about an operand. `detail` is its bounds, characters or allowed values."""

    part: Operand
    trait: Trait
    detail: Detail = None


def length_variable(name: str) -> str:
    """Return the variable that stands for parameter `name`'s length in a bound's expression."""
    return f"length_of_{name}"


class ContradictionError(ValueError):
    """No value could satisfy all of the claims."""


class Deduction:
    """Computes `constraints`: the tightest spec constraints that the given claims imply.

    A bound such as `n-1` is replaced by its extreme value, which accepts every valid input but some
    invalid ones too. `is_exact` tells whether a claim was weakened in that way.
    """

    def __init__(self, types: Mapping[str, Type], claims: Sequence[Claim]) -> None:
        self._types, self._claims = types, claims
        self._spans = [(claim, claim.detail) for claim in claims if isinstance(claim.detail, Span)]
        self._equals = _classes(
            (_quantity(claim), span.low.replace(" ", ""))
            for claim, span in self._spans
            if _is_equation(span)
        )
        self._known = {length_variable(name): Interval(0) for name in types}
        # Each pass carries what is known one step along a chain such as k <= n <= m <= 50.
        for _ in range(4):
            for claim, span in self._spans:
                self._narrow(claim, span)
        rules = {name: self._constraint(Operand(name), type_) for name, type_ in types.items()}
        self.constraints = {name: rule for name, rule in rules.items() if rule != Constraint()}

    def is_exact(self, claim: Claim) -> bool:
        """Whether the deduced constraints enforce all of a claim, and not a weaker form of it."""
        span = claim.detail
        if not isinstance(span, Span):
            return True
        if span.has_gaps:
            return False
        peers = self._equals.get(_quantity(claim), {_quantity(claim)})
        holders = {other.part.name for other, _ in self._spans if _quantity(other) in peers}
        if span.is_constant:
            return self._bounds(claim) is not None and not holders.isdisjoint(self._types)
        # Lengths can be tied to each other, but not to a parameter's value or to a formula.
        formulas = [key for key in peers if not re.fullmatch(r"[\w\[\]]+", key)]
        rows = [key for key in peers if key.endswith("[]")]
        lengths = [key for key in peers if key.startswith(length_variable(""))]
        return (
            _is_equation(span)
            and not formulas
            and peers.isdisjoint(self._types)
            and (not rows or rows == lengths == rows[:1])
            and bool(lengths)
        )

    def _narrow(self, claim: Claim, span: Span) -> None:
        low = (evaluate(span.low, self._known) or Interval()).low
        high = (evaluate(span.high, self._known) or Interval()).high
        type_ = self._types.get(claim.part.name)
        if claim.trait is Trait.VALUE and type_ and type_.innermost == DOUBLE:
            low = math.nextafter(low, math.inf) if span.low_is_open else low
            high = math.nextafter(high, -math.inf) if span.high_is_open else high
        elif type_:
            if math.isfinite(low):
                low = math.floor(low) + 1 if span.low_is_open else math.ceil(low)
            if math.isfinite(high):
                high = math.ceil(high) - 1 if span.high_is_open else math.floor(high)
        known = Interval(low, high)
        peers = self._equals.get(_quantity(claim), {_quantity(claim)})
        for quantity in peers:
            known &= self._known.get(quantity, Interval())
        if known.low > known.high:
            raise ContradictionError
        self._known.update(dict.fromkeys(peers, known))

    def _bounds(self, claim: Claim) -> Interval | None:
        known = self._known.get(_quantity(claim), Interval())
        if claim.trait is Trait.LENGTH:
            known &= Interval(0)
        if not math.isfinite(known.high - known.low):
            return None
        if claim.trait is Trait.LENGTH:
            # A product such as `m * n` can come to more than a spec allows as a length.
            most = BOUNDS[INT][1]
            return Interval(min(known.low, most), min(known.high, most))
        type_ = self._types.get(claim.part.name)
        if claim.trait is Trait.VALUE and type_ and type_.innermost in BOUNDS:
            known &= Interval(*BOUNDS[type_.innermost])
        return known

    def _constraint(self, part: Operand, type_: Type) -> Constraint:
        rule = Constraint()
        for claim in self._claims:
            if claim.part == part:
                rule = self._apply(claim, rule)
        # A length may be known only through another claim, which says that two are the same.
        peers = self._equals.get(length_variable(part.name), set())
        twins = [name for name in self._types if length_variable(name) in peers]
        if twins and not part.depth:
            rule = self._apply(Claim(part, Trait.LENGTH, Span()), rule)
            rule = replace(rule, same_length=None if twins[0] == part.name else twins[0])
        if not type_.is_array:
            return rule
        inner = Operand(part.name, part.depth + 1)
        if _quantity(Claim(inner, Trait.LENGTH)) in self._equals:
            rule = replace(rule, rectangular=True)
        items = self._constraint(inner, type_.item)
        if rule.chars:
            items = self._apply(Claim(part, Trait.CHARS, rule.chars), items)
            rule = replace(rule, chars=None)
        return replace(rule, items=None if items == Constraint() else items)

    def _apply(self, claim: Claim, rule: Constraint) -> Constraint:
        match claim.trait, claim.detail:
            case Trait.VALUE, _ if bounds := self._bounds(claim):
                kind = float if self._types[claim.part.name].innermost == DOUBLE else int
                return replace(rule, range=(kind(bounds.low), kind(bounds.high)))
            case Trait.LENGTH, _ if bounds := self._bounds(claim):
                return replace(rule, length=(int(bounds.low), int(bounds.high)))
            case Trait.CHARS, str(chars):
                return replace(rule, chars="".join(_common(chars, rule.chars)))
            case Trait.ONE_OF, tuple(options):
                return replace(rule, one_of=_common(options, rule.one_of))
            case Trait.RECTANGULAR, _:
                return replace(rule, rectangular=True)
            case Trait.DISTINCT, _:
                return replace(rule, distinct=True)
            case Trait.SORTED, _:
                return replace(rule, sorted=True)
        return rule


def _common(allowed: Sequence[Value], earlier: Sequence[Value] | None) -> tuple[Value, ...]:
    if not (both := tuple(value for value in allowed if earlier is None or value in earlier)):
        raise ContradictionError
    return both


def _quantity(claim: Claim) -> str:
    """Return a key for the number that a claim bounds, such as `a[]` or `length_of_a`."""
    name = length_variable(claim.part.name) if claim.trait is Trait.LENGTH else claim.part.name
    return name + "[]" * claim.part.depth


def _is_equation(span: Span) -> bool:
    return span.is_point and not span.is_constant


def _classes(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """Map each name in the pairs to its equivalence class, taking each pair as equal."""
    classes: dict[str, set[str]] = {}
    for left, right in pairs:
        joined = classes.get(left, {left}) | classes.get(right, {right})
        classes.update(dict.fromkeys(joined, joined))
    return classes
