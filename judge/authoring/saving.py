"""Write `generated.yaml` and append cases to other YAML files, never losing a person's edits."""

import hashlib
import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.files.reading import MAX_YAML_BYTES, read_yaml_text
from judge.files.writing import write_whole
from judge.model.diagnostic import Diagnostics, InputError, Location
from judge.model.limits import format_bytes
from judge.model.problem import Aggregate, Group, ProblemSpec
from judge.model.suite import Case
from judge.model.types import Value
from judge.workspace.cases.text import cases_text
from judge.workspace.yaml.nodes import Node, parse

_CHECKSUM_LINE = "# Edit this file and judge generate will no longer replace it. Checksum: "
_FIRST_ITEM = re.compile(r"^( *)-(?: |$)", re.MULTILINE)
GENERATED, REGRESSIONS = "generated", "regressions"
"""The names of the two case groups that `judge generate` and `judge stress` write."""


def group_file(root: Path, problem_id: str, group: str) -> str:
    """Return a group's YAML file, relative to `root`: `.yaml`, unless only `.yml` exists."""
    stem = f"testcases/{problem_id}/{group}"
    names = (f"{stem}.yaml", f"{stem}.yml")
    return next((name for name in names if os.path.lexists(root / name)), names[0])


def refuse_unless_generated(root: Path, name: str) -> None:
    """Raise InputError unless the file is absent, empty, or just as `write_generated` left it."""
    text = _read(root, name).replace("\r\n", "\n")
    before, _, rest = text.partition(_CHECKSUM_LINE)
    checksum, _, after = rest.partition("\n")
    if text.strip() and checksum != _checksum(before + after):
        raise InputError(
            "a person wrote or edited this file, so it will not be replaced",
            Location(name),
            "rename it to keep its cases, or delete it",
        )


def write_generated(root: Path, problem: ProblemSpec, cases: Sequence[Case], command: str) -> str:
    """Overwrite a problem's `generated.yaml` with `cases`, and return its relative path."""
    name = group_file(root, problem.id, GENERATED)
    title, body = f"# Written by: {command}\n", f"\n{cases_text(problem, cases)}"
    refuse_unless_generated(root, name)
    text = f"{title}{_CHECKSUM_LINE}{_checksum(title + body)}\n{body}"
    _write(root, name, text, "lower --count or --max-size")
    return name


def append_case(root: Path, problem: ProblemSpec, case: Case) -> str:
    """Append a case to its group's file, in that file's style, and return the relative path."""
    name = group_file(root, problem.id, case.group)
    old, item = _read(root, name), cases_text(problem, [case])
    first = _FIRST_ITEM.search(old.replace("\r\n", "\n"))
    addition = textwrap.indent(item, first[1] if first else "")
    end = "\r\n" if "\r\n" in old else "\n"
    # If the file ends in a block scalar, a blank line or even a newline can change its value.
    for gap in (end, "") if old.endswith("\n") else (end * 2, end):
        new = old + (gap if old else "") + addition.replace("\n", end)
        if _has_items_of(new, old, item):
            _write(root, name, new, "move some of its cases to another file")
            return name
    raise InputError(
        "a case cannot be added at the end of this file without changing what is there",
        Location(name),
        "make it a list whose items start with '- ', with a line end after the last",
    )


def worthless_groups(problem: ProblemSpec, groups: Iterable[str]) -> Iterator[str]:
    """Yield a warning for each of `groups` that the spec leaves out of the problem's points."""
    scored = [
        group
        for group in problem.groups
        if group.points is not None or group.aggregate is not Aggregate.ALL
    ]
    if not any(group.points != 0 for group in scored):
        return
    required = [Group(name) for group in problem.groups for name in group.requires]
    for name in groups:
        if not any(group.holds(name) for group in (*scored, *required)):
            yield (
                f"the group {name} is worth no points, so failing its cases lowers no score;"
                f" in {problem.path}, give it 'points' or name it in a group's 'requires'"
            )


def _has_items_of(whole: str, *parts: str) -> bool:
    """Whether a YAML text is valid, and lists exactly the items of `parts`."""
    try:
        return _items(whole) == [item for part in parts for item in _items(part)]
    except InputError:
        return False


def _items(text: str) -> list[Value]:
    return list(_plain(parse(text, Diagnostics())))


def _plain(node: Node) -> Value:
    if type(node.value) is dict:
        return {key: _plain(child) for key, child in node.value.items()}
    return node.value if node.is_text else list(map(_plain, node.value))


def _checksum(text: str) -> str:
    return hashlib.sha256(text.rstrip().encode()).hexdigest()[:16]


def _read(root: Path, name: str) -> str:
    try:
        return read_yaml_text(str(root / name)) if os.path.lexists(root / name) else ""
    except InputError as error:
        raise error.at(name) from None


def _write(root: Path, name: str, text: str, if_too_large: str) -> None:
    if len(data := text.encode()) > MAX_YAML_BYTES:
        message = f"the file would pass the limit of {format_bytes(MAX_YAML_BYTES)}"
        raise InputError(message, Location(name), if_too_large)
    try:
        write_whole({Path(os.path.realpath(root / name)): data})
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", Location(name)) from None
