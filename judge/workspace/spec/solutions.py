"""Read and write a spec's keys about its solutions: `entry`, `libraries` and `expectations`."""

import posixpath
from collections.abc import Mapping
from typing import TypeAlias

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.verdict import Expectation, ScoreRange, StatedExpectation
from judge.workspace.yaml.emit import flow, inline, section, word
from judge.workspace.yaml.fields import (
    Mention,
    read_amount,
    read_choice,
    read_fields,
    read_mapping,
    read_mentions,
)
from judge.workspace.yaml.nodes import Node

EntryFiles: TypeAlias = Mapping[str, tuple[Mention, ...]]
"""Maps a glob of folder names to the names that such a folder's main file may have, best first."""

ANY_FOLDER = "*"
_HELP = "write 'solution: {score: 30}', with a range such as [30, 60] or a verdict if you like"


def read_entry(node: Node) -> EntryFiles:
    by_glob = node.value if type(node.value) is dict else {ANY_FOLDER: node}
    return {glob.rstrip("/"): _read_files(child) for glob, child in by_glob.items()}


def entry_lines(main_files: Mapping[str, str]) -> list[str]:
    """Write the `entry` key, from a mapping of solution folders to their main files."""
    return section("entry", [f"{word(name)}: {word(file)}" for name, file in main_files.items()])


def _read_files(node: Node) -> tuple[Mention, ...]:
    files = read_mentions(node, "entry", "a file's name")
    for file in files:
        if posixpath.normpath(file.name) != file.name or file.name.startswith(("/", ".")):
            message = f"{quoted(file.name)}, under entry, is not a path inside a folder"
            raise InputError(message, file.line, "write it like main.py or src/main.rs")
        if "*" in file.name:
            message = f"{quoted(file.name)}, under entry, is a glob"
            raise InputError(message, file.line, "list the names that a main file may have")
    return files


def read_libraries(node: Node) -> dict[Mention, tuple[Mention, ...]]:
    grants = read_mapping(node, "libraries", "write 'solution: [module, ...]'")
    return {
        Mention(glob, child.key.line): read_mentions(child, "a grant", "a library's name")
        for glob, child in grants.items()
    }


def read_expectations(node: Node, diagnostics: Diagnostics) -> dict[Mention, StatedExpectation]:
    expectations = {}
    for glob, child in read_mapping(node, "expectations", _HELP).items():
        with diagnostics:
            what = f"the expectation of {quoted(glob)}"
            if not read_mapping(child, what, _HELP):
                raise InputError(f"{what} is empty", child.key.line, _HELP)
            fields = read_fields(child, what, ("score", "verdict"), diagnostics)
            verdict = Expectation.ANY_VERDICT
            if "verdict" in fields:
                verdict = read_choice(fields["verdict"], "verdict", Expectation)
            score = read_score_range(fields["score"]) if "score" in fields else None
            expectations[Mention(glob, child.key.line)] = StatedExpectation(verdict, score)
    return expectations


def expectation_lines(expectations: Mapping[str, StatedExpectation]) -> list[str]:
    lines = []
    for glob, expected in expectations.items():
        entries = {}
        if expected.verdict is not Expectation.ANY_VERDICT or not expected.score:
            entries["verdict"] = str(expected.verdict)
        if score := expected.score:
            low, high = (inline(end).removesuffix(".0") for end in (score.low, score.high))
            entries["score"] = low if low == high else f"[{low}, {high}]"
        lines.append(f"{word(glob)}: {flow(entries)}")
    return lines


def read_score_range(node: Node) -> ScoreRange:
    ends = node.value if type(node.value) is list else [node, node]
    if len(ends) != 2:
        raise InputError("a range of scores has two ends", node.line, "write [30, 60]")
    low, high = (read_amount(end, "score") for end in ends)
    if low > high:
        help = f"write [{high:g}, {low:g}]"
        raise InputError("the range of scores ends below its start", node.line, help)
    return ScoreRange(low, high)
