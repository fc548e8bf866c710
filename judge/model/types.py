"""The language-neutral types of parameters and answers."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, Self, TypeAlias

Value: TypeAlias = Any
"""Plain data of some `Type`. Arrays are lists, and a `char` is a string of length one."""

MAX_DEPTH = 100
"""How deep a value may nest."""


class Scalar(Enum):
    INT = "int"
    LONG = "long"
    BIGINT = "bigint"
    DOUBLE = "double"
    BOOL = "bool"
    CHAR = "char"
    STRING = "string"
    ANY = "any"


SPELLINGS = {scalar.value: scalar for scalar in Scalar} | {
    "String": Scalar.STRING,
    "str": Scalar.STRING,
    "boolean": Scalar.BOOL,
    "float": Scalar.DOUBLE,
}
INTEGERS = frozenset({Scalar.INT, Scalar.LONG, Scalar.BIGINT})
BOUNDS = {Scalar.INT: (-(2**31), 2**31 - 1), Scalar.LONG: (-(2**63), 2**63 - 1)}


@dataclass(frozen=True, slots=True)
class Type:
    """A scalar inside `depth` levels of array."""

    scalar: Scalar
    depth: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a type such as `string[][]`, or raise ValueError."""
        name = "".join(text.split())
        depth = 0
        while name.endswith("[]") and depth < MAX_DEPTH:
            name, depth = name[:-2], depth + 1
        if name not in SPELLINGS:
            raise ValueError(f"unknown type {text!r}")
        return cls(SPELLINGS[name], depth)

    @property
    def item(self) -> "Type":
        """The type of this array's elements."""
        return Type(self.scalar, self.depth - 1)

    def __str__(self) -> str:
        return self.scalar.value + "[]" * self.depth


@dataclass(frozen=True, slots=True)
class Opaque:
    """Stands for a returned object that is not plain data. It equals no expected value."""

    type_name: str
    truthy: bool = True

    def __bool__(self) -> bool:
        return self.truthy

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"
