"""Find a C++ solution's function, and write the code that calls it."""

import re
from pathlib import Path

from judge.languages import naming, sources
from judge.model.kinds import Function
from judge.model.types import Tag, Type

_TYPES = {
    Tag.LONG: "long long",
    Tag.BIGINT: "std::string",
    Tag.STRING: "std::string",
    Tag.ARRAY: "std::vector<{}>",
}
# The driver's own templates, in call.hpp.
_READERS = {tag: tag.value.capitalize() for tag in Tag} | {
    Tag.BIGINT: "String",
    Tag.ARRAY: "Array<{}>",
}
_KEYWORDS = """
    alignas alignof and asm auto bool break case catch char class concept const continue default
    delete do double else enum explicit export extern false float for friend goto if inline int
    long mutable namespace new not operator or private protected public register requires return
    short signed sizeof static string struct switch template this throw true try typedef typename
    union unsigned using vector virtual void volatile while xor
"""
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)", re.MULTILINE)
_ACCESS = re.compile(r"\b(public|protected|private)\s*:")
# What these blocks hold is reached as if it stood at the top level. The "C" is already blank.
_OPEN_SCOPE = re.compile(r"\b(?:namespace|extern)\s*\{")


def declaration(function: Function) -> str:
    names = sources.param_names(function, _KEYWORDS.split())
    params = (f"{_spelled(p.type)} {name}" for p, name in zip(function.params, names, strict=True))
    return f"{_spelled(function.returns)} {function.name}({', '.join(params)})"


def caller(code: str, function: Function) -> str | None:
    """Return what follows the solution, or None if its `code` does not have the function."""
    if not (found := _locate(code, function)):
        return None
    owner, name = found
    types = [param.type for param in function.params]
    natural = ", ".join(type_.spelled(_TYPES) for type_ in types)
    # Macros such as `#define int long long` must not reach the driver.
    lines = [f"#undef {macro}" for macro in _MACRO.findall(code) if macro not in found]
    lines += [f"#include <{header}>" for header in ("string", "vector") if header in natural]
    target = sources.filled(
        Path(__file__).with_name("target.cpp.txt"),
        owner=f"class ::{owner}" if owner else "int",
        kinds=", ".join(type_.spelled(_READERS) for type_ in types),
        natural=natural,
        returns_bigint=str(function.returns.contains(Tag.BIGINT)).lower(),
        pointer=f"&O::{name}" if owner else f"(O(), &::{name})",
        callee=f"static_cast<O &>(instance()).{name}" if owner else f"::{name}",
    )
    return "\n".join([*lines, target])


def why_not_callable(code: str, function: Function, errors: str) -> str:
    """Explain the compiler's errors in what `caller` wrote."""
    message = f"cannot be called as {declaration(function)}"
    owner, name = _locate(code, function) or ("", "")
    if not (found := owner and _class_head(code, owner)):
        return message
    # In GCC's words and in Clang's.
    if re.search(rf"error: .*(?:{re.escape(owner)}\(\)'|constructor)", errors):
        return f"{message}: the class has no public constructor without arguments"
    # Clang does not say that this is why a template failed.
    members = sources.outside_blocks(sources.block(code, found.end() - 1)[1:])
    default = "private" if found[0].startswith("class") else "public"
    access = [default, *_ACCESS.findall(re.split(rf"\b{re.escape(name)}\s*\(", members)[0])][-1]
    if access != "public" and _declares(members, name):
        return f"{message}: the method is {access}, so put `public:` before it"
    return message


def _locate(code: str, function: Function) -> tuple[str, str] | None:
    """Return the class, which is empty for a free function, and the function's name."""
    names = [name for name in naming.function_names(function) if _declares(code, name)]
    for owner in naming.class_names(function):
        if found := _class_head(code, owner):
            body = sources.block(code, found.end() - 1)
            inherits = bool(found[1])
            if name := next((it for it in names if inherits or _declares(body, it)), None):
                return owner, name
    top_level = sources.outside_blocks(_OPEN_SCOPE.sub("", code))
    return next((("", name) for name in names if _declares(top_level, name)), None)


def _class_head(code: str, name: str) -> re.Match[str] | None:
    """Match up to the opening brace. The group holds the base classes."""
    head = rf"\b(?:class|struct)\s+{re.escape(name)}\s*(?:final\s*)?(:[^;{{]{{0,500}})?\{{"
    return re.search(head, code)


def _declares(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.:]){re.escape(name)}\s*\(", code))


def _spelled(type_: Type) -> str:
    return type_.spelled(_TYPES).replace("std::", "")
