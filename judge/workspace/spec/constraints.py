"""Read a spec's `constraints`, and refuse rules that make no sense for their types."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any

from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics, InputError
from judge.model.kinds import Param
from judge.model.text import format_integer
from judge.model.types import BOUNDS, INT, INTEGERS, SCALARS, Tag, Type, Value, array_of
from judge.workspace.yaml.fields import read_fields, read_flag, read_list, read_text, suggest
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

_RULES = tuple(field.name for field in fields(Constraint))
_ONLY_FOR = {
    "items": (Tag.ARRAY, Tag.SET, Tag.LIST_NODE),
    **dict.fromkeys(("keys", "values"), (Tag.MAP,)),
    "parts": (Tag.TUPLE,),
    **dict.fromkeys(("nodes", "depth", "search_tree"), (Tag.TREE_NODE,)),
}
_SAME_RULE = {(Tag.TREE_NODE, "length"): "nodes", (Tag.LIST_NODE, "nodes"): "length"}
_SEQUENCES = (Tag.ARRAY, Tag.STRING, Tag.LIST_NODE)
_WITHOUT_ORDER = (Tag.ANY, Tag.NULLABLE, Tag.MAP, Tag.SET, Tag.TREE_NODE)
_POWER = r"([0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE][-+]?[0-9]{1,4})?)(?:\^(-?[0-9]{1,4}))?"
_TERM = rf"{_POWER}(?:\*{_POWER}){{0,3}}"
_SUM = re.compile(rf"[-+]?{_TERM}(?:[-+]{_TERM}){{0,3}}").fullmatch
_MAX_BITS = 100_000


def read_constraints(
    node: Node, params: Iterable[Param], diagnostics: Diagnostics
) -> dict[str, Constraint]:
    types = {param.name: param.type for param in params}
    constraints = {}
    by_param = read_fields(node, "constraints", types, diagnostics, noun="parameter")
    for name, rules in by_param.items():
        with diagnostics:
            constraints[name] = _read_constraint(rules, name, types[name], types, diagnostics)
    return constraints


def _read_constraint(
    node: Node, name: str, type_: Type, types: Mapping[str, Type], diagnostics: Diagnostics
) -> Constraint:
    def inner(child: Node, suffix: str, part: Type) -> Constraint:
        return _read_constraint(child, name + suffix, part, types, diagnostics)

    rules: dict[str, Any] = {}
    whole, type_ = type_, type_.non_null
    for key, child in read_fields(node, f"the constraint on {name}", _RULES, diagnostics).items():
        with diagnostics:
            rule = _SAME_RULE.get((type_.tag, key), key)
            _check_applies(rule, child, name, whole)
            if rule in rules:
                raise InputError("length and nodes say the same", child.line, "keep one of them")
            if rule in ("items", "keys"):
                rules[rule] = inner(child, "[]" if rule == "items" else "'s keys", type_.item)
            elif rule == "values":
                rules[rule] = inner(child, "'s values", type_.parts[1])
            elif rule == "parts":
                parts = enumerate(zip(_read_parts(child, type_), type_.parts, strict=True))
                rules[rule] = tuple(inner(sub, f"[{index}]", part) for index, (sub, part) in parts)
            else:
                rules[rule] = _read_rule(rule, child, _scalar_in(type_), types)
    return Constraint(**rules)


def _check_applies(rule: str, node: Node, name: str, type_: Type) -> None:
    fitting = [other for other in _RULES if _applies(other, type_.non_null)]
    if rule not in fitting:
        message = f"'{rule}' does not apply to {name}, which is of type {type_}"
        help = f"these do: {', '.join(fitting)}" if fitting else "use a validate hook"
        raise InputError(message, node.key.line, help)


def _applies(rule: str, type_: Type) -> bool:
    scalar = _scalar_in(type_)
    is_sequence = type_.tag in _SEQUENCES
    if rule in _ONLY_FOR:
        return type_.tag in _ONLY_FOR[rule]
    if rule == "range":
        return scalar in INTEGERS or scalar.tag is Tag.DOUBLE
    if rule == "chars":
        return scalar.tag in (Tag.CHAR, Tag.STRING)
    if rule == "one_of":
        return scalar in SCALARS and scalar.tag is not Tag.ANY
    if rule == "rectangular":
        return type_.is_array and type_.item.tag in _SEQUENCES
    if rule == "distinct":
        return (is_sequence or type_.tag is Tag.TREE_NODE) and not type_.contains(Tag.ANY)
    if rule == "sorted":
        has_order = not type_.parts or not type_.item.non_null.contains(*_WITHOUT_ORDER)
        return is_sequence and has_order
    return _has_length(type_)


def _scalar_in(type_: Type) -> Type:
    """Return the item type that `range`, `chars` and `one_of` apply to. Stop at maps and tuples."""
    has_items = type_.is_linked or type_.tag in (Tag.ARRAY, Tag.SET, Tag.NULLABLE)
    return _scalar_in(type_.item) if has_items else type_


def _has_length(type_: Type) -> bool:
    return type_.non_null.tag in (*_SEQUENCES, Tag.SET, Tag.MAP)


def _read_parts(node: Node, type_: Type) -> list[Node]:
    if len(parts := read_list(node, "parts")) != len(type_.parts):
        help = "give the rules for each part in order, with {} for one that has none"
        raise InputError(f"parts must have {len(type_.parts)} items", node.line, help)
    return parts


def _read_rule(rule: str, node: Node, scalar: Type, types: Mapping[str, Type]) -> Value:
    if rule == "range":
        return _read_interval(node, rule, scalar)
    if rule in ("length", "nodes", "depth"):
        both = Node([node, node], node.line) if type(node.value) is str else node
        low, high = _read_interval(both, rule, INT)
        if low < 0:
            what = "a length" if rule == "length" else rule
            raise InputError(f"{what} cannot be negative", node.line)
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
        sized = [name.rpartition(".")[2] for name, type_ in types.items() if _has_length(type_)]
        if (other := read_text(node, rule)) not in sized:
            help = suggest(other, dict.fromkeys(sized), "arrays and strings")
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
    text = read_text(node, what)
    if scalar in BOUNDS and re.fullmatch(r"[-+]?\.?inf", text):
        return BOUNDS[scalar][text[0] != "-"]
    if (number := _evaluate(text)) is not None:
        if number.denominator == 1:
            node = Node(format_integer(number.numerator), node.line)
        elif scalar not in INTEGERS and abs(number) < 1e308:
            return float(number)
    return read_value(node, scalar, what)


def _evaluate(text: str) -> Fraction | None:
    """Evaluate a sum of products of powers, such as `2*10^5+1`. Return None for any other text."""
    text = re.sub(r"\s*([-+*^])\s*", r"\1", text.replace("**", "^"))
    if not _SUM(text):
        return None
    try:
        return sum(map(_product, re.finditer(rf"[-+]?{_TERM}", text)), Fraction())
    except ArithmeticError:
        return None


def _product(term: re.Match[str]) -> Fraction:
    product = Fraction(-1 if term[0][0] == "-" else 1)
    for base_text, exponent_text in re.findall(_POWER, term[0]):
        base, exponent = Fraction(base_text), int(exponent_text or 1)
        if max(base.as_integer_ratio()).bit_length() * abs(exponent) > _MAX_BITS:
            raise OverflowError
        product *= base**exponent
    return product
