"""Write a spec as tidy YAML that reads back the same."""

from collections.abc import Mapping
from dataclasses import fields
from decimal import Decimal

from judge.model.constraints import Constraint
from judge.model.limits import MB, Limits
from judge.model.problem import Answers, Comparison, Group, ProblemSpec
from judge.workspace.kinds import format_of
from judge.workspace.spec.comparison import differences
from judge.workspace.yaml.emit import flow, inline, section, text_entry, word


def spec_text(
    problem: ProblemSpec,
    reference: str | None = None,
    group_compare: Mapping[str, Comparison] | None = None,
) -> str:
    """Write a spec. `group_compare` gives the whole comparison of groups that have their own."""
    lines = []
    for key in ("title", "source", "statement"):
        if text := getattr(problem, key):
            lines += text_entry(key, text)
    lines += format_of(problem.kind).spec_lines()
    constraints = [
        line for name, rule in problem.constraints.items() for line in _constraint(name, rule)
    ]
    lines += section("constraints", constraints)
    if limits := _limits(problem.limits):
        lines.append(f"limits: {flow(limits)}")
    if compare := differences(problem.compare, Comparison()):
        lines.append(f"compare: {flow(compare)}")
    if problem.answers is not Answers.CASES:
        lines.append(f"answers: {problem.answers}")
    if reference not in (None, "reference.py"):
        lines.append(f"reference: {word(str(reference))}")
    lines += section("groups", _groups(problem, group_compare or {}))
    return "\n".join(lines or ["format: 1"]) + "\n"


def _constraint(name: str, constraint: Constraint) -> list[str]:
    rules = {
        field.name: word(value) if field.name == "same_length" else inline(value)
        for field in fields(Constraint)
        if field.name != "items" and (value := getattr(constraint, field.name)) != field.default
    }
    if constraint.items is None:
        return [f"{word(name)}: {flow(rules)}"]
    lines = [f"{key}: {text}" for key, text in rules.items()]
    return section(word(name), lines + _constraint("items", constraint.items))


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


def _groups(problem: ProblemSpec, compare: Mapping[str, Comparison]) -> list[str]:
    groups = {group.name: group for group in problem.groups}
    groups |= {name: Group(name) for name in compare if name not in groups}
    lines = []
    for name, group in groups.items():
        settings = {}
        if group.points is not None:
            settings["points"] = inline(group.points).removesuffix(".0")
        if group.hidden:
            settings["hidden"] = "true"
        if group.answers:
            settings["answers"] = group.answers
        outer = [it for it in compare if it != name and Group(it).holds(name)]
        inherited = compare[max(outer, key=len)] if outer else problem.compare
        if keys := differences(compare.get(name, inherited), inherited):
            settings["compare"] = flow(keys)
        lines.append(f"{word(name)}: {flow(settings)}")
    return lines
