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
"""The types that a solution sees as nodes."""


@dataclass(frozen=True, slots=True)
class Type:
    """A tree. `fold` is the one way to walk it: each job gives a rule or a table by `Tag`."""

    tag: Tag
    parts: tuple["Type", ...] = ()

    def __hash__(self) -> int:
        # Readers are looked up by type for each value, and an enum's own hash is slow.
        return hash((id(self.tag), self.parts))

    def fold(self, combine: Callable[["Type", list[_Folded]], _Folded]) -> _Folded:
        """Combine each node with what its parts gave, from the leaves up."""
        return combine(self, [part.fold(combine) for part in self.parts])

    def spelled(self, forms: Mapping[Tag, str]) -> str:
        """Write the type. In a form, `{}` stands for the parts; the default is the tag's name."""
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
        """What is left when the arrays around it are taken away."""
        return self.item.innermost if self.is_array else self

    def __str__(self) -> str:
        return self.spelled(_FORMS)


def array_of(item: Type, depth: int = 1) -> Type:
    return array_of(Type(Tag.ARRAY, (item,)), depth - 1) if depth else item


def nullable(type_: Type) -> Type:
    """An empty linked list or tree is already null, and `any` may be."""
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
