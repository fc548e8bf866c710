"""Infer the exact types that starter code leaves open, from the examples' values."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from judge.importers.leetcode.signature import BY_HAND, Signature, Step
from judge.importers.leetcode.starter import Dialect
from judge.model.conformance import MisfitError, conform
from judge.model.constraints import Constraint
from judge.model.diagnostic import InputError
from judge.model.kinds import Args, Function, Param
from judge.model.types import BIGINT, BOUNDS, CHAR, DOUBLE, INT, LONG, STRING, VOID, Type, Value


def widened(signature: Signature, steps: Sequence[Step], rules: str) -> Function:
    """Return the function with loose types resolved: a Python or JS integer becomes `bigint`.

    Their integers become `bigint`, for `narrowed` to shrink. `rules` is the constraints' text.
    """
    function, dialect = signature.function, signature.dialect
    calls = _calls_of(function, steps)

    def settled(type_: Type, values: Iterable[Value], may_be_char: bool) -> Type:
        scalars = list(_scalars(values))
        if not dialect.is_exact and type_.innermost == INT:
            is_real = dialect.has_one_number_type and float in map(type, scalars)
            return _with_scalar(type_, DOUBLE if is_real else BIGINT)
        is_char = may_be_char and {isinstance(text, str) and len(text) for text in scalars} == {1}
        is_open = dialect in (Dialect.PYTHON, Dialect.TYPESCRIPT) and type_.innermost == STRING
        return _with_scalar(type_, CHAR) if is_open and is_char else type_

    params = []
    for place, param in enumerate(function.params):
        values = (call.args[place] for call in calls)
        params.append(Param(param.name, settled(param.type, values, _is_one_char(param, rules))))
    containers = [param.type for param in params if param.type.parts]
    is_like_param = _with_scalar(function.returns, CHAR) in containers
    returns = settled(function.returns, (call.output for call in calls), is_like_param)
    return replace(function, params=tuple(params), returns=returns)


def with_answer(function: Function, steps: Sequence[Step], story: str) -> Function:
    """For a void function, mark as its answer the argument whose type the outputs fit."""
    if function.returns != VOID:
        return function
    mutable = [param for param in function.params if param.type.is_array or param.type.is_linked]
    fitting = [arg.name for arg in mutable if all(_fits(step.output, arg.type) for step in steps)]
    if not fitting:
        message = f"{function.name} returns nothing, and the outputs are not one of its arguments"
        raise InputError(message, help=BY_HAND)
    named = re.search(rf"\b(?:[Mm]odify|stored? in\w*)(?: the \w+)? ({'|'.join(fitting)})\b", story)
    return replace(function, answer=(named[1] if named else fitting[0],))


def narrowed(
    function: Function, steps: Sequence[Step], constraints: Mapping[str, Constraint]
) -> Function:
    """Replace each `bigint` by `int` or `long` if its example values and constraints fit."""
    calls = _calls_of(function, steps)

    def least(type_: Type, values: Iterable[Value], rule: Constraint | None) -> Type:
        if type_.innermost != BIGINT:
            return type_
        numbers = list(_scalars(values))
        while rule:
            numbers += rule.range or ()
            rule = rule.items
        low, high = min(numbers, default=0), max(numbers, default=0)
        fits = (size for size in (INT, LONG) if BOUNDS[size][0] <= low <= high <= BOUNDS[size][1])
        return _with_scalar(type_, next(fits, BIGINT))

    params = []
    for place, param in enumerate(function.params):
        values = [call.args[place] for call in calls]
        values += [call.output for call in calls if param.name in function.answer]
        params.append(Param(param.name, least(param.type, values, constraints.get(param.name))))
    returns = least(function.returns, (call.output for call in calls), None)
    return replace(function, params=tuple(params), returns=returns)


def typed(step: Step, function: Function) -> Step:
    """Return the call with its values converted to the function's types, or raise InputError."""
    if len(step.args) != len(function.params):
        raise InputError(f"it calls {function.head} with the wrong number of arguments")
    pairs = zip(step.args, function.params, strict=True)
    args: Args = tuple(_conformed(arg, param.type, param.name) for arg, param in pairs)
    return Step(step.function, args, _conformed(step.output, function.answer_type, "the output"))


def _conformed(value: Value, type_: Type, what: str) -> Value:
    if type_.innermost != DOUBLE:
        value = _integral(value)
    try:
        return conform(value, type_)
    except MisfitError as misfit:
        wanted = misfit.wanted
        shown = _with_scalar(wanted, INT) if wanted.innermost == BIGINT else wanted
        message = f"{what} is {MisfitError(misfit.found, shown, misfit.path)}"
        raise InputError(message, help=BY_HAND) from None


def _integral(value: Value) -> Value:
    """Turn whole floats into ints, at any depth. Data sets have `2.0` where `2` is meant."""
    if isinstance(value, list):
        return [_integral(item) for item in value]
    is_whole = isinstance(value, float) and math.isfinite(value) and value == int(value)
    return int(value) if is_whole else value


def _fits(value: Value, type_: Type) -> bool:
    try:
        conform(value, type_)
    except MisfitError:
        return False
    # In a data set, `== None` tests the return value, and does not mean an empty list or tree.
    return value is not None


def _calls_of(function: Function, steps: Sequence[Step]) -> list[Step]:
    arity = len(function.params)
    return [step for step in steps if step.function == function.name and len(step.args) == arity]


def _is_one_char(param: Param, rules: str) -> bool:
    """Whether the constraints describe a parameter's strings as single characters."""
    depth = str(param.type).count("[]")
    element = rf"\b{param.name}(?:\[\w\]){{{depth}}}"
    is_told = re.search(
        rf"{element}(?: and \S+)? (?:is|are|will be) (?:an? |either |one of |')", rules
    )
    return bool(is_told) and not re.search(rf"{element}(?:\.length|\[)", rules)


def _with_scalar(type_: Type, scalar: Type) -> Type:
    return Type(type_.tag, (_with_scalar(type_.item, scalar),)) if type_.is_array else scalar


def _scalars(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        if isinstance(value, list):
            yield from _scalars(value)
        elif value is not None:
            yield value
