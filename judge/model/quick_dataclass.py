"""Dataclasses that are cheap to create, copy and pickle, for each case's or result's values."""

import copyreg
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Value = TypeVar("_Value")
_values_of: dict[type, Callable[[Any], tuple[Any, ...]]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick_dataclass(cls: type[_Value]) -> type[_Value]:
    """Make a dataclass that only mypy treats as frozen: `frozen=True` is five times slower."""
    made: Any = dataclass(slots=True, unsafe_hash=True)(cls)
    _values_of[made] = attrgetter(*(member.name for member in fields(made)))
    # Pickling then runs no Python code, which makes it about five times as quick.
    made._values = property(_values_of[made])
    copyreg.pickle(made, attrgetter("__class__", "_values"))
    return made  # type: ignore[no-any-return]


def quick_replace(value: _Value, **changes: object) -> _Value:
    """Like `dataclasses.replace`, for a `quick_dataclass`, and four times as fast."""
    copy = type(value)(*_values_of[type(value)](value))
    for name, changed in changes.items():
        setattr(copy, name, changed)
    return copy
