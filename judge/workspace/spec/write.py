"""Write a spec as tidy YAML that reads back the same."""

from collections.abc import Mapping
from dataclasses import fields

from judge.model.constraints import Constraint
from judge.model.limits import Limits
from judge.model.problem import Answers, Comparison, Isolation, ProblemSpec, ProgramProtocol
from judge.model.verdict import StatedExpectation
from judge.workspace.kinds.registry import format_of
from judge.workspace.spec.comparison import differences
from judge.workspace.spec.groups import group_lines
from judge.workspace.spec.limits import limit_entries
from judge.workspace.spec.programs import program_lines
from judge.workspace.spec.settings import settings_lines
from judge.workspace.spec.solutions import entry_lines, expectation_lines
from judge.workspace.yaml.emit import flow, inline, section, text_entry, word

_NO_LIMITS = Limits(0, 0, 0)


def spec_text(
    problem: ProblemSpec,
    reference: str | None = None,
    group_compare: Mapping[str, Comparison] | None = None,
    expectations: Mapping[str, StatedExpectation] | None = None,
    main_files: Mapping[str, str] | None = None,
    limits_comment: str | None = None,
) -> str:
    """Write a spec as YAML. `group_compare` has the full comparison of each group that sets one.

    `main_files` maps each solution folder to its main file. With `limits_comment`, even an empty
    one, the limits come first, and those that equal the defaults are written too.
    """
    lines = [f"# {limits_comment}"] if limits_comment else []
    if limits_comment is not None:
        lines.append(f"limits: {flow(limit_entries(problem.limits, _NO_LIMITS))}")
    for key in ("title", "source", "task_id", "statement"):
        if text := getattr(problem, key):
            lines += text_entry(key, text)
    lines += format_of(problem.kind).spec_lines()
    lines += section("constraints", _constraint_lines(problem.constraints))
    if limits_comment is None and (limits := limit_entries(problem.limits, Limits())):
        lines.append(f"limits: {flow(limits)}")
    if compare := differences(problem.compare, Comparison()):
        lines.append(f"compare: {flow(compare)}")
    lines += settings_lines(problem.settings)
    lines += program_lines(problem)
    if problem.answers is not Answers.CASES:
        lines.append(f"answers: {problem.answers}")
    if problem.isolation is not Isolation.CASE:
        lines.append(f"isolation: {problem.isolation}")
    if reference not in (None, "reference.py"):
        lines.append(f"reference: {word(str(reference))}")
    lines += entry_lines(main_files or {})
    lines += section("groups", group_lines(problem.groups, problem.compare, group_compare or {}))
    lines += section("expectations", expectation_lines(expectations or {}))
    # If a program includes testlib.h, loading warns unless the spec states its protocol.
    if problem.protocol is ProgramProtocol.KATTIS and _includes_testlib(problem):
        lines.append(f"protocol: {problem.protocol}")
    return "\n".join(lines or ["format: 1"]) + "\n"


def _includes_testlib(problem: ProblemSpec) -> bool:
    programs = problem.compare.checker, format_of(problem.kind).interactor, problem.validator
    return any(program and program.includes_testlib for program in programs)


def _constraint_lines(constraints: Mapping[str, Constraint]) -> list[str]:
    """Write each constraint on a line, or as a block if it has `items`, `keys` or `values`."""
    lines = []
    for name, outer in constraints.items():
        inner = {key: rule for key in ("items", "keys", "values") if (rule := getattr(outer, key))}
        if inner:
            plain = [f"{key}: {text}" for key, text in _rules(outer).items() if key not in inner]
            lines += section(word(name), plain + _constraint_lines(inner))
        else:
            lines.append(f"{word(name)}: {flow(_rules(outer))}")
    return lines


def _rules(constraint: Constraint) -> dict[str, str]:
    written = {}
    for field in fields(Constraint):
        if (value := getattr(constraint, field.name)) == field.default:
            continue
        if field.name == "parts":
            written[field.name] = f"[{', '.join(flow(_rules(part)) for part in value)}]"
        elif isinstance(value, Constraint):
            written[field.name] = flow(_rules(value))
        else:
            written[field.name] = word(value) if field.name == "same_length" else inline(value)
    return written
