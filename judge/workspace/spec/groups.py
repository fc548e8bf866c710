"""Read and write a spec's `groups`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.problem import Acceptance, Aggregate, Answers, Comparison, Group, OnReject
from judge.workspace.kinds.format import FindProgram
from judge.workspace.spec.comparison import Overrides, differences, read_overrides
from judge.workspace.spec.programs import read_arguments, read_generator_line
from judge.workspace.yaml.emit import flow, inline, section, word
from judge.workspace.yaml.fields import (
    Mention,
    read_choice,
    read_fields,
    read_flag,
    read_mapping,
    read_mentions,
    read_points,
    read_text,
)
from judge.workspace.yaml.nodes import Node

KEYS = (
    *("points", "hidden", "compare", "answers", "aggregate", "requires", "on_reject", "accept"),
    *("validator_args", "generate"),
)
_CHOICES = {"aggregate": Aggregate, "on_reject": OnReject, "accept": Acceptance}


class GroupReader:
    """Reads a spec's `groups`, with their `compare` overrides and the groups that they require."""

    def __init__(self, find_program: FindProgram, diagnostics: Diagnostics) -> None:
        self._find_program, self._diagnostics = find_program, diagnostics
        self.groups: list[Group] = []
        self.overrides: dict[Mention, Overrides] = {}
        self.required: list[Mention] = []

    def read(self, node: Node) -> None:
        help = "write 'name: {points: 10}' for each"
        for name, child in read_mapping(node, "groups", help).items():
            with self._diagnostics:
                what = f"the group {quoted(name)}"
                nodes = read_fields(child, what, KEYS, self._diagnostics)
                settings = {
                    key: self._read_key(key, node)
                    for key, node in nodes.items()
                    if not node.is_null or key == "hidden"
                }
                self.overrides[Mention(name, child.key.line)] = settings.pop("compare", {})
                self.groups.append(Group(name, **settings))

    def _read_key(self, key: str, node: Node) -> Any:
        if key in _CHOICES:
            return read_choice(node, key, _CHOICES[key])
        if key == "points":
            return read_points(node, key)
        if key == "hidden":
            return read_flag(node, key)
        if key == "answers":
            return read_answers(node)
        if key == "requires":
            self.required += (mentions := read_mentions(node, key, "a group's name"))
            return tuple(mention.name for mention in mentions)
        if key == "validator_args":
            return read_arguments(node, key)
        if key == "generate":
            lines = read_mentions(node, key, "a generator's line")
            return tuple(read_generator_line(line, self._find_program) for line in lines)
        return read_overrides(node, self._find_program, self._diagnostics)


def read_answers(node: Node) -> Answers:
    if (text := read_text(node, "answers")) not in tuple(Answers):
        help = "write 'answers: reference', and name the solution with the key 'reference'"
        raise InputError(f"answers must be reference or cases, not {quoted(text)}", node.line, help)
    return Answers(text)


def group_lines(
    stated: Iterable[Group], default: Comparison, compare: Mapping[str, Comparison]
) -> list[str]:
    """Write a spec's `groups`. `compare` has the full comparison of each group that sets one."""
    groups = {group.name: group for group in stated}
    groups |= {name: Group(name) for name in compare if name not in groups}
    lines = []
    for name, group in groups.items():
        settings = _settings(group)
        outer = [other for other in compare if other != name and Group(other).holds(name)]
        inherited = compare[max(outer, key=len)] if outer else default
        if keys := differences(compare.get(name, inherited), inherited):
            settings["compare"] = flow(keys)
        if generate := section("generate", [f"- {word(str(line))}" for line in group.generate]):
            entries = [f"{key}: {text}" for key, text in settings.items()]
            lines += section(word(name), entries + generate)
        else:
            lines.append(f"{word(name)}: {flow(settings)}")
    return lines


def _settings(group: Group) -> dict[str, str]:
    return {
        field.name: str(value) if isinstance(value, str) else inline(value).removesuffix(".0")
        for field in fields(Group)
        if field.name not in ("name", "generate")
        and (value := getattr(group, field.name)) != field.default
    }
