"""Read and write the text of `testcases/<id>/<group>.yaml`."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from judge.files.reading import case_text
from judge.model.diagnostic import Diagnostics, InputError, Location
from judge.model.file_names import check_file_name
from judge.model.limits import MAX_FILES
from judge.model.problem import Comparison, ProblemSpec
from judge.model.suite import Case, CaseFiles
from judge.model.types import INT, STRING
from judge.workspace.kinds.format import FindProgram, KindFormat
from judge.workspace.kinds.registry import format_of
from judge.workspace.spec.comparison import differences, override, read_overrides
from judge.workspace.spec.programs import read_arguments
from judge.workspace.yaml.emit import flow, indented, inline, section, text_entry, word
from judge.workspace.yaml.fields import read_fields, read_mapping, read_prose, read_text
from judge.workspace.yaml.nodes import Node, stream
from judge.workspace.yaml.values import read_value

FindData: TypeAlias = Callable[[str], Path]
"""Resolves the `path` of a case's data file, or raises InputError."""

_MAX_ARGV_BYTES = 32_000
_FORMS = "write 'name: text' or 'name: {path: file}' for each"


def _refuse_path(path: str) -> Path:
    raise InputError("only a case in a workspace can name a file", help="give the text itself")


def _read_files(
    fields: dict[str, Node], key: str, find_data: FindData, diagnostics: Diagnostics
) -> CaseFiles:
    if (node := fields.get(key)) is None:
        return ()
    named = read_mapping(node, key, _FORMS)
    if len(named) > MAX_FILES:
        raise InputError(f"{key} has more than {MAX_FILES:,} files", node.line)
    for name, child in named.items():
        check_file_name(name, named, key, child.key.line)
    return tuple((name, _read_content(named[name], find_data, diagnostics)) for name in named)


def _file_lines(key: str, files: CaseFiles, problem_id: str) -> list[str]:
    """Write a case's files under `key`: by path if in `testcases/<id>/`, or else as text."""
    lines = []
    for name, content in files:
        _, is_inside, path = str(content).rpartition(f"/testcases/{problem_id}/")
        if isinstance(content, Path) and is_inside:
            lines.append(f"{word(name)}: {flow({'path': path})}")
        else:
            lines += text_entry(word(name), case_text(content))
    return section(key, lines)


def _read_content(node: Node, find_data: FindData, diagnostics: Diagnostics) -> str | Path:
    if type(node.value) is list:
        raise InputError("a file must be text or a path, and is a list", node.line, _FORMS)
    if type(node.value) is not dict:
        text: str = read_value(node, STRING, "a file")
        return text
    path = read_fields(node, "the file", ("path",), diagnostics, ("path",))["path"]
    try:
        return find_data(read_text(path, "path"))
    except InputError as error:
        message = error.message.removesuffix(error.detail)
        raise InputError(message, path.line, error.help, error.detail) from None


@dataclass(frozen=True)
class CaseFile:
    """The settings that all the cases of one YAML file share."""

    problem: ProblemSpec
    path: str
    group: str
    compare: Comparison
    hidden: bool
    find_checker: FindProgram
    needs_answers: bool = True
    find_data: FindData = _refuse_path

    @cached_property
    def format(self) -> KindFormat[Any]:
        return format_of(self.problem.kind)


def read_cases(text: str, file: CaseFile, diagnostics: Diagnostics) -> Iterator[Case]:
    """Yield the valid cases of a file's text, and report the errors of the others."""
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
        overrides = read_overrides(fields["compare"], file.find_checker, diagnostics)
        compare = override(compare, overrides)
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
        _read_files(fields, "files", file.find_data, diagnostics),
        _read_files(fields, "expected_files", file.find_data, diagnostics),
        argv=_read_argv(fields["argv"]) if "argv" in fields else (),
        exit_code=_read_exit_code(fields["exit_code"]) if "exit_code" in fields else 0,
    )


def _read_argv(node: Node) -> tuple[str, ...]:
    arguments = read_arguments(node, "argv")
    if len(os.fsencode(shlex.join(arguments))) > _MAX_ARGV_BYTES:
        message = f"argv is longer than the limit of {_MAX_ARGV_BYTES:,} bytes"
        raise InputError(message, node.line, "give so much text under 'input' or 'files'")
    return arguments


def _read_exit_code(node: Node) -> int:
    status: int = read_value(node, INT, "exit_code")
    if not 0 <= status <= 255:
        raise InputError("exit_code must be from 0 to 255", node.line)
    return status


def cases_text(problem: ProblemSpec, cases: Iterable[Case]) -> str:
    """Write cases as the items of a block list, so that they can be appended to one."""
    format_, texts = format_of(problem.kind), []
    for case in cases:
        lines = [f"name: {word(case.name)}"] if case.name else []
        lines += [f"argv: {inline(case.argv)}"] if case.argv else []
        lines += format_.case_lines(case.input, case.expected)
        lines += [f"exit_code: {case.exit_code}"] if case.exit_code else []
        lines += _file_lines("files", case.files, problem.id)
        lines += _file_lines("expected_files", case.expected_files, problem.id)
        lines += text_entry("note", case.note) if case.note else []
        if compare := differences(case.compare, problem.compare):
            lines.append(f"compare: {flow(compare)}")
        first, *rest = lines or ["{}"]
        texts.append("\n".join([f"- {first}", *indented(rest)]) + "\n")
    return "\n".join(texts)
