"""Evaluate the bounds in constraints, such as `1,000`, `10^18` and `n*(n-1)/2`, as intervals."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from judge.files.python_syntax import parse_expression

_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: left // right if left % right == 0 else left / right,
    ast.Pow: operator.pow,
}
_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_MULTIPLES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_GROUPED = re.compile(r"(?<![0-9.])[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9])")
_LOST_POWER = re.compile(r"(?<![\w.,^])(?:10(?:[2-9]|1[0-8])(?![\w.^]|,[0-9])|2[1-6][0-9] ?- ?1\b)")


@dataclass(frozen=True, slots=True)
class Interval:
    low: float = -math.inf
    high: float = math.inf

    def __and__(self, other: "Interval") -> "Interval":
        return Interval(max(self.low, other.low), min(self.high, other.high))


def may_be_a_lost_power(text: str) -> bool:
    """Whether a number may be a power flattened by pasting, as 10^9 becomes 109."""
    return bool(_LOST_POWER.search(re.sub(r"(?<=[0-9]) \([^()]*\)", "", text)))


def evaluate(text: str, variables: Mapping[str, Interval]) -> Interval | None:
    """Return the interval of an expression's possible values, or None if it is not arithmetic."""
    try:
        return _evaluate(tree, variables) if (tree := _parse(text)) else None
    except (ValueError, ArithmeticError):
        return None


@lru_cache(1024)
def _parse(text: str) -> ast.expr | None:
    # A number may be restated in brackets, as in `1,000,000 (10^6)`.
    text = re.sub(r"(?<=[0-9]) \((?:[-0-9^*,= ()]+|(?:one|1) \w+ion)\)$", "", text)
    text = _GROUPED.sub(lambda number: re.sub("[, ]", "", number[0]), text)
    text = re.sub(r"\b[a-z]+\b", _spelled, text)
    text = re.sub(r"(?<![\w.])0+(?=[0-9])", "", text)
    text = re.sub(r"(?<![\w.])([0-9]+)(?![eE][-+]?[0-9])(?=[A-Za-z(])", r"\1*", text)
    text = text.replace("^", "**").replace("{", "(").replace("}", ")")
    # Prefix names with `_`, so that a parameter may be a Python keyword such as `from`.
    text = re.sub(r"(?<![\w.])(?=[A-Za-z_])", "_", text)
    if len(text) > 200 or not re.fullmatch(r"[-+*/(),.\w ]+", text, re.ASCII):
        return None
    try:
        return parse_expression(text.strip())
    except SyntaxError:
        return None


def _spelled(word: re.Match[str]) -> str:
    if word[0] in _MULTIPLES:
        return f"*{_MULTIPLES[word[0]]}"
    return str(_WORDS.index(word[0])) if word[0] in _WORDS else word[0]


def _evaluate(node: ast.expr, variables: Mapping[str, Interval]) -> Interval:
    match node:
        case ast.Constant(int(number) | float(number)):
            return Interval(number, number)
        case ast.Name(name):
            return variables.get(name[1:], Interval())
        case ast.UnaryOp(ast.UAdd(), operand):
            return _evaluate(operand, variables)
        case ast.UnaryOp(ast.USub(), operand):
            inner = _evaluate(operand, variables)
            return Interval(-inner.high, -inner.low)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _combine(op, _evaluate(left, variables), _evaluate(right, variables))
        case ast.Call(ast.Name("_min" | "_max" as name), args) if args:
            pick = min if name == "_min" else max
            parts = [_evaluate(arg, variables) for arg in args]
            return Interval(pick(part.low for part in parts), pick(part.high for part in parts))
    raise ValueError("not arithmetic")


def _combine(op: ast.operator, left: Interval, right: Interval) -> Interval:
    """Apply an operator to two intervals. If unsure of the extremes, return an unbounded one."""
    if isinstance(op, ast.Div) and right.low <= 0 <= right.high:
        return Interval()
    if isinstance(op, ast.Pow) and not (0 < left.low <= left.high < 1e20 and right.high <= 100):
        return Interval()
    apply = _OPERATORS[type(op)]
    corners = [apply(a, b) for a, b in product((left.low, left.high), (right.low, right.high))]
    return Interval() if any(map(math.isnan, corners)) else Interval(min(corners), max(corners))
