"""Parse a type in a spec, written in the judge's syntax or in that of Python, C++ or Java."""

import re

from judge.model.types import ANY, LINKED, MAX_DEPTH, SCALARS, VOID, Tag, Type, array_of, nullable

_ALIASES = {
    "int": ("integer", "short", "int32_t"),
    "long": ("long long", "long int", "long long int", "int64_t", "unsigned int", "uint32_t"),
    "bigint": ("biginteger",),
    "double": ("float",),
    "bool": ("boolean",),
    "char": ("character",),
    "string": ("str",),
    "void": ("none",),
}
NAMES = {str(type_).lower(): type_ for type_ in (*SCALARS, *map(Type, LINKED), VOID)}
NAMES |= {alias: NAMES[name] for name, aliases in _ALIASES.items() for alias in aliases}
"""Maps each lower-case name and alias of a non-generic type to that type."""
_GENERIC_NAMES = {
    Tag.ARRAY: "list vector array arraylist linkedlist sequence",
    Tag.NULLABLE: "optional",
    Tag.MAP: "map dict unordered_map hashmap treemap mapping",
    Tag.SET: "set unordered_set hashset treeset frozenset",
    Tag.TUPLE: "tuple pair",
}
_GENERICS = {name: tag for tag, names in _GENERIC_NAMES.items() for name in names.split()}
_FORMS = {Tag.ARRAY: "T[]", Tag.NULLABLE: "T?", Tag.MAP: "map<K, V>", Tag.SET: "set<T>"}

_IGNORED = re.compile(r"\b(?:std::|typing\.|java\.\w+\.|const\b|struct\b)|['\"&]", re.IGNORECASE)
_TOKEN = re.compile(r"\w+(?:\s+\w+)*|\[\s*\]|\.\.\.|\S")
_CLOSERS = {"<": ">", "[": "]"}
_MAX_LENGTH = 2000
_TOO_DEEP = f"it nests more than {MAX_DEPTH} deep"


class TypeSyntaxError(ValueError):
    """Raised when a type cannot be parsed. `name` is the unknown type name, if that is why."""

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason)
        self.name = name


def parse_type(text: str) -> Type:
    """Parse a type such as `string[][]` or `List[Optional[int]]`, or raise TypeSyntaxError."""
    if len(text) > _MAX_LENGTH:
        raise TypeSyntaxError("it is too long")
    parser = _Parser(text)
    type_ = parser.union(0)
    if parser.tokens:
        raise TypeSyntaxError(f"'{parser.tokens[-1]}' is out of place")
    return type_


class _Parser:
    """A recursive-descent parser of types. `tokens` is a stack, with the next token last."""

    def __init__(self, text: str) -> None:
        tokens = _TOKEN.findall(_IGNORED.sub(" ", text))
        self.tokens = [" ".join(token.split()).replace("[ ]", "[]") for token in reversed(tokens)]

    def union(self, depth: int) -> Type:
        if depth > MAX_DEPTH:
            raise TypeSyntaxError(_TOO_DEEP)
        members = [self._suffixed(depth)]
        while self._take("|"):
            members.append(self._suffixed(depth))
        return _union(members)

    def _suffixed(self, depth: int) -> Type:
        type_ = self._named(depth)
        if type_.is_linked:
            self._take("*")
        while type_.fold(lambda _, heights: 1 + max(heights, default=-1)) <= MAX_DEPTH:
            if self._take("[]"):
                type_ = _generic(Tag.ARRAY, [type_])
            elif self._take("?"):
                type_ = _generic(Tag.NULLABLE, [type_])
            else:
                return type_
        raise TypeSyntaxError(_TOO_DEEP)

    def _named(self, depth: int) -> Type:
        if not (self.tokens and self.tokens[-1][0].isalpha()):
            raise TypeSyntaxError("a name is missing")
        name = self.tokens.pop()
        if type_ := NAMES.get(lowered := name.lower()):
            return type_
        if lowered not in _GENERICS and lowered != "union":
            raise TypeSyntaxError(f"there is no type '{name}'", name)
        if not (self.tokens and (closer := _CLOSERS.get(self.tokens.pop()))):
            raise TypeSyntaxError(f"'{name}' does not say what it holds")
        parts, tag = [self.union(depth + 1)], _GENERICS.get(lowered)
        while self._take(","):
            if tag is Tag.TUPLE and len(parts) == 1 and self._take("..."):
                tag = Tag.ARRAY
            else:
                parts.append(self.union(depth + 1))
        if not self._take(closer):
            raise TypeSyntaxError(f"a '{closer}' is missing")
        return _generic(tag, parts) if tag else _union(parts)

    def _take(self, token: str) -> bool:
        if is_next := self.tokens[-1:] == [token]:
            self.tokens.pop()
        return is_next


def _union(members: list[Type]) -> Type:
    if len(members) == 1:
        return members[0]
    if len(others := set(members) - {VOID}) != 1:
        raise TypeSyntaxError("the only union is that of one type and None")
    return nullable(others.pop()) if VOID in members else members[0]


def _generic(tag: Tag, parts: list[Type]) -> Type:
    if VOID in parts:
        raise TypeSyntaxError("void cannot be part of a type")
    if tag in _FORMS and len(parts) != (2 if tag is Tag.MAP else 1):
        raise TypeSyntaxError(f"it does not have the parts of {_FORMS[tag]}")
    if tag in (Tag.MAP, Tag.SET) and (parts[0] not in SCALARS or parts[0] == ANY):
        what = "a map's key" if tag is Tag.MAP else "a set's member"
        raise TypeSyntaxError(f"{what} must be a number, a bool, a char or a string")
    if tag is Tag.NULLABLE:
        return nullable(parts[0])
    return array_of(parts[0]) if tag is Tag.ARRAY else Type(tag, tuple(parts))
