"""Read and write the text of `testcases/<id>/<group>.yaml`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError, Location
from judge.model.problem import Comparison, ProblemSpec
from judge.model.suite import Case
from judge.workspace.cases.files import FindData, file_lines, no_data, read_case_files
from judge.workspace.kinds import format_of
from judge.workspace.kinds.format import KindFormat
from judge.workspace.spec.comparison import FindChecker, differences, override, read_overrides
from judge.workspace.yaml.emit import flow, indented, text_entry, word
from judge.workspace.yaml.fields import read_prose, read_text
from judge.workspace.yaml.nodes import Node, stream


@dataclass(frozen=True)
class CaseFile:
    """What the cases of one file have in common."""

    problem: ProblemSpec
    path: str
    group: str
    compare: Comparison
    hidden: bool
    find_checker: FindChecker
    needs_answers: bool = True
    find_data: FindData = no_data

    @cached_property
    def format(self) -> KindFormat[Any]:
        return format_of(self.problem.kind)


def read_cases(text: str, file: CaseFile, diagnostics: Diagnostics) -> Iterator[Case]:
    """Give the sound cases, and note the errors of the others."""
    nodes = stream(text, diagnostics)
    root = next(nodes, None)
    if root and type(root.value) is not list and not root.is_null:
        help = "start each case with '- ', at the left margin"
        raise InputError(f"the file must be a list of cases, and is {root.kind}", root.line, help)
    for position, node in enumerate(nodes):
        with diagnostics:
            yield read_case(node, position, file, diagnostics)
        if diagnostics.is_full:
            return


def read_case(node: Node, position: int, file: CaseFile, diagnostics: Diagnostics) -> Case:
    fields, given, expected = file.format.read_case(
        node, file.problem.constraints, file.needs_answers, diagnostics
    )
    compare = file.compare
    if "compare" in fields:
        compare = override(
            compare, read_overrides(fields["compare"], file.find_checker, diagnostics)
        )
    name = read_text(fields["name"], "name") if "name" in fields else ""
    return Case(
        file.group,
        name or str(position),
        given,
        expected,
        compare,
        read_prose(fields.get("note"), "note"),
        file.hidden,
        Location(file.path, node.line),
        read_case_files(fields.get("files"), "files", file.find_data, diagnostics),
        read_case_files(
            fields.get("expected_files"), "expected_files", file.find_data, diagnostics
        ),
    )


def cases_text(problem: ProblemSpec, cases: Iterable[Case]) -> str:
    """Write cases as the items of a block list, so that they can be appended to one."""
    format_, texts = format_of(problem.kind), []
    for case in cases:
        lines = [f"name: {word(case.name)}"] if case.name else []
        lines += format_.case_lines(case.input, case.expected)
        lines += file_lines("files", case.files, problem.id)
        lines += file_lines("expected_files", case.expected_files, problem.id)
        lines += text_entry("note", case.note) if case.note else []
        if compare := differences(case.compare, problem.compare):
            lines.append(f"compare: {flow(compare)}")
        first, *rest = lines or ["{}"]
        texts.append("\n".join([f"- {first}", *indented(rest)]) + "\n")
    return "\n".join(texts)
