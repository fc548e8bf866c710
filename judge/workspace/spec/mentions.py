"""Names that a spec gives, and that must be found among the files."""

from dataclasses import dataclass

from judge.workspace.yaml.fields import read_list, read_text
from judge.workspace.yaml.nodes import Node


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    line: int


def read_mention(node: Node, what: str) -> Mention:
    return Mention(read_text(node, what), node.line)


def read_mentions(node: Node, what: str, each: str) -> tuple[Mention, ...]:
    """Read a list of names, or one alone."""
    nodes = [node] if type(node.value) is str else read_list(node, what)
    return tuple(read_mention(name, each) for name in nodes)
