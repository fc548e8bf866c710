"""Work out which names to predefine for a Python file, and which module each comes from.

Only the names that a file uses are defined, once per batch. So a case costs no more than if the
file had imported them itself.
"""

import ast
import builtins
import symtable
import typing
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TypeAlias

from judge.model.settings import Prelude

Predefined: TypeAlias = dict[str, tuple[str, str]]
"""Maps a predefined name to (module, attribute). The attribute is "" for the module itself."""

_TYPING = {name: ("typing", name) for name in typing.__all__}
# A later module's name wins, so `Counter` is the class, and not the alias in `typing`.
_LEETCODE_MODULES = (
    *("typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math"),
    *("random", "statistics", "itertools", "functools", "operator", "io", "sys", "json"),
)
_APPS_MODULES = {"np": "numpy", "time": "time", "fractions": "fractions"}
_SORTED_CONTAINERS = ("SortedList", "SortedKeyList", "SortedSet", "SortedDict")


def predefined_for(source: bytes, nodes: list[ast.AST], prelude: Prelude) -> Predefined:
    if prelude is Prelude.NONE:
        return {}
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and not node.col_offset:
            used -= {alias.asname or alias.name for alias in node.names}
    predefined = {name: _TYPING[name] for name in sorted(used & _TYPING.keys())}
    if prelude in (Prelude.LEETCODE, Prelude.APPS):
        # Count only globals, so that a local variable called `mean` does not load `statistics`.
        wanted = used.intersection(_globals_read(symtable.symtable(source, "", "exec")))  # type: ignore[arg-type]
        predefined |= {name: home for name in sorted(wanted) if (home := _origin(name, nodes))}
    if prelude is Prelude.APPS:
        predefined |= {
            name: (_APPS_MODULES[name], "") for name in sorted(wanted & {*_APPS_MODULES})
        }
    return predefined


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        # In a class, `gcd = staticmethod(gcd)` reads a global whose name it also binds.
        if symbol.is_referenced() and (symbol.is_global() or isinstance(table, symtable.Class)):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def _origin(name: str, nodes: list[ast.AST]) -> tuple[str, str] | None:
    if name in _SORTED_CONTAINERS or name == "sortedcontainers":
        return "sortedcontainers", name if name in _SORTED_CONTAINERS else ""
    member = _star_imports().get(name)
    # `bisect`, `copy`, `datetime` and `random` each name a module and something in it.
    if name in _LEETCODE_MODULES and (not member or _is_used_as_module(name, nodes)):
        return name, ""
    return member


def _is_used_as_module(name: str, nodes: list[ast.AST]) -> bool:
    return any(
        isinstance(node, ast.Attribute)
        and getattr(node.value, "id", None) == name
        and hasattr(import_module(name), node.attr)
        for node in nodes
    )


@cache
def _star_imports() -> Predefined:
    """Return the names from `import *` of LeetCode's modules, except built-ins such as `pow`."""
    members = {}
    for name in _LEETCODE_MODULES:
        module = import_module(name)
        for member in getattr(module, "__all__", None) or dir(module):
            if not member.startswith("_") and not hasattr(builtins, member):
                members[member] = name, member
    return members
