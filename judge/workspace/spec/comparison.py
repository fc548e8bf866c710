"""Read and write `compare`, which a spec, a group and a case may each give."""

from dataclasses import fields, replace
from typing import Any, TypeAlias

from judge.model.diagnostic import Diagnostics, InputError
from judge.model.problem import Comparison
from judge.model.source import Source
from judge.workspace.kinds.format import FindProgram
from judge.workspace.spec.programs import read_arguments
from judge.workspace.yaml.emit import inline, word
from judge.workspace.yaml.fields import read_amount, read_fields, read_flag, read_text
from judge.workspace.yaml.nodes import Node

KEYS = tuple(field.name for field in fields(Comparison))

_THIRD_VALUES = {
    "unordered": (
        "all",
        "true ignores the order of the outermost array, and all ignores it at every depth",
    ),
    "tuples_as_lists": ("all", "true is for the whole answer, and all for tuples at every depth"),
    "lines": ("stripped", "with stripped, only a line of numbers may differ between its ends"),
}
"""The keys that take a word besides true and false: that word, and what it means."""

Overrides: TypeAlias = dict[str, Any]
"""The fields of a `Comparison` that one `compare` sets."""


def read_overrides(node: Node, find_checker: FindProgram, diagnostics: Diagnostics) -> Overrides:
    overrides: Overrides = {}
    for key, child in read_fields(node, "compare", KEYS, diagnostics).items():
        with diagnostics:
            overrides[key] = _read_key(key, child, find_checker)
    return overrides


def override(base: Comparison, overrides: Overrides) -> Comparison:
    if "tolerance" in overrides:
        # Otherwise inherited absolute and relative tolerances would silently win over this one.
        base = replace(base, absolute_tolerance=None, relative_tolerance=None)
    return replace(base, **overrides)


def differences(compare: Comparison, base: Comparison) -> dict[str, str]:
    """Return the `compare` keys, with values as YAML text, that turn `base` into `compare`."""
    written = {}
    for key in KEYS:
        if (value := getattr(compare, key)) != getattr(base, key):
            plain = value.main.name if isinstance(value, Source) else value
            written[key] = word(plain) if isinstance(plain, str) else inline(plain)
            base = override(base, {key: value})
    return written


def _read_key(key: str, node: Node, find_checker: FindProgram) -> Any:
    if key.endswith("tolerance"):
        return None if node.is_null else read_amount(node, key)
    if key == "checker":
        return None if node.is_null else find_checker(read_text(node, key), node.line)
    if key == "checker_args":
        return read_arguments(node, key)
    if key in _THIRD_VALUES:
        return _read_flag_or_word(node, key)
    return read_flag(node, key)


def _read_flag_or_word(node: Node, key: str) -> bool | str:
    third, help = _THIRD_VALUES[key]
    if type(node.value) is str and node.value.lower() == third:
        return third
    try:
        return read_flag(node, key)
    except InputError:
        raise InputError(f"{key} must be true, false or {third}", node.line, help) from None
