"""A dataclass for values that are made for every result."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Value = TypeVar("_Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick_dataclass(cls: type[_Value]) -> type[_Value]:
    """Only mypy keeps it frozen: with `frozen=True`, one takes five times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
