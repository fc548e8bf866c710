"""Split a model's chat answer: its thinking, and the fenced blocks of what follows.

Models do not keep to CommonMark. They open a fence after a sentence, close it on the last line of
code, or run out of tokens inside it. So a Markdown parser would miss many blocks.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_OPENING = re.compile(r"(?:[^`~]++|[`~]{1,2}+(?![`~]))*+(`{3,}+|~{3,}+)([^`]*+)")
_NESTED = 4
"""A fence indented this many columns past the opening fence is in a docstring, not the end."""
# A chat template may supply the opening tag. A lone closing tag must start or end a line, or follow
# a sentence: elsewhere it is taken for code.
_THINKING = re.compile(
    r"\A\s*<think(?:ing)?>.*?</think(?:ing)?>"
    r"|(?:^|(?<=\w[.!?]))[ \t]*</think(?:ing)?>|</think(?:ing)?>[ \t\r]*$",
    re.DOTALL | re.MULTILINE,
)
_UNFINISHED_THINKING = re.compile(r"^[ \t]*<think(?:ing)?>", re.MULTILINE)


class NoAnswerError(Exception):
    """The model stopped while it was thinking, or wrote nothing afterwards."""


class Block(NamedTuple):
    label: str
    """The first word after the opening fence, which may name a language, or ""."""
    code: str


def after_thinking(answer: str) -> str:
    """Return what follows an answer's thinking, or raise NoAnswerError."""
    *thoughts, reply = _THINKING.split(answer)
    if _UNFINISHED_THINKING.search(reply) or (thoughts and not reply.strip()):
        raise NoAnswerError
    return reply


def blocks_in(reply: str) -> list[Block]:
    blocks, remaining = [], iter(re.split(r"\r\n?|\n", reply))
    for line in remaining:
        if opening := _OPENING.fullmatch(line):
            code = "".join(_until_closed(remaining, opening[1], _indentation(line)))
            label = re.search(r"[\w+#.]+", opening[2])
            blocks.append(Block(label[0] if label else "", code))
    return blocks


def _until_closed(lines: Iterator[str], fence: str, margin: int) -> Iterator[str]:
    for line in lines:
        code = line[min(margin, _indentation(line)) :]
        if code.lstrip().startswith(fence):
            if _indentation(code) < _NESTED:
                return
        elif code.rstrip().endswith(fence) and code.count(fence) == 1:
            yield code.rstrip().removesuffix(fence) + "\n"
            return
        yield code + "\n"


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))
