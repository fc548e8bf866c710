"""Read YAML nodes as mappings with known keys, lists, text, flags, numbers and commands."""

import re
import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from judge.model.diagnostic import Diagnostics, InputError, did_you_mean, quoted
from judge.model.scoring import MAX_POINTS
from judge.model.types import BOOL, DOUBLE
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.syntax import QUOTE_IT, false_space_help
from judge.workspace.yaml.values import read_value

_Choice = TypeVar("_Choice", bound=StrEnum)
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*\"""", re.DOTALL)
_OPERATOR = re.compile(r"(?<!\S)(?:[12&]?>>?(?:&[12])?|<|\|\|?|&&?)(?![=<>])|;(?!\S)")


def read_mapping(node: Node, what: str, help: str = "") -> dict[str, Node]:
    if type(node.value) is dict:
        return node.value
    if node.is_null:
        return {}
    text = node.value if type(node.value) is str else ""
    if ":" in text or not help:
        help = false_space_help(text) or "write 'key: value', with a space after the colon"
    raise InputError(f"{what} must be a mapping, and is {node.kind}", node.line, help)


def read_fields(
    node: Node,
    what: str,
    known: Collection[str],
    diagnostics: Diagnostics,
    required: Collection[str] = (),
    noun: str = "key",
    help_for: Mapping[str, str] | None = None,
) -> dict[str, Node]:
    """Return a mapping's known entries and report the rest. Raise if a required key is missing."""
    fields: dict[str, Node] = node.value
    if type(fields) is not dict:
        fields = read_mapping(node, what, f"write '{noun}: value'; {_listing(known, f'{noun}s')}")
    if not fields.keys() - known and all(map(fields.__contains__, required)):
        return fields
    unknown = [
        InputError(
            f"{what} has an unknown {noun}",
            child.key.line,
            (help_for or {}).get(name) or suggest(name, known, f"{noun}s"),
            f", {quoted(name)}",
        )
        for name, child in fields.items()
        if name not in known
    ]
    missing = [f"'{name}'" for name in required if name not in fields]
    if missing and not unknown:
        help = f"add the missing {noun}"
        raise InputError(f"{what} lacks {' and '.join(missing)}", node.line, help)
    # A mistyped key explains a missing one, so only the mistyped key is reported.
    for error in unknown[:-1] if missing else unknown:
        diagnostics.add(error)
    if missing:
        raise unknown[-1]
    return {name: child for name, child in fields.items() if name in known}


def suggest(word: str, known: Collection[str], plural: str) -> str:
    """Return help that offers the name in `known` closest to `word`, or else lists the names."""
    return did_you_mean(word[:200], known) or _listing(known, plural)


def _listing(known: Collection[str], plural: str) -> str:
    if not known:
        return f"there are no {plural}"
    names = list(known)
    return f"the {plural} are {', '.join(names[:12])}{', ...' if len(names) > 12 else ''}"


def read_list(node: Node, what: str) -> list[Node]:
    if type(node.value) is not list:
        raise InputError(f"{what} must be a list, and is {node.kind}", node.line, "write [a, b]")
    return node.value


def read_text(node: Node, what: str) -> str:
    if type(node.value) is not str:
        raise InputError(f"{what} must be text, and is {node.kind}", node.line, QUOTE_IT)
    return node.value


def read_prose(node: Node | None, what: str) -> str:
    """Read optional text. A missing or `null` node gives an empty string."""
    return "" if node is None or node.is_null else read_text(node, what)


def read_choice(node: Node, what: str, choices: type[_Choice]) -> _Choice:
    text, (*others, last) = read_text(node, what), list(choices)
    if text not in (*others, last):
        message = f"{what} must be {', '.join(others)} or {last}, not {quoted(text)}"
        raise InputError(message, node.line, did_you_mean(text[:200], choices))
    return choices(text)


def read_flag(node: Node, what: str) -> bool:
    return bool(read_value(node, BOOL, what))


def read_amount(node: Node, what: str) -> float:
    amount: float = read_value(node, DOUBLE, what)
    if not 0 <= amount < float("inf"):
        raise InputError(f"{what} must be a finite number, 0 or more", node.line)
    return amount


def read_points(node: Node, what: str) -> float:
    if (points := read_amount(node, what)) > MAX_POINTS:
        raise InputError(f"{what} must be at most {MAX_POINTS:g}", node.line)
    return points


@dataclass(frozen=True, slots=True)
class Mention:
    """A name as written in a YAML file, with its line number for error messages."""

    name: str
    line: int


def read_mention(node: Node, what: str) -> Mention:
    return Mention(read_text(node, what), node.line)


def read_mentions(node: Node, what: str, item: str) -> tuple[Mention, ...]:
    """Read one name or a list of names. Errors call the list `what`, and a name `item`."""
    nodes = [node] if type(node.value) is str else read_list(node, what)
    return tuple(read_mention(name, item) for name in nodes)


def split_command(text: str, what: str, line: int) -> list[str]:
    """Split a command into words as a shell does. Refuse operators like `|`: no shell runs it."""
    try:
        words = shlex.split(text)
    except ValueError:
        help = "close it, or put a backslash before it"
        raise InputError(f"a quote in {what} is not closed", line, help) from None
    if operator := _OPERATOR.search(_QUOTED.sub("_", text)):
        message = f"{what} has {quoted(operator[0])}, but no shell runs it"
        help = "give one program and its arguments; quote the sign if it is one of those"
        raise InputError(message, line, help)
    return words
