"""Extract a Python function from a model's chat answer, which may continue a prompt."""

import ast
import io
import re
import textwrap

from judge.importers.datasets.fences import after_thinking, blocks_in
from judge.importers.datasets.task import names_in, try_parse

_FIRST_CODE = re.compile(r"^([ \t]*)[^\s#]", re.MULTILINE)
_RETURN = re.compile(r"\b(?:return|yield)\b")


def program_in(answer: str, function: str, prompt: str) -> str | None:
    """Return the program in an answer, or None if the answer is to be judged as it stands.

    `prompt` is the code that the answer was to continue, if any. Raises NoAnswerError.
    """
    if try_parse(prompt + answer):
        program = _prepend(prompt, answer)
        return None if program == prompt + answer else program
    reply = after_thinking(answer)
    program = _best_program(reply, function, prompt)
    is_chat = reply != answer or re.search("```|~~~", answer)
    return program if is_chat or try_parse(program) else None


def _best_program(reply: str, function: str, prompt: str) -> str:
    defines = re.compile(rf"^[ \t]*def[ \t]+{function}\b|^{function}[ \t]*=", re.MULTILINE).search
    # If the prompt opened the fence, the reply starts inside it.
    start = blocks_in(f"```\n{reply}")[0].code
    starts_as_body = bool(prompt and _margin(start))
    if starts_as_body and try_parse(prompt + start):
        return prompt + start
    # An answer that defines the function anew still gets the prompt's imports and helpers.
    preamble = prompt and f"{_completed(prompt)}\n"
    if defines(start) and try_parse(start):
        return _prepend(preamble, start)
    blocks = [block.code for block in blocks_in(reply)] or [start]
    if defining := [dedented(block) for block in reversed(blocks) if defines(block)]:
        code = with_helpers(max(defining, key=lambda block: _rank(block, function)), blocks)
        return _prepend(preamble, code)
    if not prompt:
        return next(filter(try_parse, blocks), blocks[0])
    bodies = [*blocks, start] if starts_as_body else blocks
    # A word of prose or an example call may parse too, but returns nothing.
    bodies.sort(key=lambda body: not _RETURN.search(body))
    programs = [prompt + _reindented(body, _body_margin(prompt)) for body in bodies]
    return next(filter(try_parse, programs), programs[0])


def _rank(block: str, function: str) -> int:
    """Rank a block: 0 if `function` is only a stub, 1 if it does not parse, and otherwise 2."""
    if not (module := try_parse(block)):
        return 1
    functions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    bodies = [node.body for node in functions if node.name == function]
    return 0 if bodies and is_stub(bodies[-1]) else 2


def is_stub(body: list[ast.stmt]) -> bool:
    """Whether a function's body has only `pass`, `...` or a docstring."""
    return all(map(_does_nothing, body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def with_helpers(code: str, blocks: list[str]) -> str:
    """Prepend to `code` the other blocks that import or define a name which it lacks."""
    for block in map(dedented, reversed(blocks)):
        if (module := try_parse(code)) and (other := try_parse(block)):
            read, bound = names_in(module)
            if any((read - bound) & _defined_by(statement) for statement in other.body):
                code = _prepend(f"{block}\n", code)
    return code


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import() | ast.ImportFrom():
            return names_in(statement)[1]
    return set()


def _prepend(before: str, code: str) -> str:
    """Put `before` at the top of `code`, but below any `__future__` import, as Python demands."""
    module = try_parse(code) if "__future__" in code else None
    imports = (node for node in (module.body if module else ()) if isinstance(node, ast.ImportFrom))
    cut = max((node.end_lineno or 0 for node in imports if node.module == "__future__"), default=0)
    lines = _lines(code)
    return "".join([*lines[:cut], before, *lines[cut:]])


def _completed(prompt: str) -> str:
    """Return the prompt as valid code: one that ends at a signature gets an empty body."""
    return prompt if try_parse(prompt) else f"{prompt.rstrip()}\n{_body_margin(prompt)}pass\n"


def _body_margin(prompt: str) -> str:
    """Return the indentation that the body of the prompt's last function must have."""
    module = try_parse(prompt)
    match module and module.body:
        case [*_, ast.FunctionDef(body=[first, *_])]:
            return _margin(_lines(prompt)[first.lineno - 1])
    last_line = prompt.rstrip().rpartition("\n")[2]
    return _margin(last_line) + ("" if module else "    ")


def _reindented(block: str, margin: str) -> str:
    """Give a block the indentation `margin`, leaving the contents of its strings as they are."""
    old = _margin(block)
    header = "if True:\n" if old else "\n"
    module = try_parse(header + block)
    in_strings = {
        number
        for node in (ast.walk(module) if module else ())
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    return "".join(
        margin + line.removeprefix(old)
        if line.strip() and line.startswith(old) and number not in in_strings
        else line
        for number, line in enumerate(_lines(block), 2)  # The header is line 1.
    )


def dedented(block: str) -> str:
    """Remove a block's margin. `textwrap.dedent` would also empty a string's lines of spaces."""
    return textwrap.dedent(block) if _margin(block) else block


def _margin(code: str) -> str:
    """Return the indentation of the first line that is neither blank nor a comment."""
    return first[1] if (first := _FIRST_CODE.search(code)) else ""


def _lines(code: str) -> list[str]:
    """Split code where Python ends a line. `str.splitlines` would also split at a form feed."""
    return io.StringIO(code, newline="").readlines()
