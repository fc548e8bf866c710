"""The language-neutral types of parameters and answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeAlias, TypeVar

Value: TypeAlias = Any
"""Plain data of some `Type`. Arrays are lists, and a `char` is a string of length one."""

MAX_DEPTH = 100
"""How deep a value may nest."""

_Folded = TypeVar("_Folded")


class Tag(Enum):
    """What a node of a type's tree is."""

    INT = "int"
    LONG = "long"
    BIGINT = "bigint"
    DOUBLE = "double"
    BOOL = "bool"
    CHAR = "char"
    STRING = "string"
    ANY = "any"
    ARRAY = "array"


@dataclass(frozen=True, slots=True)
class Type:
    """A tree. `fold` is the one way to walk it: each job gives a rule or a table by `Tag`."""

    tag: Tag
    parts: tuple["Type", ...] = ()

    def __hash__(self) -> int:
        # Readers are looked up by type for each value, and an enum's own hash is slow.
        return hash((id(self.tag), self.parts))

    @staticmethod
    def parse(text: str) -> "Type":
        """Read a type such as `string[][]`, or raise ValueError."""
        name = "".join(text.split())
        depth = 0
        while name.endswith("[]") and depth < MAX_DEPTH:
            name, depth = name[:-2], depth + 1
        if name not in SPELLINGS:
            raise ValueError(f"unknown type {text!r}")
        return array_of(SPELLINGS[name], depth)

    def fold(self, combine: Callable[["Type", list[_Folded]], _Folded]) -> _Folded:
        """Combine each node with what its parts gave, from the leaves up."""
        return combine(self, [part.fold(combine) for part in self.parts])

    def spelled(self, forms: Mapping[Tag, str]) -> str:
        """Write the type. In a form, `{}` stands for the parts; the default is the tag's name."""
        return self.fold(
            lambda node, parts: forms.get(node.tag, node.tag.value).format(", ".join(parts))
        )

    def contains(self, tag: Tag) -> bool:
        return self.fold(lambda node, parts: node.tag is tag or any(parts))

    @property
    def is_array(self) -> bool:
        return self.tag is Tag.ARRAY

    @property
    def item(self) -> "Type":
        """The type of this array's elements."""
        return self.parts[0]

    @property
    def innermost(self) -> "Type":
        """What is left when the arrays around it are taken away."""
        return self.item.innermost if self.is_array else self

    def __str__(self) -> str:
        return self.spelled({Tag.ARRAY: "{}[]"})


def array_of(item: Type, depth: int = 1) -> Type:
    return array_of(Type(Tag.ARRAY, (item,)), depth - 1) if depth else item


INT, LONG, BIGINT, DOUBLE = Type(Tag.INT), Type(Tag.LONG), Type(Tag.BIGINT), Type(Tag.DOUBLE)
BOOL, CHAR, STRING, ANY = Type(Tag.BOOL), Type(Tag.CHAR), Type(Tag.STRING), Type(Tag.ANY)
SCALARS = (INT, LONG, BIGINT, DOUBLE, BOOL, CHAR, STRING, ANY)
INTEGERS = frozenset({INT, LONG, BIGINT})
BOUNDS = {INT: (-(2**31), 2**31 - 1), LONG: (-(2**63), 2**63 - 1)}
SPELLINGS = {str(scalar): scalar for scalar in SCALARS} | {
    "String": STRING,
    "str": STRING,
    "boolean": BOOL,
    "float": DOUBLE,
}


@dataclass(frozen=True, slots=True)
class Opaque:
    """Stands for a returned object that is not plain data. It equals no expected value."""

    type_name: str
    truthy: bool = True

    def __bool__(self) -> bool:
        return self.truthy

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"
