"""How a driver finds a solution's functions, and which parts make up their answers."""

import re
from collections.abc import Mapping

from judge.model.kinds import RETURN, STDOUT, Called, Function
from judge.model.types import LINKED, VOID, Tag, Type

RETURNED, PRINTED = -1, -2
"""Part numbers for a call's return value and printed output. An argument's is its index."""

_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(name: str) -> str:
    return _WORD_BOUNDARY.sub("_", name).lower()


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[A-Za-z0-9])_([a-z0-9])", lambda word: word[1].upper(), name)


def class_names(called: Called) -> tuple[str, ...]:
    """Return the names of the classes in which to look for a solution's methods, best first."""
    if called.constructor:
        return (called.constructor.name,)
    return tuple(dict.fromkeys([called.class_name or "Solution", "Solution"]))


def function_names(called: Called, function: Function) -> tuple[str, ...]:
    if function is called.constructor:
        return (function.name,)
    return tuple(dict.fromkeys([function.name, snake_case(function.name)]))


def no_such_function(called: Called, function: Function) -> str:
    """Return the message for a solution in which the function was not found."""
    names, classes = " or ".join(function_names(called, function)), " or ".join(class_names(called))
    if function is called.constructor:
        return f"there is no class {classes}"
    if called.constructor:
        return f"there is no function {names} in class {classes}"
    return f"there is no function {names}, either in class {classes} or at the top level"


def answer_parts(function: Function) -> list[tuple[int, Type]]:
    """Return each part of the answer as (`RETURNED`, `PRINTED` or an argument's index, type)."""
    places = {param.name: index for index, param in enumerate(function.params)}
    places |= {RETURN: RETURNED, STDOUT: PRINTED}
    typed = zip(function.answer, function.answer_types, strict=True)
    return [(places[name], type_) for name, type_ in typed if type_ != VOID]


def answer_remark(function: Function) -> str:
    """Return a stub's comment on what counts as the answer, or "" if only the return value does."""
    words = {RETURN: "what it returns", STDOUT: "what it prints"}
    parts = " and ".join(words.get(part, f"{part} after the call") for part in function.answer)
    return "" if function.answer == (RETURN,) else f"The answer is {parts}."


def is_top_level(called: Called) -> bool:
    """Whether a stub puts its functions outside any class, in a language that allows it."""
    return not called.class_name and called.functions != (called,)


def uses_type(called: Called, *tags: Tag) -> bool:
    return any(type_.contains(*tags) for function in called.functions for type_ in function.types)


def node_tags(called: Called) -> list[Tag]:
    return [tag for tag in LINKED if uses_type(called, tag)]


def predefined_remarks(called: Called, definitions: Mapping[Tag, str]) -> str:
    """Return a stub's `//` comments that show the node types that its functions use."""
    return "".join(f"// Predefined: {definitions[tag]}\n" for tag in node_tags(called))
