"""Write specs and cases as YAML that a person is glad to read, and that reads back the same."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from pathlib import Path

from judge.model.case import Case
from judge.model.constraints import Constraint
from judge.model.limits import MB, Limits
from judge.model.problem import Comparison, Function, Group, Problem
from judge.model.source import Source
from judge.model.types import Value
from judge.workspace.comparison import KEYS, override
from judge.workspace.emitting import flow, indented, inline, text_entry, value_entry, word
from judge.workspace.files import read_stream


def spec_text(
    problem: Problem,
    reference: str | None = None,
    group_compare: Mapping[str, Comparison] | None = None,
) -> str:
    """Write a spec. `group_compare` gives the whole comparison of groups that have their own."""
    lines = []
    for key in ("title", "source", "statement"):
        if text := getattr(problem, key):
            lines += text_entry(key, text)
    if problem.function:
        lines += _section("function", _function(problem.function))
    constraints = [
        line for name, rule in problem.constraints.items() for line in _constraint(name, rule)
    ]
    lines += _section("constraints", constraints)
    if limits := _limits(problem.limits):
        lines.append(f"limits: {flow(limits)}")
    if compare := _differences(problem.compare, Comparison()):
        lines.append(f"compare: {flow(compare)}")
    if reference not in (None, "reference.py"):
        lines.append(f"reference: {word(str(reference))}")
    lines += _section("groups", _groups(problem, group_compare or {}))
    return "\n".join(lines or ["format: 1"]) + "\n"


def cases_text(problem: Problem, cases: Iterable[Case]) -> str:
    """Write cases as the items of a block list, so that they can be appended to one."""
    texts = []
    for case in cases:
        first, *rest = _case(problem, case)
        texts.append("\n".join([f"- {first}", *indented(rest)]) + "\n")
    return "\n".join(texts)


def _case(problem: Problem, case: Case) -> list[str]:
    lines = [f"name: {word(case.name)}"] if case.name else []
    if function := problem.function:
        assert isinstance(case.input, tuple)
        args = [
            line
            for param, value in zip(function.params, case.input, strict=True)
            for line in value_entry(word(param.name), value, param.type)
        ]
        lines += _section("args", args)
        lines += value_entry("expected", case.expected, function.returns)
    else:
        lines += text_entry("input", _text(case.input))
        lines += text_entry("expected", _text(case.expected))
    if case.note:
        lines += text_entry("note", case.note)
    if compare := _differences(case.compare, problem.compare):
        lines.append(f"compare: {flow(compare)}")
    return lines


def _text(value: Value) -> str:
    return read_stream(value).decode() if isinstance(value, Path) else str(value)


def _section(key: str, lines: list[str]) -> list[str]:
    return [f"{key}:", *indented(lines)] if lines else []


def _function(function: Function) -> list[str]:
    params = [f"{word(param.name)}: {param.type}" for param in function.params]
    return [
        *([f"class: {word(function.class_name)}"] if function.class_name else []),
        f"name: {word(function.name)}",
        *_section("params", params),
        f"returns: {function.returns}",
    ]


def _constraint(name: str, constraint: Constraint) -> list[str]:
    rules = {
        field.name: word(value) if field.name == "same_length" else inline(value)
        for field in fields(Constraint)
        if field.name != "items" and (value := getattr(constraint, field.name)) != field.default
    }
    if constraint.items is None:
        return [f"{word(name)}: {flow(rules)}"]
    lines = [f"{key}: {text}" for key, text in rules.items()]
    return _section(word(name), lines + _constraint("items", constraint.items))


def _limits(limits: Limits) -> dict[str, str]:
    """Write the limits that are not the defaults, with every digit that they have."""
    written = {}
    if limits.time != Limits().time:
        seconds = Decimal(repr(limits.time))
        number, unit = (seconds * 1000, "ms") if seconds < 1 else (seconds, "s")
        written["time"] = f"{number.normalize():f}{unit}"
    for key in ("memory", "output"):
        if (size := getattr(limits, key)) != getattr(Limits(), key):
            scale, unit = next(
                it for it in ((MB, "MB"), (1024, "KB"), (1, "B")) if size % it[0] == 0
            )
            written[key] = f"{size // scale}{unit}"
    return written


def _groups(problem: Problem, compare: Mapping[str, Comparison]) -> list[str]:
    groups = {group.name: group for group in problem.groups}
    groups |= {name: Group(name) for name in compare if name not in groups}
    lines = []
    for name, group in groups.items():
        settings = {}
        if group.points is not None:
            settings["points"] = inline(group.points).removesuffix(".0")
        if group.hidden:
            settings["hidden"] = "true"
        outer = [it for it in compare if it != name and Group(it).holds(name)]
        inherited = compare[max(outer, key=len)] if outer else problem.compare
        if keys := _differences(compare.get(name, inherited), inherited):
            settings["compare"] = flow(keys)
        lines.append(f"{word(name)}: {flow(settings)}")
    return lines


def _differences(compare: Comparison, base: Comparison) -> dict[str, str]:
    """Write the keys that turn `base` into `compare`."""
    written = {}
    for key in KEYS:
        if (value := getattr(compare, key)) != getattr(base, key):
            written[key] = word(value.main.name) if isinstance(value, Source) else inline(value)
            base = override(base, {key: value})
    return written
