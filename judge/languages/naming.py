"""The names under which a driver looks for a solution's function."""

import re

from judge.model.kinds import Function

_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(name: str) -> str:
    return _WORD_BOUNDARY.sub("_", name).lower()


def class_names(function: Function) -> tuple[str, ...]:
    """Return the classes that may hold the method, in the order in which they are tried."""
    return tuple(dict.fromkeys([function.class_name or "Solution", "Solution"]))


def function_names(function: Function) -> tuple[str, ...]:
    return tuple(dict.fromkeys([function.name, snake_case(function.name)]))


def no_such_function(function: Function) -> str:
    """Return the message for a solution in which the function was not found."""
    names, classes = " or ".join(function_names(function)), " or ".join(class_names(function))
    return f"there is no function {names}, either in class {classes} or at the top level"
