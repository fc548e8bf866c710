"""A spec's constraints on input, and the check that a case's arguments obey them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from math import isnan

from judge.model.conformance import Steps, subscripts
from judge.model.text import count, render
from judge.model.trees import depth_of, places
from judge.model.types import STRING, Value

_Breach = tuple[Steps, str]
"""A broken rule: the path to the offending part of a value, and the reason."""


@dataclass(frozen=True, slots=True)
class Constraint:
    """The rules for one parameter, or for a part of one. A null obeys every rule.

    `range`, `chars` and `one_of` apply to scalars: on an array, a set, a linked list or a tree, to
    every scalar inside. `nodes`, `depth` and `search_tree` apply only to trees; a linked list uses
    `length`. The other rules apply to the value as a whole.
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
    keys: "Constraint | None" = None
    values: "Constraint | None" = None
    parts: tuple["Constraint", ...] | None = None
    """The constraint on each part of a tuple, in order."""
    nodes: tuple[int, int] | None = None
    depth: tuple[int, int] | None = None
    search_tree: bool = False


@dataclass(frozen=True, slots=True)
class Violation:
    """A broken constraint. `path` leads to the offending part of `param`, or to its map or set."""

    param: str
    path: Steps
    reason: str

    def __str__(self) -> str:
        return f"{self.param}{subscripts(self.path)} {self.reason}"


def find_violation(
    args: Mapping[str, Value], constraints: Mapping[str, Constraint]
) -> Violation | None:
    """Return the first constraint that well-typed `args` break."""
    for param, constraint in constraints.items():
        if breach := _find_breach(args[param], constraint, args):
            return Violation(param, *breach)
    return None


def _find_breach(value: Value, rule: Constraint, args: Mapping[str, Value]) -> _Breach | None:
    if value is None:
        return None
    if rule.length and not rule.length[0] <= len(value) <= rule.length[1]:
        return (), f"has length {len(value)}, outside {_interval(rule.length)}"
    if (other := args.get(rule.same_length or "")) is not None and len(value) != len(other):
        return (), f"has length {len(value)}, but {rule.same_length} has length {len(other)}"
    return (
        _order_breach(value, rule)
        or _scalar_breach(value, rule)
        or _tree_breach(value, rule)
        or _inner_breach(value, rule, args)
    )


def _inner_breach(value: Value, rule: Constraint, args: Mapping[str, Value]) -> _Breach | None:
    """Check the rules on a container's contents: `items`, `keys`, `values` and `parts`."""
    if member_rule := (rule.items if type(value) is set else rule.keys):
        for member in sorted(value):
            if breach := _find_breach(member, member_rule, args):
                return (), f"has a {'key' if rule.keys else 'member'} that {breach[1]}"
    children: Iterable[tuple[Value, Value, Constraint]] = ()
    if rule.values:
        children = ((key, item, rule.values) for key, item in value.items())
    elif rule.parts:
        children = zip(range(len(value)), value, rule.parts, strict=True)
    elif rule.items and not member_rule and not _all_obey(value, rule.items):
        children = ((index, item, rule.items) for index, item in enumerate(value))
    for step, item, inner in children:
        if breach := _find_breach(item, inner, args):
            return (step, *breach[0]), breach[1]
    return None


def _tree_breach(tree: Value, rule: Constraint) -> _Breach | None:
    if rule.nodes and not rule.nodes[0] <= (nodes := len(tree) - tree.count(None)) <= rule.nodes[1]:
        return (), f"has {count(nodes, 'node')}, outside {_interval(rule.nodes)}"
    if rule.depth:
        depth = depth_of(tree)
        if not rule.depth[0] <= depth <= rule.depth[1]:
            return (), f"has depth {depth}, outside {_interval(rule.depth)}"
    for position, _, low, high in places(tree) if rule.search_tree else ():
        if not low < (value := tree[position]) < high:
            side, ancestor = ("right", low) if value <= low else ("left", high)
            return (position,), f"is {value}, to the {side} of {ancestor} in a search tree"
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
            if item is not None and (first := seen.setdefault(_hashable(item), index)) != index:
                return (index,), f"repeats item {first}, and the items must be distinct"
    if rule.sorted:
        present = (pair for pair in enumerate(value) if pair[1] is not None)
        for (_, before), (index, item) in pairwise(present):
            if item < before:
                return (index,), "is less than the item before it, and the items must be sorted"
    return None


def _scalar_breach(value: Value, rule: Constraint) -> _Breach | None:
    if value is None or (rule.range is None and rule.chars is None and rule.one_of is None):
        return None
    if isinstance(value, set):
        breach = _scalar_breach(sorted(value), rule)
        return breach and ((), f"has a member that {breach[1]}")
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
    """Fast check that no item breaks the rule. False means "check them one by one"."""
    simple = Constraint(rule.range, rule.length, rule.chars, rule.one_of, rule.items)
    if rule != simple or not items or None in items:
        return False
    if rule.length:
        lengths = set(map(len, items))
        if not rule.length[0] <= min(lengths) <= max(lengths) <= rule.length[1]:
            return False
    if rule.items and not _all_obey(list(chain.from_iterable(items)), rule.items):
        return False
    return _scalars_obey(items, rule)


def _scalars_obey(items: list[Value], rule: Constraint) -> bool:
    """Fast check of `range`, `chars` and `one_of`. False means "check the items one by one"."""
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
    if isinstance(value, dict):
        return frozenset(map(_hashable, value.items()))
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


def _interval(bounds: tuple[float, float]) -> str:
    return f"{_show(bounds[0])} to {_show(bounds[1])}"


def _show(value: Value) -> str:
    return render(value, STRING, 80)
