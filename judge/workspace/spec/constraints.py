"""Read a spec's `constraints`, and refuse rules that make no sense for their types."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from typing import Any

from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics, InputError
from judge.model.kinds import Param
from judge.model.types import (
    ANY,
    BOUNDS,
    CHAR,
    DOUBLE,
    INT,
    INTEGERS,
    STRING,
    Type,
    Value,
    array_of,
)
from judge.workspace.yaml.fields import read_fields, read_flag, read_list, read_text, suggest
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

_RULES = tuple(field.name for field in fields(Constraint))


def read_constraints(
    node: Node, params: Iterable[Param], diagnostics: Diagnostics
) -> dict[str, Constraint]:
    types = {param.name: param.type for param in params}
    constraints = {}
    for name, rules in read_fields(
        node, "constraints", types, diagnostics, noun="parameter"
    ).items():
        with diagnostics:
            constraints[name] = _read_constraint(rules, name, types[name], types, diagnostics)
    return constraints


def _read_constraint(
    node: Node, name: str, type_: Type, types: Mapping[str, Type], diagnostics: Diagnostics
) -> Constraint:
    rules: dict[str, Any] = {}
    for rule, child in read_fields(node, f"the constraint on {name}", _RULES, diagnostics).items():
        with diagnostics:
            _check_applies(rule, child, name, type_)
            if rule == "items":
                rules[rule] = _read_constraint(child, f"{name}[]", type_.item, types, diagnostics)
            else:
                rules[rule] = _read_rule(rule, child, type_.innermost, types)
    return Constraint(**rules)


def _check_applies(rule: str, node: Node, name: str, type_: Type) -> None:
    fitting = [other for other in _RULES if _applies(other, type_)]
    if rule not in fitting:
        raise InputError(
            f"'{rule}' does not apply to {name}, which is of type {type_}",
            node.key.line,
            f"these do: {', '.join(fitting)}" if fitting else "use a validate hook",
        )


def _applies(rule: str, type_: Type) -> bool:
    scalar = type_.innermost
    if rule == "range":
        return scalar in INTEGERS or scalar == DOUBLE
    if rule == "chars":
        return scalar in (CHAR, STRING)
    if rule == "items":
        return type_.is_array
    if rule == "rectangular":
        return type_.is_array and _has_length(type_.item)
    if rule in ("length", "same_length"):
        return _has_length(type_)
    return scalar != ANY and (rule == "one_of" or _has_length(type_))


def _has_length(type_: Type) -> bool:
    return type_.is_array or type_ == STRING


def _read_rule(rule: str, node: Node, scalar: Type, types: Mapping[str, Type]) -> Value:
    if rule == "range":
        return _read_interval(node, rule, scalar)
    if rule == "length":
        both = Node([node, node], node.line) if type(node.value) is str else node
        low, high = _read_interval(both, rule, INT)
        if low < 0:
            raise InputError("a length cannot be negative", node.line)
        return low, high
    if rule == "chars":
        if not (chars := read_text(node, rule)):
            raise InputError("chars is empty", node.line, 'list them in quotes, such as "#."')
        return chars
    if rule == "one_of":
        if not (choices := read_value(node, array_of(scalar), rule)):
            raise InputError("one_of is empty, so no value is allowed", node.line)
        return tuple(choices)
    if rule == "same_length":
        sized = [name for name, type_ in types.items() if _has_length(type_)]
        if (other := read_text(node, rule)) not in sized:
            help = suggest(other, sized, "arrays and strings")
            raise InputError("same_length must name an array or string parameter", node.line, help)
        return other
    return read_flag(node, rule)


def _read_interval(node: Node, rule: str, scalar: Type) -> tuple[Value, Value]:
    ends = read_list(node, rule)
    if len(ends) != 2:
        raise InputError(f"{rule} must have two ends", node.line, "write [lowest, highest]")
    low, high = (_read_bound(end, f"an end of {rule}", scalar) for end in ends)
    if not low <= high:
        raise InputError(f"{rule} allows nothing", node.line, "write [lowest, highest]")
    return low, high


def _read_bound(node: Node, what: str, scalar: Type) -> Value:
    """Read an end of an interval. Even for integers, people write these as `1e9` and `.inf`."""
    text = read_text(node, what)
    if scalar in BOUNDS and re.fullmatch(r"[-+]?\.?inf", text):
        return BOUNDS[scalar][text[0] != "-"]
    if scalar in INTEGERS and re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?[eE]\+?[0-9]{1,4}", text):
        whole = Decimal(text).to_integral_value()
        if whole == Decimal(text):
            node = Node(f"{whole:f}", node.line)
    return read_value(node, scalar, what)
