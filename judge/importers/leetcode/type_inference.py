"""Settle what starter code leaves open, by the values that the examples have."""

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
    """Return a function whose integers have no bounds yet, unless C++ or Java gave them some.

    `rules` is the text of the constraints.
    """
    function, dialect = signature.function, signature.dialect
    own = _calls_of(function, steps)

    def settled(type_: Type, values: Iterable[Value], may_be_char: bool) -> Type:
        scalars = list(_scalars(values))
        if dialect is not Dialect.TYPED and type_.innermost == INT:
            is_real = dialect is Dialect.JAVASCRIPT and float in map(type, scalars)
            return _holding(type_, DOUBLE if is_real else BIGINT)
        is_char = may_be_char and {isinstance(it, str) and len(it) for it in scalars} == {1}
        is_open = dialect is Dialect.PYTHON and type_.innermost == STRING
        return _holding(type_, CHAR) if is_open and is_char else type_

    params = tuple(
        Param(it.name, settled(it.type, (s.args[place] for s in own), _is_one_char(it, rules)))
        for place, it in enumerate(function.params)
    )
    is_like_param = _holding(function.returns, CHAR) in (it.type for it in params if it.type.parts)
    returns = settled(function.returns, (it.output for it in own), is_like_param)
    return replace(function, params=params, returns=returns)


def with_answer(function: Function, steps: Sequence[Step], story: str) -> Function:
    """A function that returns nothing changes an argument: the one that the outputs look like."""
    if function.returns != VOID:
        return function
    mutable = [it for it in function.params if it.type.is_array or it.type.is_linked]
    fitting = [it.name for it in mutable if all(_fits(s.output, it.type) for s in steps)]
    if not fitting:
        message = f"{function.name} returns nothing, and the outputs are not one of its arguments"
        raise InputError(message, help=BY_HAND)
    named = re.search(rf"\b(?:[Mm]odify|stored? in\w*)(?: the \w+)? ({'|'.join(fitting)})\b", story)
    return replace(function, answer=(named[1] if named else fitting[0],))


def narrowed(
    function: Function, steps: Sequence[Step], constraints: Mapping[str, Constraint]
) -> Function:
    """Give each `bigint` the least type that holds its values and its range."""
    own = _calls_of(function, steps)

    def least(type_: Type, values: Iterable[Value], rule: Constraint | None) -> Type:
        if type_.innermost != BIGINT:
            return type_
        numbers = list(_scalars(values))
        while rule:
            numbers += rule.range or ()
            rule = rule.items
        low, high = min(numbers, default=0), max(numbers, default=0)
        fits = (it for it in (INT, LONG) if BOUNDS[it][0] <= low and high <= BOUNDS[it][1])
        return _holding(type_, next(fits, BIGINT))

    params = []
    for place, param in enumerate(function.params):
        values = [it.args[place] for it in own]
        values += [it.output for it in own if param.name in function.answer]
        params.append(Param(param.name, least(param.type, values, constraints.get(param.name))))
    returns = least(function.returns, (it.output for it in own), None)
    return replace(function, params=tuple(params), returns=returns)


def typed(step: Step, function: Function) -> Step:
    """Return a call with values of the function's types, or raise InputError."""
    if len(step.args) != len(function.params):
        raise InputError(f"it calls {function.head} with the wrong number of arguments")
    pairs = zip(step.args, function.params, strict=True)
    args: Args = tuple(_conformed(arg, it.type, it.name) for arg, it in pairs)
    return Step(step.function, args, _conformed(step.output, function.answer_type, "the output"))


def _conformed(value: Value, type_: Type, what: str) -> Value:
    if type_.innermost != DOUBLE:
        value = _integral(value)
    try:
        return conform(value, type_)
    except MisfitError as misfit:
        wanted = misfit.wanted
        shown = _holding(wanted, INT) if wanted.innermost == BIGINT else wanted
        message = f"{what} is {MisfitError(misfit.found, shown, misfit.path)}"
        raise InputError(message, help=BY_HAND) from None


def _integral(value: Value) -> Value:
    """A solution that divides with `/` has left `2.0` in a data set, for an `int`."""
    if isinstance(value, list):
        return [_integral(item) for item in value]
    is_whole = isinstance(value, float) and math.isfinite(value) and value == int(value)
    return int(value) if is_whole else value


def _fits(value: Value, type_: Type) -> bool:
    try:
        conform(value, type_)
    except MisfitError:
        return False
    # A data set's `== None` is of what is returned, and says nothing of a list or a tree.
    return value is not None


def _calls_of(function: Function, steps: Sequence[Step]) -> list[Step]:
    arity = len(function.params)
    return [it for it in steps if it.function == function.name and len(it.args) == arity]


def _is_one_char(param: Param, rules: str) -> bool:
    """Whether the constraints say what each string is, as `board[i][j] is a digit` does."""
    depth = str(param.type).count("[]")
    each = rf"\b{param.name}(?:\[\w\]){{{depth}}}"
    is_told = re.search(
        rf"{each}(?: and \S+)? (?:is|are|will be) (?:an? |either |one of |')", rules
    )
    return bool(is_told) and not re.search(rf"{each}(?:\.length|\[)", rules)


def _holding(type_: Type, scalar: Type) -> Type:
    return Type(type_.tag, (_holding(type_.item, scalar),)) if type_.is_array else scalar


def _scalars(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        if isinstance(value, list):
            yield from _scalars(value)
        elif value is not None:
            yield value
