"""Read the text of `problems/<id>.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from judge.model.diagnostic import did_you_mean
from judge.model.problem import Comparison, Function, Group, Param, Problem
from judge.model.types import SPELLINGS, Scalar, Type
from judge.workspace.comparison import FindChecker, Overrides, override, read_overrides
from judge.workspace.constraints import read_constraints
from judge.workspace.faults import Fault, Faults, quoted
from judge.workspace.fields import (
    read_amount,
    read_fields,
    read_flag,
    read_list,
    read_mapping,
    read_prose,
    read_text,
)
from judge.workspace.limits import read_limits
from judge.workspace.nodes import Node, parse
from judge.workspace.values import read_value

FORMAT = 1

_PROSE = ("title", "source", "statement")
_SECTIONS = ("function", "constraints", "limits", "compare", "reference", "libraries", "groups")


@dataclass(frozen=True, slots=True)
class Mention:
    """A name that a spec gives, and that must be found among the files."""

    name: str
    line: int


@dataclass(frozen=True, slots=True)
class Spec:
    """A problem, with the settings that only matter while its files are read."""

    problem: Problem
    reference: Mention | None = None
    libraries: Mapping[Mention, tuple[Mention, ...]] = field(default_factory=dict)
    """Solution glob -> the modules granted."""
    groups: Mapping[Mention, Overrides] = field(default_factory=dict)

    def comparison(self, group: str) -> Comparison:
        """Return the spec's comparison with each group's keys applied, the outermost first."""
        compare = self.problem.compare
        for mention in sorted(self.groups, key=lambda it: len(it.name)):
            if self.groups[mention] and Group(mention.name).holds(group):
                compare = override(compare, self.groups[mention])
        return compare


def read_spec(problem_id: str, text: str, find_checker: FindChecker, faults: Faults) -> Spec:
    """Return as much of the spec as is sound, and note the rest in `faults`."""
    root = parse(text, faults)
    if version := read_mapping(root, "the spec").get("format"):
        _check_format(version)
    fields = read_fields(root, "the spec", ("format", *_PROSE, *_SECTIONS), faults)
    problem: dict[str, Any] = {}
    spec: dict[str, Any] = {}
    if node := fields.get("function"):
        with faults:
            problem["function"] = _read_function(node, faults)
    for key, node in fields.items():
        if node.is_null:
            continue
        with faults:
            if key in _PROSE:
                problem[key] = read_prose(node, key)
            elif key == "constraints" and "function" in problem:
                problem[key] = read_constraints(node, problem["function"], faults)
            elif key == "constraints" and not faults.found and node.value:
                help = "for a stdin/stdout problem, write a validate hook"
                raise Fault("constraints need a function's parameters", node.key.line, help)
            elif key == "limits":
                problem[key] = read_limits(node, faults)
            elif key == "compare":
                problem[key] = override(Comparison(), read_overrides(node, find_checker, faults))
            elif key == "reference":
                spec[key] = _read_mention(node, key)
            elif key == "libraries":
                spec[key] = _read_libraries(node)
            elif key == "groups":
                problem[key], spec[key] = _read_groups(node, find_checker, faults)
    return Spec(Problem(problem_id, **problem), **spec)


def _check_format(node: Node) -> None:
    version = read_value(node, Type(Scalar.INT), "format")
    if version > FORMAT:
        message = f"the spec is in format {version}, and this judge reads only format {FORMAT}"
        raise Fault(message, node.line, "install a newer judge")
    if version < 1:
        raise Fault(f"there is no format {version}", node.line, f"write 'format: {FORMAT}'")


def _read_function(node: Node, faults: Faults) -> Function:
    known = ("class", "name", "params", "returns")
    before = len(faults.found)
    fields = read_fields(node, "function", known, faults, required=("name", "returns"))
    parts: dict[str, Any] = {"params": ()}
    for key, child in fields.items():
        with faults:
            if key == "name":
                parts[key] = _read_identifier(child, "the function's name")
            elif key == "class" and not child.is_null:
                parts["class_name"] = _read_identifier(child, "the class's name")
            elif key == "params":
                parts[key] = _read_params(child, faults)
            elif key == "returns":
                parts[key] = _read_type(child)
    if len(faults.found) > before or faults.is_full:
        # Cases and constraints cannot be checked against half a signature.
        raise faults.found.pop()
    return Function(**parts)


def _read_params(node: Node, faults: Faults) -> tuple[Param, ...]:
    if type(node.value) is list and not node.value:
        return ()
    params = []
    for child in read_mapping(node, "params", "write 'name: type' for each, with no '- '").values():
        with faults:
            name = _read_identifier(child.key, "a parameter's name")
            params.append(Param(name, _read_type(child)))
    return tuple(params)


def _read_identifier(node: Node, what: str) -> str:
    if not (name := read_text(node, what)).isidentifier():
        help = "use letters, digits and underscores, and do not start with a digit"
        raise Fault(f"{what} is not an identifier: {quoted(name)}", node.line, help)
    return name


def _read_type(node: Node) -> Type:
    help = f"the types are {', '.join(it.value for it in Scalar)}, and arrays such as int[]"
    if type(node.value) is not str:
        raise Fault(f"a type must be a name, and this is {node.kind}", node.line, help)
    try:
        return Type.parse(node.value)
    except ValueError:
        name, bracket, rest = node.value[:200].partition("[")
        depth = "[]" * (bracket + rest).count("[")
        close = did_you_mean(name + depth, [spelling + depth for spelling in reversed(SPELLINGS)])
        is_generic = "<" in name or rest[:1].isalpha()
        help = close if close and not is_generic else help
        raise Fault(f"unknown type {quoted(node.value)}", node.line, help) from None


def _read_mention(node: Node, what: str) -> Mention:
    return Mention(read_text(node, what), node.line)


def _read_libraries(node: Node) -> dict[Mention, tuple[Mention, ...]]:
    grants = {}
    for glob, child in read_mapping(node, "libraries", "write 'solution: [module, ...]'").items():
        names = [child] if type(child.value) is str else read_list(child, "a grant")
        grants[Mention(glob, child.key.line)] = tuple(
            _read_mention(name, "a library's name") for name in names
        )
    return grants


def _read_groups(
    node: Node, find_checker: FindChecker, faults: Faults
) -> tuple[tuple[Group, ...], dict[Mention, Overrides]]:
    groups = []
    overrides: dict[Mention, Overrides] = {}
    for name, child in read_mapping(node, "groups", "write 'name: {points: 10}' for each").items():
        with faults:
            known = ("points", "hidden", "compare")
            fields = read_fields(child, f"the group {quoted(name)}", known, faults)
            points, hidden, compare = map(fields.get, known)
            groups.append(
                Group(
                    name,
                    None if points is None or points.is_null else read_amount(points, "points"),
                    hidden is not None and read_flag(hidden, "hidden"),
                )
            )
            keys = read_overrides(compare, find_checker, faults) if compare else {}
            overrides[Mention(name, child.key.line)] = keys
    return tuple(groups), overrides
