"""Read and write the text of C-like languages, without parsing it."""

import re
from collections.abc import Container
from pathlib import Path, PurePosixPath
from string import Template

from judge.model.kinds import Function

# Each alternative also ends where its line or the file does, so that none is ever tried twice.
_NOT_CODE = re.compile(
    r"""
      //[^\n]*+
    | /\*.*?(?:\*/|\Z)
    | R"(\w{0,16})\(.*?(?:\)\1"|\Z)
    | \"\"\"[ \t\r]*+\n.*?(?:\"\"\"|\Z)
    | "(?:[^"\\\n]|\\.)*+"?
    | '(?:[^'\\\n]|\\[^\n][0-9a-fA-F]{0,4})'
    """,
    re.DOTALL | re.VERBOSE,
)
_CUT = re.compile(
    r"^[ \t]*+//[ \t]*+BEGIN CUT HERE.*?(?:^[ \t]*+(//[ \t]*+END CUT HERE)|\Z)",
    re.DOTALL | re.MULTILINE,
)
_BRACE = re.compile("[{}]")


def as_submitted(text: str) -> str:
    """Blank what TopCoder's editor plugins leave out of a submission. No other line moves."""
    return _CUT.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)


def code_only(text: str) -> str:
    """Put spaces in place of comments and literals."""
    return _NOT_CODE.sub(lambda found: re.sub("[^\n]", " ", found[0]), text)


def block(code: str, start: int) -> str:
    """Return the code from the opening brace at `start` to its closing one."""
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return code[start : brace.end()]
    return code[start:]


def outside_blocks(code: str) -> str:
    """Return the code that no braces enclose."""
    parts, start = [], 0
    while (brace := code.find("{", start)) >= 0:
        parts.append(code[start:brace])
        start = brace + len(block(code, brace))
    return "{}".join([*parts, code[start:]])


def plain_name(file_name: str) -> str:
    """Return a name for a file that no command line or `#include` can misread."""
    name = re.sub(r"[^A-Za-z0-9_.]", "_", PurePosixPath(file_name).name)[-100:]
    return f"_{name}" if name.startswith("_judge") else name  # Those are the drivers' files.


def param_names(function: Function, reserved: Container[str]) -> list[str]:
    return [param.name + "_" * (param.name in reserved) for param in function.params]


def filled(template: Path, **fields: str) -> str:
    return Template(template.read_text("utf-8")).substitute(fields)
