"""Dataclasses for the values that are made for every result."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Value = TypeVar("_Value")
_values_of: dict[type, Callable[[Any], tuple[Any, ...]]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick_dataclass(cls: type[_Value]) -> type[_Value]:
    """Only mypy keeps it frozen: with `frozen=True`, one takes five times as long to make."""
    made: Any = dataclass(slots=True, unsafe_hash=True)(cls)
    _values_of[made] = attrgetter(*(it.name for it in fields(made)))
    return made  # type: ignore[no-any-return]


def quick_replace(value: _Value, **changes: object) -> _Value:
    """Do for a quick dataclass what `dataclasses.replace` does, in a quarter of the time."""
    copy = type(value)(*_values_of[type(value)](value))
    for name, changed in changes.items():
        setattr(copy, name, changed)
    return copy
