"""Read and write a case's `files` and `expected_files`."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from judge.files.reading import case_text
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.limits import IMPLIED_DISK, MAX_FILES
from judge.model.problem import ProblemSpec
from judge.model.suite import Case, CaseFiles
from judge.model.types import STRING
from judge.workspace.yaml.emit import flow, section, text_entry, word
from judge.workspace.yaml.fields import read_fields, read_mapping, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

FindData: TypeAlias = Callable[[str], Path]
"""Finds the file that a `path` names, or raises InputError."""

_LONGEST_PART, _LONGEST_NAME = 255, 1000
_FORMS = "write 'name: text' or 'name: {path: file}' for each"


def no_data(path: str) -> Path:
    raise InputError("only a case in a workspace can name a file", help="give the text itself")


def read_case_files(
    node: Node | None, key: str, find_data: FindData, diagnostics: Diagnostics
) -> CaseFiles:
    if node is None:
        return ()
    named = read_mapping(node, key, _FORMS)
    if len(named) > MAX_FILES:
        raise InputError(f"{key} has more than {MAX_FILES:,} files", node.line)
    for name, child in named.items():
        _check_name(name, named, key, child.key.line)
    return tuple((name, _read_content(it, find_data, diagnostics)) for name, it in named.items())


def file_lines(key: str, files: CaseFiles, problem_id: str) -> list[str]:
    """Write them for a group's file. One in `testcases/<id>/` is named, and not copied."""
    lines = []
    for name, content in files:
        _, is_inside, path = str(content).rpartition(f"/testcases/{problem_id}/")
        if isinstance(content, Path) and is_inside:
            lines.append(f"{word(name)}: {flow({'path': path})}")
        else:
            lines += text_entry(word(name), case_text(content))
    return section(key, lines)


def with_implied_disk(problem: ProblemSpec, cases: Sequence[Case]) -> ProblemSpec:
    """If any case has files, every case gets a working folder."""
    if problem.limits.disk or not any(case.files or case.expected_files for case in cases):
        return problem
    return replace(problem, limits=replace(problem.limits, disk=IMPLIED_DISK))


def _check_name(name: str, others: dict[str, Node], key: str, line: int) -> None:
    parts = name.encode(errors="replace").split(b"/")
    detail = f": {quoted(name)}"
    if any(part in (b"", b".", b"..") for part in parts) or not name.isprintable():
        message = f"a name under {key} is not a plain path inside the working folder"
        raise InputError(message, line, "write it like data.csv or out/total.txt", detail)
    if max(map(len, parts)) > _LONGEST_PART or sum(map(len, parts)) > _LONGEST_NAME:
        raise InputError(f"a name under {key} is too long for a file", line, "", detail)
    while name := posixpath.dirname(name):
        if name in others:
            raise InputError(f"a name under {key} is inside another file", line, "", detail)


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
