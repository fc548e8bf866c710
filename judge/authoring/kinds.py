"""What generating, shrinking and growing need to know of each kind of problem's inputs."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from judge.authoring.containers import is_container, scalars
from judge.hooks.runner import type_phrase
from judge.model.conformance import MisfitError, conform
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import InputError
from judge.model.kinds import Function, Interactive, Stdio
from judge.model.types import Value

Given: TypeAlias = Value
"""A case's input, as its kind defines it, and never a file."""
Measure: TypeAlias = Callable[[Given], int]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}").fullmatch


class InputKind(Protocol):
    is_described: bool
    """Whether the spec says which inputs are valid. If not, only hooks know."""

    def from_hook(self, returned: Value) -> Given:
        """Return what a generate hook gave as an input, or raise InputError."""

    def why_invalid(self, given: Given, constraints: Mapping[str, Constraint]) -> str | None: ...

    def as_args(self, given: Given) -> tuple[Value, ...]:
        """Return an input as plain data that can be edited."""

    def from_args(self, args: tuple[Value, ...]) -> Given: ...

    def measures(self, largest: Given, by: str | None) -> dict[str, Measure]:
        """Return what might be the n of a hook's inputs, by its meaning, the likeliest first."""


class TextInputs:
    """Standard input, which is edited as lines of integers and words."""

    is_described = False

    def __init__(self, kind: Stdio) -> None:
        pass

    def from_hook(self, returned: Value) -> str:
        if not isinstance(returned, str):
            raise InputError(
                f"the generate hook returned {type_phrase(returned)}, not the input text"
            )
        return returned

    def why_invalid(self, given: str, constraints: Mapping[str, Constraint]) -> None:
        return None

    def as_args(self, given: str) -> tuple[Value, ...]:
        lines = given.removesuffix("\n").split("\n")
        return ([[int(it) if _INTEGER(it) else it for it in line.split()] for line in lines],)

    def from_args(self, args: tuple[Value, ...]) -> str:
        return "".join(" ".join(map(str, line)) + "\n" for line in args[0])

    def measures(self, largest: str, by: str | None) -> dict[str, Measure]:
        return {
            "the number of words in the input": lambda text: len(text.split()),
            "the number of characters in the input": len,
            "the first number in the input": _first_number,
        }


class CallInputs:
    """A function's arguments."""

    is_described = True

    def __init__(self, kind: Function) -> None:
        self._function = kind
        self._names = [param.name for param in kind.params]

    def from_hook(self, returned: Value) -> tuple[Value, ...]:
        if not isinstance(returned, dict) or set(returned) != set(self._names):
            found = type_phrase(returned)
            raise InputError(f"the generate hook returned {found}, not a dict of {self._names}")
        return self._conformed([returned[name] for name in self._names], "the generate hook's ")

    def why_invalid(self, given: Given, constraints: Mapping[str, Constraint]) -> str | None:
        try:
            self._conformed(given)
        except InputError as error:
            return error.message
        violation = find_violation(self._function.by_name(given), constraints)
        return str(violation) if violation else None

    def as_args(self, given: tuple[Value, ...]) -> tuple[Value, ...]:
        return given

    def from_args(self, args: tuple[Value, ...]) -> tuple[Value, ...]:
        return args

    def measures(self, largest: Given, by: str | None) -> dict[str, Measure]:
        def of(index: int) -> Measure:
            return lambda given: amount(given[index])

        named = [(index, name) for index, name in enumerate(self._names) if by in (None, name)]
        named.sort(key=lambda it: (type(largest[it[0]]) is int, -amount(largest[it[0]])))
        return {f"{_wording(largest[index])} {name}": of(index) for index, name in named}

    def _conformed(self, args: Sequence[Value], whose: str = "") -> tuple[Value, ...]:
        values = []
        for param, arg in zip(self._function.params, args, strict=True):
            try:
                values.append(conform(arg, param.type))
            except MisfitError as misfit:
                raise InputError(f"{whose}{param.name} is {misfit}") from None
        return tuple(values)


INPUT_KINDS: dict[type, Callable[[Any], InputKind]] = {
    Stdio: TextInputs,
    Interactive: TextInputs,
    Function: CallInputs,
}


def _wording(value: Value) -> str:
    if type(value) is int:
        return "the value of"
    is_flat = not is_container(value) or amount(value) == len(value)
    return "the length of" if is_flat else "the number of cells in"


def amount(value: Value) -> int:
    if isinstance(value, int | float):
        return abs(value) if type(value) is int else 0
    return sum(max(1, len(it)) if isinstance(it, str) else 1 for it in scalars(value))


def _first_number(text: str) -> int:
    return next((int(word) for word in text.split() if word.isdecimal() and len(word) < 100), 0)
