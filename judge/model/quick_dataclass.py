"""Dataclasses that are cheap to create, copy and pickle, for each case's or result's values."""

import copyreg
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Value = TypeVar("_Value")
_values_of: dict[type, Callable[[Any], tuple[Any, ...]]] = {}
_FEWEST_BY_FIELD = 30
"""The shortest sequence that `ByField` pickles by field, since each field has a fixed cost."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick_dataclass(cls: type[_Value]) -> type[_Value]:
    """Make a dataclass that only mypy treats as frozen: `frozen=True` is five times slower."""
    made: Any = dataclass(slots=True, unsafe_hash=True)(cls)
    getter = attrgetter(*(member.name for member in fields(made)))
    _values_of[made] = getter if len(fields(made)) > 1 else lambda value: (getter(value),)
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


class ByField:
    """A sequence that is pickled one field at a time, and is unpickled as a tuple.

    For many instances of one `quick_dataclass` this is about twice as quick.
    """

    def __init__(self, values: Sequence[Any]) -> None:
        self._values = values

    def __reduce__(self) -> tuple[Any, ...]:
        values = self._values
        kind: type = type(values[0]) if len(values) >= _FEWEST_BY_FIELD else object
        if kind not in _values_of or set(map(type, values)) != {kind}:
            return tuple, (values,)
        columns = (list(map(attrgetter(member.name), values)) for member in fields(kind))
        return _from_columns, (kind, *map(ByField, columns))


def _from_columns(kind: type[_Value], *columns: Sequence[Any]) -> tuple[_Value, ...]:
    return tuple(map(kind, *columns))
