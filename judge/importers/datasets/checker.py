"""Decide a case by the assertion that a data set makes of the answer.

The judge runs this confined, apart from the solution. The case's `checker_args` holds the
assertion, in which `answer` is what the solution returned, `expected` is the case's value, and
`args` is the list of its arguments.
A case with no assertion, such as one that you add, is compared by `==`.
"""

import ast
import math
import os
import sys
from typing import Any, NoReturn

ACCEPT, REJECT = 42, 43
MAX_CHARACTERS = 2_000_000  # Parsing takes several hundred bytes of memory for each.
NUMBERS = {"inf": math.inf, "nan": math.nan}


class Foreign:
    """An answer that is not plain data. All that is known is that it equals nothing."""

    def __bool__(self) -> NoReturn:
        raise TypeError("the answer is not plain data")


def main() -> NoReturn:
    input_file, expected_file, _, *arguments = sys.argv[1:]
    assertion = arguments[0] if arguments else "answer == expected"
    # Beside this file, context.py holds what the assertion needs of the data set's code.
    scope = {**NUMBERS, **vars(__import__("context"))}
    with open(expected_file, "rb") as file:
        scope["expected"] = parse_answer(file.read().decode())
    if "args" in assertion:
        with open(input_file, "rb") as file:
            scope.setdefault("args", parse(file.read().decode()))
    if reason := why_wrong(assertion, sys.stdin.buffer.read().decode(), scope):
        os.write(sys.stderr.fileno(), reason.encode(errors="backslashreplace"))
    os._exit(REJECT if reason else ACCEPT)  # An orderly exit would take longer than the check.


def why_wrong(assertion: str, answer: str, scope: dict[str, Any]) -> str:
    """Return why the answer is wrong, or nothing."""
    if len(answer) > MAX_CHARACTERS:
        return f"the answer is longer than {MAX_CHARACTERS:,} characters"
    code = compile(assertion, "<assertion>", "eval")
    try:
        scope["answer"] = parse_answer(answer)
    except (SyntaxError, ValueError):
        return "the answer holds an object that is not plain data"
    try:
        return "" if eval(code, scope) else f"{assertion} is false"
    except Exception as error:
        return f"{assertion} raises {type(error).__name__}: {error}"


def parse_answer(text: str) -> Any:
    return Foreign() if text.startswith("<") else parse(text)


def parse(text: str) -> Any:
    """Read plain data as the judge writes it, running nothing."""
    return value_of(ast.parse(text, mode="eval").body)


def value_of(node: ast.expr | None, is_key: bool = False) -> Any:
    match node:
        case ast.Name(name) if name in NUMBERS:
            return NUMBERS[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -value_of(operand)
        case ast.List(items):
            return [value_of(item) for item in items]
        case ast.Tuple(items):
            return tuple(value_of(item, is_key) for item in items)
        case ast.Set(items) | ast.Call(ast.Name("set"), items):
            return (frozenset if is_key else set)(value_of(item, True) for item in items)
        case ast.Dict(keys, items):
            return {value_of(k, True): value_of(v) for k, v in zip(keys, items, strict=True)}
        case ast.expr():
            return ast.literal_eval(node)
    raise ValueError("not plain data")


if __name__ == "__main__":
    main()
