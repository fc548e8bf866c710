"""Read `compare`, which a spec, a group and a case may each give."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeAlias

from judge.model.problem import Comparison, Function
from judge.model.source import Source
from judge.model.types import Scalar
from judge.workspace.faults import Faults
from judge.workspace.fields import read_amount, read_fields, read_flag, read_list, read_text
from judge.workspace.nodes import Node

KEYS = tuple(field.name for field in fields(Comparison))

Overrides: TypeAlias = dict[str, Any]
"""The fields of a `Comparison` that one `compare` sets."""
FindChecker: TypeAlias = Callable[[str, int], Source]
"""Given a checker's name and the line that names it, returns it or raises a `Fault`."""


def read_overrides(node: Node, find_checker: FindChecker, faults: Faults) -> Overrides:
    overrides: Overrides = {}
    for key, child in read_fields(node, "compare", KEYS, faults).items():
        with faults:
            overrides[key] = _read_key(key, child, find_checker)
    return overrides


def override(base: Comparison, overrides: Overrides) -> Comparison:
    if "tolerance" in overrides:
        # Otherwise the inherited pair would silently win over the nearer setting.
        base = replace(base, absolute_tolerance=None, relative_tolerance=None)
    return replace(base, **overrides)


def idle_keys(function: Function | None) -> dict[str, str]:
    """Return the keys that can have no effect on a problem's answers, each with the reason."""
    if function is None:
        return dict.fromkeys(("unordered", "truthiness"), "the answer is standard output")
    idle = dict.fromkeys(("exact_spacing", "tolerate_integers"), "it is for standard output")
    if not function.returns.depth and function.returns.scalar is not Scalar.ANY:
        idle["unordered"] = "the answer is not an array"
    return idle


def _read_key(key: str, node: Node, find_checker: FindChecker) -> Any:
    if key.endswith("tolerance"):
        return None if node.is_null else read_amount(node, key)
    if key == "checker":
        return None if node.is_null else find_checker(read_text(node, key), node.line)
    if key == "checker_args":
        return tuple(read_text(item, "a checker's argument") for item in read_list(node, key))
    return read_flag(node, key)
