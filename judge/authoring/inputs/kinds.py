"""How each kind of problem represents its inputs, for generating, shrinking and `judge growth`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from judge.authoring.inputs.containers import is_container, scalars
from judge.authoring.inputs.domains import AnyCall, Domain, Series
from judge.authoring.inputs.from_constraints import (
    ASSUMED_INNER_LENGTH,
    ASSUMED_LENGTH,
    UnsatisfiableError,
    param_domains,
)
from judge.hooks.runner import type_phrase
from judge.model.conformance import MisfitError, conform
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import InputError
from judge.model.kinds import (
    CALLS,
    Args,
    Call,
    FileIo,
    Function,
    Interactive,
    Interface,
    Stdio,
    Tests,
)
from judge.model.problem import ProblemSpec
from judge.model.suite import stated_for
from judge.model.text import count
from judge.model.types import Value

Given: TypeAlias = Value
"""A case's input, held in memory: text, arguments or calls, depending on the problem's kind."""
Measure: TypeAlias = Callable[[Given], int]
_Rules: TypeAlias = Mapping[str, Constraint]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}").fullmatch


class InputKind(ABC):
    """Converts, validates and measures the inputs of one kind of problem."""

    is_described = True
    """Whether the spec describes the valid inputs. If not, only the author's code knows them."""
    optional_calls: tuple[str, ...] = ()
    """The functions whose calls may be dropped from an input; empty unless inputs are calls."""

    @abstractmethod
    def from_hook(self, returned: Value) -> Given:
        """Convert the `generate` hook's return value to an input, or raise InputError."""

    @abstractmethod
    def why_invalid(self, given: Given, constraints: _Rules) -> str | None: ...

    @abstractmethod
    def as_args(self, given: Given) -> Args:
        """Return an input as plain data that can be edited."""

    @abstractmethod
    def from_args(self, args: Args) -> Given: ...

    @abstractmethod
    def measures(self, largest: Given, by: str | None) -> dict[str, Measure]:
        """Return ways to measure an input's size n, keyed by description, the likeliest first."""

    def domains(
        self, constraints: _Rules, alphabets: Mapping[str, str], assumed_length: int
    ) -> dict[str, Domain]:
        """Return a domain for each value of `as_args`; empty if the spec describes none."""
        return {}

    def named_args(self, given: Given) -> Iterable[tuple[str, Value]]:
        """Return (parameter name, value) for each argument in an input."""
        return ()

    def answers_by_call(self, given: Given, answer: Value) -> Iterable[tuple[str, Value]]:
        """Split an answer into (function name, that call's answer) pairs."""
        return ()

    def as_answered(self, given: Given, answer: Value) -> Given:
        """Return an input without the calls that were never made, as after a failed constructor."""
        return given


class TextInputs(InputKind):
    """Inputs that are text on stdin. They are edited as lines of integers and words."""

    is_described = False

    def from_hook(self, returned: Value) -> str:
        if not isinstance(returned, str):
            phrase = type_phrase(returned)
            raise InputError(f"the generate hook returned {phrase}, not the input text")
        return returned

    def why_invalid(self, given: str, constraints: _Rules) -> None:
        return None

    def as_args(self, given: str) -> tuple[Value, ...]:
        lines = map(str.split, given.removesuffix("\n").split("\n"))
        return ([[int(word) if _INTEGER(word) else word for word in line] for line in lines],)

    def from_args(self, args: tuple[Value, ...]) -> str:
        return "".join(" ".join(map(str, line)) + "\n" for line in args[0])

    def measures(self, largest: str, by: str | None) -> dict[str, Measure]:
        return {
            "the number of words in the input": lambda text: len(text.split()),
            "the number of characters in the input": len,
            "the first number in the input": _first_number,
        }


