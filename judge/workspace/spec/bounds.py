"""Read the ends of an interval as statements write them: `1e9`, `2*10^5`, `2^31-1`, `.inf`."""

import re
from fractions import Fraction
from math import prod

from judge.model.diagnostic import InputError
from judge.model.text import format_integer
from judge.model.types import BOUNDS, INTEGERS, Type, Value
from judge.workspace.yaml.fields import read_list, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

_POWER = r"([0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE][-+]?[0-9]{1,4})?)(?:\^(-?[0-9]{1,4}))?"
_TERM = rf"{_POWER}(?:\*{_POWER}){{0,3}}"
_SUM = re.compile(rf"[-+]?{_TERM}(?:[-+]{_TERM}){{0,3}}").fullmatch
_MOST_BITS = 100_000


def read_interval(node: Node, rule: str, scalar: Type) -> tuple[Value, Value]:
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
    """Work out a sum of products of powers. Return None for any other text."""
    text = re.sub(r"\s*([-+*^])\s*", r"\1", text.replace("**", "^"))
    if not _SUM(text):
        return None
    try:
        return sum(map(_product, re.finditer(rf"[-+]?{_TERM}", text)), Fraction())
    except ArithmeticError:
        return None


def _product(term: re.Match[str]) -> Fraction:
    powers = [
        (Fraction(base), int(exponent or 1)) for base, exponent in re.findall(_POWER, term[0])
    ]
    if any(max(it.as_integer_ratio()).bit_length() * abs(n) > _MOST_BITS for it, n in powers):
        raise OverflowError
    sign = Fraction(-1 if term[0][0] == "-" else 1)
    return prod((base**exponent for base, exponent in powers), start=sign)
