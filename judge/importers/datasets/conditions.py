"""Convert a test's assertion into a case's expected value and comparison.

A built-in comparator is used only where it accepts exactly the answers that the assertion does. Any
other assertion is passed to the checker program, which evaluates it.
"""

import ast
import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from judge.importers.datasets.task import UnconvertibleError, parse_code
from judge.model.problem import Comparison
from judge.model.source import Source
from judge.model.text import render
from judge.model.types import ANY, Value

_ANSWER = "__answer__"
_MAX_ASSERTION = 20_000
"""The most characters in an assertion, which is passed on the checker's command line."""
_MIRRORED = {ast.Eq: ast.Eq, ast.Is: ast.Is, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


@dataclass(frozen=True, slots=True)
class Demand:
    """What an assertion requires of an answer: an expected value, and how to compare with it."""

    expected: Value
    compare: Comparison
    states_expected: bool = True
    """False if the assertion names no answer, so that `expected` can only be an example."""


def demand_of(condition: str, values: Mapping[str, Value], checker: Source) -> Demand:
    """Convert an expression about `__answer__`. `values` maps names in it to constants."""
    match parse_code(condition, "an assertion").body:
        case [ast.Expr(test)]:
            if any(_asks_identity(node, values) for node in ast.walk(test)):
                raise UnconvertibleError("an assertion tests an object's identity, not its value")
            test = _constant_last(test, values)
            return _by_comparator(test, values) or _by_checker(test, values, checker)
    raise UnconvertibleError("an assertion was not recorded as an expression")


def _asks_identity(node: ast.AST, values: Mapping[str, Value]) -> bool:
    """Whether a node tells an object from its copy. A case's values are all copies."""
    match node:
        case ast.Name("id") | ast.Attribute(ast.Name("operator"), "is_" | "is_not"):
            return True
        case ast.Compare(left, ops, others):
            return any(
                isinstance(op, ast.Is | ast.IsNot)
                and not any(_is_singleton(operand, values) for operand in operands)
                for op, operands in zip(ops, pairwise([left, *others]), strict=True)
            )
    return False


def _is_singleton(node: ast.expr, values: Mapping[str, Value]) -> bool:
    match node:
        case ast.Name(name) if name in values:
            return values[name] is None or type(values[name]) is bool
        case ast.Call(ast.Name("type")):
            return True
    return False


def _constant_last(test: ast.expr, values: Mapping[str, Value]) -> ast.expr:
    match test:
        case ast.Compare(ast.Name(name), [op], [other]) if name in values and type(op) in _MIRRORED:
            return ast.Compare(other, [_MIRRORED[type(op)]()], [ast.Name(name, ast.Load())])
    return test


def _by_comparator(test: ast.expr, values: Mapping[str, Value]) -> Demand | None:
    if (truth := _truth(test)) is not None:
        return Demand(truth, Comparison(truthiness=True))
    match test:
        case ast.Compare(left, [op], [ast.Name(name)]) if name in values:
            value = values[name]
        case _:
            return None
    match left, op:
        # The judge lets NaN match NaN, which `==` does not.
        case ast.Name("__answer__"), ast.Eq() if not _holds_nan(value):
            return Demand(value, Comparison())
        case ast.Name("__answer__"), ast.Is() if value is None:
            return Demand(None, Comparison())
        case _, ast.Eq() | ast.Is() if type(value) is bool and (truth := _truth(left)) is not None:
            if not isinstance(left, ast.Name):
                return Demand(truth == value, Comparison(truthiness=True))
        case _, ast.Lt() | ast.LtE() if _is_real(value) and value > 0:
            if _is_real(centre := values.get(_distance_from(left))):
                # For doubles, `< bound` is the same as `<=` the next double below it.
                bound = math.nextafter(value, 0) if isinstance(op, ast.Lt) else float(value)
                admits_other_integers = type(centre) is int and bound >= 1
                compare = Comparison(
                    absolute_tolerance=bound, tolerate_integers=admits_other_integers
                )
                return Demand(centre, compare)
    return None


def _truth(test: ast.expr) -> bool | None:
    """If `test` checks only the answer's truthiness, return the truth value that passes."""
    match test:
        case ast.Name("__answer__"):
            return True
        case ast.Call(ast.Name("bool"), [inner], []):
            return _truth(inner)
        case ast.UnaryOp(ast.Not(), inner) if (truth := _truth(inner)) is not None:
            return not truth
    return None


def _distance_from(node: ast.expr) -> str:
    """Return the name `x` if `node` is `abs(answer - x)` or its mirror image, and else ""."""
    match node:
        case ast.Call(
            ast.Name("abs") | ast.Attribute(ast.Name("math"), "fabs"),
            [ast.BinOp(ast.Name(first), ast.Sub(), ast.Name(second))],
        ) if _ANSWER in (first, second):
            return second if first == _ANSWER else first
    return ""


def _by_checker(test: ast.expr, values: Mapping[str, Value], checker: Source) -> Demand:
    stated = _stated(test, values)
    spellings = {name: _spelling(value) for name, value in values.items()}
    spellings |= {_ANSWER: "answer", stated: "expected"}
    for node in ast.walk(test):
        if isinstance(node, ast.Name):
            if node.id in ("answer", "expected"):
                raise UnconvertibleError(f"an assertion has its own use for the name {node.id}")
            node.id = spellings.get(node.id, node.id)
    if len(assertion := ast.unparse(test)) > _MAX_ASSERTION:
        raise UnconvertibleError(f"an assertion is longer than {_MAX_ASSERTION:,} characters")
    compare = Comparison(checker=checker, checker_args=(assertion,))
    return Demand(values.get(stated), compare, bool(stated))


def _stated(test: ast.expr, values: Mapping[str, Value]) -> str:
    """Return the name of the constant that `test` compares the answer with, or ""."""
    match test:
        case ast.Compare(_, [ast.Eq() | ast.Is()], [ast.Name(name)]) if name in values:
            return name
        case ast.Call(ast.Attribute(_, "isclose") | ast.Name("isclose"), args):
            names = (arg.id for arg in args if isinstance(arg, ast.Name))
            return next((name for name in names if name in values), "")
    return ""


def _spelling(value: Value) -> str:
    text = render(value, ANY)
    return f"({text})" if text.startswith("-") else text


def _is_real(value: Value) -> bool:
    return type(value) in (int, float) and abs(value) < 1e308


def _holds_nan(value: Value) -> bool:
    if type(value) is dict:
        return any(map(_holds_nan, value.items()))
    if type(value) in (list, tuple, set, frozenset):
        return any(map(_holds_nan, value))
    return bool(value != value)
