"""Extract a whole program, in any built-in language, from a model's chat answer."""

import ast
import re
from typing import NamedTuple

from judge.importers.datasets.chat import dedented, is_stub, with_helpers
from judge.importers.datasets.fences import Block, NoAnswerError, after_thinking, blocks_in
from judge.importers.datasets.task import try_parse
from judge.languages.catalogue import NAMES
from judge.languages.names import usual_name

_FENCE = re.compile(r"```|^[ \t]*~~~[\w+]*[ \t\r]*$", re.MULTILINE)
"""Matches a sure sign of Markdown. Other tildes may be a rule in a comment, such as `// ~~~~`."""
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
    blocks = _blocks(reply)
    language = language or _likeliest_language(blocks)
    # If the prompt opened the fence, the reply starts inside it.
    start = blocks_in(f"```\n{reply}")[0].code if blocks else reply
    unlabelled = (start, *(block.code for block in blocks if not block.label))
    candidates = [block.code for block in blocks if block.label == language]
    # Only Python's parser tells code from prose well enough to compete with a labelled block.
    if language == "python" or not candidates:
        candidates[:0] = (code for code in unlabelled if _is_code(language, code))
    code = max(reversed(candidates), key=lambda code: _rank(language, code), default="")
    return Program(language, with_helpers(code, candidates) if language == "python" else code)


def _blocks(reply: str) -> list[Block]:
    """Return a reply's blocks, labelled with the judge's names of languages."""
    blocks = [Block(usual_name(label), dedented(code)) for label, code in blocks_in(reply)]
    return blocks if _FENCE.search(reply) else []


def _likeliest_language(blocks: list[Block]) -> str:
    labelled = [block for block in reversed(blocks) if block.label in NAMES]
    return max(labelled, key=lambda block: _rank(*block)).label if labelled else "python"


def _is_code(language: str, text: str) -> bool:
    """Whether unlabelled text is a program, and not prose or a sample's output."""
    return _is_python(text) if language == "python" else bool(_DEFINITION.search(text))


def _is_python(text: str) -> bool:
    """Whether text parses, and calls or defines something. A word or a number parses too."""
    module = try_parse(text)
    nodes = ast.walk(module) if module else ()
    return any(isinstance(node, ast.Call | ast.FunctionDef | ast.Lambda) for node in nodes)


def _rank(language: str, code: str) -> tuple[bool, bool]:
    """Rank a block: first by whether it could be a solution, then by whether it is well formed."""
    reads_or_solves = bool(_READS_OR_SOLVES.search(code))
    if language != "python":
        return reads_or_solves, bool(_DEFINITION.search(code))
    module = try_parse(code)
    could_solve = reads_or_solves or bool(_PYTHON_DEFINITION.search(code))
    return could_solve and not (module and _is_starter(module)), bool(module)


def _is_starter(module: ast.Module) -> bool:
    """Whether code is like a task's starter: it has only empty functions, and calls nothing."""
    nodes = list(ast.walk(module))
    bodies = [node.body for node in nodes if isinstance(node, ast.FunctionDef)]
    has_call = any(isinstance(node, ast.Call) for node in nodes)
    return bool(bodies) and all(map(is_stub, bodies)) and not has_call
