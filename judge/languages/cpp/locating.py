"""Find a C++ solution's functions and classes in its code, without parsing it."""

import re
from typing import NamedTuple

from judge.languages import naming, sources
from judge.model.kinds import Called, Function

_ACCESS = re.compile(r"\b(public|protected|private)\s*:")
# Names in these blocks act as top-level ones. `code_only` has blanked the "C" of `extern "C"`.
_OPEN_SCOPE = re.compile(r"\b(?:namespace|extern)\s*\{")
_ANY_SCOPE = re.compile(r"\b(?:namespace(?:\s+\w+)?|extern)\s*\{")


class QualifiedName(NamedTuple):
    owner: str
    """The name of the function's class, or "" for a free function."""
    name: str


def locate(code: str, called: Called, function: Function) -> QualifiedName | None:
    if function is called.constructor:
        has_class = _class_head(code, function.name)
        return QualifiedName(function.name, function.name) if has_class else None
    names = [name for name in naming.function_names(called, function) if _declares(code, name)]
    for owner in naming.class_names(called):
        if head := _class_head(code, owner):
            members, inherits = _members(code, head), bool(head[1])
            for name in names:
                if inherits or _declares(members, name):
                    return QualifiedName(owner, name)
    top_level = "" if called.constructor else sources.outside_blocks(_OPEN_SCOPE.sub("", code))
    return next((QualifiedName("", name) for name in names if _declares(top_level, name)), None)


def access_to(code: str, place: QualifiedName) -> str:
    """Return a method's access: `public`, `protected` or `private`. Inherited means `public`."""
    head = _class_head(code, place.owner)
    if not head or not _declares(members := _members(code, head), place.name):
        return "public"
    default = "private" if head[0].startswith("class") else "public"
    before = re.split(rf"\b{re.escape(place.name)}\s*\(", members)[0]
    return [default, *_ACCESS.findall(before)][-1]


def defines_type(code: str, name: str) -> bool:
    """Whether the code defines the type `name` outside every class and function."""
    outer = sources.outside_blocks(_ANY_SCOPE.sub("", code))
    alias = rf"\busing\s+{name}\s*=|\btypedef\b[^;]*\b{name}\s*;|#\s*define\s+{name}\b"
    return bool(_class_head(outer, name) or re.search(alias, outer))


def _members(code: str, head: re.Match[str]) -> str:
    return sources.outside_blocks(sources.block(code, head.end() - 1)[1:])


def _class_head(code: str, name: str) -> re.Match[str] | None:
    """Match a class's definition up to its opening brace. Group 1 holds the base classes."""
    head = rf"\b(?:class|struct)\s+{re.escape(name)}\s*(?:final\s*)?(:[^;{{]{{0,500}})?\{{"
    return re.search(head, code)


def _declares(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.])(?<!::){re.escape(name)}\s*\(", code))
