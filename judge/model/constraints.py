"""What a spec allows as input, and whether given arguments obey it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from math import isnan

from judge.model.conformance import subscripts
from judge.model.text import render
from judge.model.types import STRING, Value


@dataclass(frozen=True, slots=True)
class Constraint:
    """Rules for one parameter, or for the items of an array.

    `range`, `chars` and `one_of` speak of scalars: on an array they hold for every scalar in it.
    `length`, `distinct`, `sorted` and `same_length` speak of this very array or string.
    """

    range: tuple[float, float] | None = None
    length: tuple[int, int] | None = None
    chars: str | None = None
    one_of: tuple[Value, ...] | None = None
    items: "Constraint | None" = None
    rectangular: bool = False
    distinct: bool = False
    sorted: bool = False
    same_length: str | None = None


@dataclass(frozen=True, slots=True)
class Violation:
    """A broken constraint. `path` holds the indices that lead to the offending part of `param`."""

    param: str
    path: tuple[int, ...]
    reason: str

    def __str__(self) -> str:
        return f"{self.param}{subscripts(self.path)} {self.reason}"


_Breach = tuple[tuple[int, ...], str]


def find_violation(
    args: Mapping[str, Value], constraints: Mapping[str, Constraint]
) -> Violation | None:
    """Return the first constraint that well-typed `args` break."""
    for param, constraint in constraints.items():
        if breach := _find_breach(args[param], constraint, args):
            return Violation(param, *breach)
    return None


def _find_breach(value: Value, rule: Constraint, args: Mapping[str, Value]) -> _Breach | None:
    if rule.length and not rule.length[0] <= len(value) <= rule.length[1]:
        return (), f"has length {len(value)}, outside {_interval(rule.length)}"
    if rule.same_length and len(value) != (other := len(args[rule.same_length])):
        return (), f"has length {len(value)}, but {rule.same_length} has length {other}"
    if breach := _order_breach(value, rule) or _scalar_breach(value, rule):
        return breach
    if rule.items and not _all_obey(value, rule.items):
        for index, item in enumerate(value):
            if breach := _find_breach(item, rule.items, args):
                return (index, *breach[0]), breach[1]
    return None


def _order_breach(value: Value, rule: Constraint) -> _Breach | None:
    """Check the rules that relate a sequence's items to each other."""
    if rule.rectangular:
        for index, row in enumerate(value):
            if len(row) != len(value[0]):
                reason = f"has length {len(row)}, but the first row has length {len(value[0])}"
                return (index,), f"{reason}, and the rows must be rectangular"
    if rule.distinct:
        seen: dict[Value, int] = {}
        for index, item in enumerate(value):
            if (first := seen.setdefault(_hashable(item), index)) != index:
                return (index,), f"repeats item {first}, and the items must be distinct"
    if rule.sorted:
        for index, (before, item) in enumerate(pairwise(value), 1):
            if item < before:
                return (index,), "is less than the item before it, and the items must be sorted"
    return None


def _scalar_breach(value: Value, rule: Constraint) -> _Breach | None:
    if rule.range is None and rule.chars is None and rule.one_of is None:
        return None
    if isinstance(value, list):
        if _scalars_obey(value, rule):
            return None
        for index, item in enumerate(value):
            if breach := _scalar_breach(item, rule):
                return (index, *breach[0]), breach[1]
        return None
    if rule.range and not rule.range[0] <= value <= rule.range[1]:
        return (), f"is {_show(value)}, outside the range {_interval(rule.range)}"
    if rule.chars is not None and (stray := value.lstrip(rule.chars)):
        return (), f"holds {_show(stray[0])}, which is not among the chars {_show(rule.chars)}"
    if rule.one_of is not None and value not in rule.one_of:
        return (), f"is {_show(value)}, not one of {_show(list(rule.one_of))}"
    return None


def _all_obey(items: list[Value], rule: Constraint) -> bool:
    """Tell without a Python loop that no item breaks a rule. False leaves that open."""
    if rule.same_length or rule.rectangular or rule.distinct or rule.sorted or not items:
        return False
    if rule.length:
        lengths = set(map(len, items))
        if not rule.length[0] <= min(lengths) <= max(lengths) <= rule.length[1]:
            return False
    if rule.items and not _all_obey(list(chain.from_iterable(items)), rule.items):
        return False
    return _scalars_obey(items, rule)


def _scalars_obey(items: list[Value], rule: Constraint) -> bool:
    """Like `_all_obey`, for the rules that speak of scalars."""
    while (kinds := set(map(type, items))) == {list}:
        items = list(chain.from_iterable(items))
    if kinds == {str} and rule.chars is not None and "".join(items).lstrip(rule.chars):
        return False
    if kinds not in ({int}, {float}, {str}) or (kinds == {float} and any(map(isnan, items))):
        return False
    if rule.range and not rule.range[0] <= min(items) <= max(items) <= rule.range[1]:
        return False
    return rule.one_of is None or set(rule.one_of).issuperset(items)


def _hashable(value: Value) -> Value:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _interval(bounds: tuple[float, float]) -> str:
    return f"{_show(bounds[0])} to {_show(bounds[1])}"


def _show(value: Value) -> str:
    return render(value, STRING, 80)