class CallInputs(InputKind):
    """Inputs that are the arguments of one function call."""

    def __init__(self, kind: Function) -> None:
        self._function = kind
        self._names = [param.name for param in kind.params]

    def from_hook(self, returned: Value) -> Args:
        if not isinstance(returned, dict) or set(returned) != set(self._names):
            phrase = type_phrase(returned)
            raise InputError(f"the generate hook returned {phrase}, not a dict of {self._names}")
        return self._conformed([returned[name] for name in self._names], "the generate hook's ")

    def why_invalid(self, given: Given, constraints: _Rules) -> str | None:
        try:
            if len(given) != len(self._names) or self._conformed(given) != tuple(given):
                return "the arguments are not as a case would hold them"
        except InputError as error:
            return error.message
        violation = find_violation(self._function.by_name(given), constraints)
        return str(violation) if violation else None

    def as_args(self, given: Args) -> Args:
        return given

    def from_args(self, args: Args) -> Args:
        return args

    def measures(self, largest: Given, by: str | None) -> dict[str, Measure]:
        def of(index: int) -> Measure:
            return lambda given: amount(given[index])

        indices = [index for index, name in enumerate(self._names) if by in (None, name)]
        indices.sort(key=lambda index: (type(largest[index]) is int, -amount(largest[index])))
        return {f"{_wording(largest[index])} {self._names[index]}": of(index) for index in indices}

    def domains(
        self, constraints: _Rules, alphabets: Mapping[str, str], assumed_length: int
    ) -> dict[str, Domain]:
        return param_domains(self._function.params, constraints, alphabets, assumed_length)

    def named_args(self, given: Args) -> Iterable[tuple[str, Value]]:
        return zip(self._names, given, strict=True)

    def answers_by_call(self, given: Args, answer: Value) -> Iterable[tuple[str, Value]]:
        return [(self._function.name, answer)]

    def _conformed(self, args: Sequence[Value], whose: str = "") -> Args:
        values = []
        for param, arg in zip(self._function.params, args, strict=True):
            try:
                values.append(conform(arg, param.type))
            except MisfitError as misfit:
                raise InputError(f"{whose}{param.name} is {misfit}") from None
        return tuple(values)


class SequenceInputs(InputKind):
    """Inputs that are sequences of calls, edited as constructor arguments plus a call list."""

    def __init__(self, kind: Interface) -> None:
        self._interface = kind
        self._by_function = {function.name: CallInputs(function) for function in kind.functions}
        self.optional_calls = tuple(method.name for method in kind.methods)

    def from_hook(self, returned: Value) -> tuple[Call, ...]:
        if not isinstance(returned, dict) or not isinstance(returned.get(CALLS), list | tuple):
            phrase = type_phrase(returned)
            raise InputError(f"the generate hook returned {phrase}, not a dict with a list 'calls'")
        first = [(name, returned)] if (name := self._interface.class_name) else []
        for call in returned[CALLS]:
            if not isinstance(call, dict) or call.get("call") not in self.optional_calls:
                known = list(self.optional_calls)
                raise InputError(f"each of the generate hook's calls needs a 'call' among {known}")
        named = [*first, *((call["call"], call) for call in returned[CALLS])]
        kinds = self._by_function
        return tuple((name, kinds[name].from_hook(call.get("args", {}))) for name, call in named)

    def why_invalid(self, given: tuple[Call, ...], constraints: _Rules) -> str | None:
        interface, calls = self._interface, self.as_args(given)[-1]
        low, high = _allowed_calls(constraints, len(calls))
        if not low <= len(calls) <= high:
            return f"it has {count(len(calls), 'call')}, outside {low} to {high}"
        if any(name not in self.optional_calls for name, _ in calls):
            return "it calls what is not one of the interface's functions"
        functions = interface.functions
        rules = {func.name: interface.constraints_on(func, constraints) for func in functions}
        for name, args in given:
            if reason := self._by_function[name].why_invalid(args, rules[name]):
                return f"in {name}, {reason}"
        return None

    def as_args(self, given: tuple[Call, ...]) -> Args:
        return (*given[0][1], list(given[1:])) if self._interface.constructor else (list(given),)

    def from_args(self, args: Args) -> tuple[Call, ...]:
        name = self._interface.class_name
        return ((name, args[:-1]), *args[-1]) if name else tuple(args[-1])

    def measures(self, largest: tuple[Call, ...], by: str | None) -> dict[str, Measure]:
        def of_constructor(measure: Measure) -> Measure:
            return lambda given: measure(given[0][1])

        measures: dict[str, Measure] = {}
        if by in (None, CALLS):
            measures["the number of calls"] = lambda given: len(self.as_args(given)[-1])
        if name := self._interface.class_name:
            of_args = self._by_function[name].measures(largest[0][1], by)
            measures |= {meaning: of_constructor(measure) for meaning, measure in of_args.items()}
        return measures

    def domains(
        self, constraints: _Rules, alphabets: Mapping[str, str], assumed_length: int
    ) -> dict[str, Domain]:
        def of(function: Function, assumed: int) -> dict[str, Domain]:
            rules = self._interface.constraints_on(function, constraints)
            return param_domains(function.params, rules, alphabets, assumed, f"{function.name}.")

        constructor = self._interface.constructor
        initial = of(constructor, assumed_length) if constructor else {}
        methods = self._interface.methods
        call = AnyCall({method.name: of(method, ASSUMED_INNER_LENGTH) for method in methods})
        is_stated = bool(constraints.get(CALLS, Constraint()).length)
        calls = Series(call, *_allowed_calls(constraints, assumed_length), is_stated)
        taken = {CALLS: f"{self._interface.class_name}.{CALLS}"}
        return {taken.get(name, name): domain for name, domain in initial.items()} | {CALLS: calls}

    def named_args(self, given: tuple[Call, ...]) -> Iterable[tuple[str, Value]]:
        return (pair for name, args in given for pair in self._by_function[name].named_args(args))

    def answers_by_call(self, given: Given, answer: Value) -> Iterable[tuple[str, Value]]:
        return zip((name for name, _ in given), stated_for(given, answer), strict=False)

    def as_answered(self, given: Given, answer: Value) -> Given:
        """Drop the calls that were never made because the constructor raised."""
        return given[: len(answer)] if answer else given


