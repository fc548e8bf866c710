"""The language-neutral types of parameters and answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeAlias, TypeVar

Value: TypeAlias = Any
"""Plain data of some `Type`.

An array is a list, a map a dict, and a `char` a string of length one. A `ListNode` is the list of
its values, and a `TreeNode` a list as `trees.py` describes, so neither nests, however long it is.
"""

MAX_DEPTH = 100
"""The deepest that a value or a type may nest."""

_Folded = TypeVar("_Folded")


class Tag(Enum):
    """The outermost constructor of a `Type`: a scalar, a linked structure or a container."""

    INT = "int"
    LONG = "long"
    BIGINT = "bigint"
    DOUBLE = "double"
    BOOL = "bool"
    CHAR = "char"
    STRING = "string"
    ANY = "any"
    VOID = "void"
    LIST_NODE = "ListNode"
    TREE_NODE = "TreeNode"
    ARRAY = "array"
    NULLABLE = "nullable"
    MAP = "map"
    SET = "set"
    TUPLE = "tuple"


_FORMS = {
    Tag.ARRAY: "{}[]",
    Tag.NULLABLE: "{}?",
    Tag.MAP: "map<{}>",
    Tag.SET: "set<{}>",
    Tag.TUPLE: "tuple<{}>",
}
LINKED = (Tag.LIST_NODE, Tag.TREE_NODE)
"""The tags of the types that a solution receives as linked nodes."""


@dataclass(frozen=True, slots=True)
class Type:
    """A value's type, as a tree: a tag, and the types of its parts. Walk it with `fold`."""

    tag: Tag
    parts: tuple["Type", ...] = ()

    def __hash__(self) -> int:
        # Types are hashed to look up a reader for every value, and `Enum.__hash__` is slow.
        return hash((id(self.tag), self.parts))

    def fold(self, combine: Callable[["Type", list[_Folded]], _Folded]) -> _Folded:
        """Reduce the type from the leaves up, calling `combine(node, results_of_its_parts)`."""
        return combine(self, [part.fold(combine) for part in self.parts])

    def spelled(self, forms: Mapping[Tag, str]) -> str:
        """Format the type with a template per tag (`{}` is the parts), or else the tag's name."""
        return self.fold(
            lambda node, parts: forms.get(node.tag, node.tag.value).format(", ".join(parts))
        )

    def contains(self, *tags: Tag) -> bool:
        if self.tag in tags or not self.parts:
            return self.tag in tags
        return self.fold(lambda node, parts: node.tag in tags or any(parts))

    @property
    def is_array(self) -> bool:
        return self.tag is Tag.ARRAY

    @property
    def is_linked(self) -> bool:
        return self.tag in LINKED

    @property
    def item(self) -> "Type":
        """The type of what this array, set, linked list or tree holds."""
        return INT if self.is_linked else self.parts[0]

    @property
    def non_null(self) -> "Type":
        return self.parts[0] if self.tag is Tag.NULLABLE else self

    @property
    def innermost(self) -> "Type":
        """The element type under all levels of arrays: `int` for `int[][]`."""
        return self.item.innermost if self.is_array else self

    def __str__(self) -> str:
        return self.spelled(_FORMS)


def array_of(item: Type, depth: int = 1) -> Type:
    return array_of(Type(Tag.ARRAY, (item,)), depth - 1) if depth else item


def nullable(type_: Type) -> Type:
    """Return a type that also allows null. Linked lists, trees and `any` already do."""
    can_be_null = type_.tag in (Tag.NULLABLE, Tag.ANY, *LINKED)
    return type_ if can_be_null else Type(Tag.NULLABLE, (type_,))


INT, LONG, BIGINT, DOUBLE = Type(Tag.INT), Type(Tag.LONG), Type(Tag.BIGINT), Type(Tag.DOUBLE)
BOOL, CHAR, STRING, ANY = Type(Tag.BOOL), Type(Tag.CHAR), Type(Tag.STRING), Type(Tag.ANY)
VOID, LIST_NODE, TREE_NODE = Type(Tag.VOID), Type(Tag.LIST_NODE), Type(Tag.TREE_NODE)
SCALARS = (INT, LONG, BIGINT, DOUBLE, BOOL, CHAR, STRING, ANY)
INTEGERS = frozenset({INT, LONG, BIGINT})
BOUNDS = {INT: (-(2**31), 2**31 - 1), LONG: (-(2**63), 2**63 - 1)}


@dataclass(frozen=True, slots=True)
class Opaque:
    """Stands for a returned object that is not plain data. It equals no expected value."""

    type_name: str
    truthy: bool = True

    def __bool__(self) -> bool:
        return self.truthy

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"
