"""Extract a whole program, in any built-in language, from a model's chat answer."""

import ast
import re
import textwrap
from typing import NamedTuple

from judge.importers.datasets.chat import with_helpers
from judge.importers.datasets.fences import Block, NoAnswerError, after_thinking, blocks_in
from judge.importers.datasets.task import try_parse
from judge.languages.catalogue import NAMES
from judge.languages.names import usual_name

_FENCE = re.compile("```|~~~")
_DEFINITION = re.compile(r"\)[^(){};\n]{0,200}\s{0,200}\{|=>|\bconsole\.log\(")
"""Matches the start of a function's body, in a language with braces."""
_READS_OR_SOLVES = re.compile(
    r"\bmain\s*\(|\bSolution\s*(?:struct\s*)?[{:]|\bstdin\b|\binput\(|\bopen\(0\b|\breadFileSync\b"
)
_PYTHON_DEFINITION = re.compile(r"^[ \t]*def (?!test)", re.MULTILINE)


class Program(NamedTuple):
    language: str
    code: str
    """The program's text, or "" if the answer has none."""


def whole_program(answer: str, language: str | None = None) -> Program:
    """Return the program in an answer. With no `language`, that is its fence's, or Python."""
    if language in (None, "python") and _is_python(answer):
        return Program("python", answer)
    try:
        reply = after_thinking(answer)
    except NoAnswerError:
        return Program(language or "python", "")
    blocks = [Block(usual_name(label), textwrap.dedent(code)) for label, code in blocks_in(reply)]
    if language is None:
        labelled = [block for block in reversed(blocks) if block.label in NAMES]
        best = max(labelled, key=lambda block: _rank(*block), default=None)
        language = best.label if best else "python"
    # If the prompt opened the fence, the reply starts inside it.
    start = blocks_in(f"```\n{reply}")[0].code if _FENCE.search(reply) else reply
    own = [block.code for block in blocks if block.label == language]
    unlabelled = (start, *(block.code for block in blocks if not block.label))
    candidates = own or [code for code in unlabelled if _is_code(language, code)]
    code = max(reversed(candidates), key=lambda code: _rank(language, code), default="")
    return Program(language, with_helpers(code, candidates) if language == "python" else code)


def _is_code(language: str, text: str) -> bool:
    """Whether unlabelled text is a program, and not prose or a sample's output."""
    return _is_python(text) if language == "python" else bool(_DEFINITION.search(text))


def _is_python(text: str) -> bool:
    """Whether text parses, and calls or defines something. A word or a number parses too."""
    module = try_parse(text)
    nodes = ast.walk(module) if module else ()
    return any(isinstance(node, ast.Call | ast.FunctionDef | ast.Lambda) for node in nodes)


def _rank(language: str, code: str) -> tuple[bool, bool]:
    """Rank a block by whether it could be a solution, unlike an example call, and then parses."""
    is_python = language == "python"
    defines = (_PYTHON_DEFINITION if is_python else _DEFINITION).search(code)
    is_solution = _READS_OR_SOLVES.search(code) or (is_python and defines)
    return bool(is_solution), bool(try_parse(code) if is_python else defines)
