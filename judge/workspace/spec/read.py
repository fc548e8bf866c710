"""Read the text of `problems/<id>.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import Stdio
from judge.model.problem import Answers, Comparison, Group, ProblemSpec
from judge.model.types import INT
from judge.workspace.kinds import KIND_READERS, read_kind
from judge.workspace.spec.comparison import FindChecker, Overrides, override, read_overrides
from judge.workspace.spec.constraints import read_constraints
from judge.workspace.spec.limits import read_limits
from judge.workspace.yaml.fields import (
    read_amount,
    read_fields,
    read_flag,
    read_list,
    read_mapping,
    read_prose,
    read_text,
)
from judge.workspace.yaml.nodes import Node, parse
from judge.workspace.yaml.values import read_value

FORMAT = 1

_PROSE = ("title", "source", "statement")
_SECTIONS = (
    *KIND_READERS,
    "constraints",
    "limits",
    "compare",
    "answers",
    "reference",
    "libraries",
    "groups",
)


@dataclass(frozen=True, slots=True)
class Mention:
    """A name that a spec gives, and that must be found among the files."""

    name: str
    line: int


@dataclass(frozen=True, slots=True)
class Spec:
    """A problem, with the settings that only matter while its files are read."""

    problem: ProblemSpec
    is_kind_known: bool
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


def read_spec(
    problem_id: str, text: str, find_checker: FindChecker, diagnostics: Diagnostics
) -> Spec:
    """Return as much of the spec as is sound, and note the errors of the rest."""
    root = parse(text, diagnostics)
    if version := read_mapping(root, "the spec").get("format"):
        _check_format(version)
    fields = read_fields(root, "the spec", ("format", *_PROSE, *_SECTIONS), diagnostics)
    kind = read_kind(fields, diagnostics)
    problem: dict[str, Any] = {"kind": kind or Stdio()}
    spec: dict[str, Any] = {}
    for key, node in fields.items():
        if node.is_null:
            continue
        with diagnostics:
            if key in _PROSE:
                problem[key] = read_prose(node, key)
            elif key == "constraints" and kind:
                problem[key] = read_constraints(node, kind.params, diagnostics)
            elif key == "constraints" and not diagnostics.errors and node.value:
                help = "for a stdin/stdout problem, write a validate hook"
                raise InputError("constraints need a function's parameters", node.key.line, help)
            elif key == "limits":
                problem[key] = read_limits(node, diagnostics)
            elif key == "compare":
                problem[key] = override(
                    Comparison(), read_overrides(node, find_checker, diagnostics)
                )
            elif key == "answers":
                problem[key] = _read_answers(node)
            elif key == "reference":
                spec[key] = _read_mention(node, key)
            elif key == "libraries":
                spec[key] = _read_libraries(node)
            elif key == "groups":
                problem[key], spec[key] = _read_groups(node, find_checker, diagnostics)
    # A spec with errors may have lost the key that states its kind.
    is_kind_known = kind is not None or not diagnostics.errors
    return Spec(ProblemSpec(problem_id, **problem), is_kind_known, **spec)


def _check_format(node: Node) -> None:
    version = read_value(node, INT, "format")
    if version > FORMAT:
        message = f"the spec is in format {version}, and this judge reads only format {FORMAT}"
        raise InputError(message, node.line, "install a newer judge")
    if version < 1:
        raise InputError(f"there is no format {version}", node.line, f"write 'format: {FORMAT}'")


def _read_answers(node: Node) -> Answers:
    if (text := read_text(node, "answers")) not in tuple(Answers):
        help = "write 'answers: reference', and name the solution with the key 'reference'"
        raise InputError(f"answers must be reference or cases, not {quoted(text)}", node.line, help)
    return Answers(text)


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
    node: Node, find_checker: FindChecker, diagnostics: Diagnostics
) -> tuple[tuple[Group, ...], dict[Mention, Overrides]]:
    groups = []
    overrides: dict[Mention, Overrides] = {}
    for name, child in read_mapping(node, "groups", "write 'name: {points: 10}' for each").items():
        with diagnostics:
            known = ("points", "hidden", "compare", "answers")
            fields = read_fields(child, f"the group {quoted(name)}", known, diagnostics)
            points, hidden, compare, answers = map(fields.get, known)
            groups.append(
                Group(
                    name,
                    None if points is None or points.is_null else read_amount(points, "points"),
                    hidden is not None and read_flag(hidden, "hidden"),
                    None if answers is None or answers.is_null else _read_answers(answers),
                )
            )
            keys = read_overrides(compare, find_checker, diagnostics) if compare else {}
            overrides[Mention(name, child.key.line)] = keys
    return tuple(groups), overrides