INPUT_KINDS: dict[type, Callable[[Any], InputKind]] = {
    Stdio: lambda _: TextInputs(),
    FileIo: lambda _: TextInputs(),
    Interactive: lambda _: TextInputs(),
    Tests: lambda _: TextInputs(),  # No command makes inputs for this kind.
    Function: CallInputs,
    Interface: SequenceInputs,
}


def input_kind(problem: ProblemSpec) -> InputKind:
    return INPUT_KINDS[type(problem.kind)](problem.kind)


def domains_of(
    problem: ProblemSpec,
    alphabets: Mapping[str, str] | None = None,
    assumed_length: int = ASSUMED_LENGTH,
) -> dict[str, Domain]:
    """Return each parameter's domain, or raise InputError if one has no valid value.

    `alphabets` gives the characters for text parameters that have no `chars` constraint.
    """
    try:
        return input_kind(problem).domains(problem.constraints, alphabets or {}, assumed_length)
    except UnsatisfiableError as error:
        message = f"the constraints on {error} allow no value"
        raise problem.error(message, "correct them, so that some input is valid") from None


def _allowed_calls(constraints: _Rules, assumed: int) -> tuple[int, int]:
    """Return the least and most calls in an input: at least 1, as no calls would test nothing."""
    low, high = constraints.get(CALLS, Constraint()).length or (1, assumed)
    return max(1, low), max(1, high)


def _wording(value: Value) -> str:
    if type(value) is int:
        return "the value of"
    is_flat = not is_container(value) or amount(value) == len(value)
    return "the length of" if is_flat else "the number of cells in"


def amount(value: Value) -> int:
    """Measure an argument's size: an integer's magnitude, or else its scalars and characters."""
    if isinstance(value, int | float):
        return abs(value) if type(value) is int else 0
    values = (item for item in scalars(value) if item is not None)
    return sum(max(1, len(item)) if isinstance(item, str) else 1 for item in values)


def _first_number(text: str) -> int:
    return next((int(word) for word in text.split() if word.isdecimal() and len(word) < 100), 0)
