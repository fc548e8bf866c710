"""Extract the program from a model's chat answer, which has code in Markdown fences among prose.

Models do not keep to CommonMark. They open a fence after a sentence, close it on the last line of
code, or run out of tokens inside it. So a Markdown parser would miss many blocks.
"""

import ast
import re
import textwrap
from collections.abc import Iterator

from judge.importers.datasets.task import names_in, try_parse

_OPENING = re.compile(r"(?:[^`~]++|[`~]{1,2}+(?![`~]))*+(`{3,}+|~{3,}+)[^`]*+")
_NESTED = 4
"""A fence indented this many columns past the opening fence is in a docstring, not the end."""


def program_in(answer: str, function: str, prompt: str) -> str | None:
    """Return the program in an answer's fences; None if it has none or is valid code as is.

    `prompt` is the code that the answer was to continue, if any.
    """
    if not re.search("```|~~~", answer) or try_parse(prompt + answer):
        return None
    lines = re.split(r"\r\n?|\n", answer)
    blocks = list(_blocks(lines))
    defines = re.compile(rf"^[ \t]*def[ \t]+{function}\b|^{function}[ \t]*=", re.MULTILINE).search
    # If the prompt opened the fence, the answer starts inside it.
    start = next(_blocks(["```", *lines]))
    if (defines(start) or (prompt and _is_indented(start))) and try_parse(prompt + start):
        return prompt + start
    if defining := [textwrap.dedent(block) for block in reversed(blocks) if defines(block)]:
        code = _with_helpers(max(defining, key=lambda block: _rank(block, function)), blocks)
        # The prompt has imports and other functions, but nothing may come before this import.
        return code if not prompt or "from __future__" in code else f"{prompt}\n{code}"
    programs = [prompt + _as_body(block, prompt) for block in blocks]
    return next(filter(try_parse, programs), programs[0] if programs else None)


def _blocks(lines: list[str]) -> Iterator[str]:
    remaining = iter(lines)
    for line in remaining:
        if opening := _OPENING.fullmatch(line):
            yield "".join(_until_closed(remaining, opening[1], _indentation(line)))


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


def _rank(block: str, function: str) -> int:
    """Rank a block: 0 if `function` is only a stub, 1 if it does not parse, and otherwise 2."""
    if not (module := try_parse(block)):
        return 1
    functions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    bodies = [node.body for node in functions if node.name == function]
    return 0 if bodies and all(map(_does_nothing, bodies[-1])) else 2


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def _with_helpers(code: str, blocks: list[str]) -> str:
    """Prepend to `code` the other blocks that import or define a name which it lacks."""
    for block in map(textwrap.dedent, reversed(blocks)):
        if (module := try_parse(code)) and (other := try_parse(block)):
            read, bound = names_in(module)
            if any((read - bound) & _defined_by(statement) for statement in other.body):
                code = f"{block}\n{code}"
    return code


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import() | ast.ImportFrom():
            return names_in(statement)[1]
    return set()


def _as_body(block: str, prompt: str) -> str:
    """Indent a block to match the prompt's last line, unless it is indented already."""
    last_line = prompt.rstrip().rpartition("\n")[2]
    margin = "" if _is_indented(block) else last_line[: _indentation(last_line)]
    return textwrap.indent(block, margin)


def _is_indented(code: str) -> bool:
    return bool(code.strip()) and code.lstrip("\n")[0] in " \t"
