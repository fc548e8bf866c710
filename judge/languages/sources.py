"""Read and write the text of C-like languages, without parsing it."""

import re
from collections.abc import Container
from pathlib import Path, PurePosixPath
from string import Template

from judge.model.kinds import Function

# An unclosed comment or literal matches to the end of its line or file, so matching stays linear.
NOT_CODE = re.compile(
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
    """Blank TopCoder's `BEGIN CUT HERE` to `END CUT HERE` sections, keeping line numbers."""
    return _CUT.sub(lambda cut: "\n" * cut[0].count("\n") if cut[1] else cut[0], text)


def code_only(text: str, not_code: re.Pattern[str] = NOT_CODE) -> str:
    """Replace comments and string and character literals with spaces, keeping every offset."""
    return not_code.sub(lambda match: re.sub("[^\n]", " ", match[0]), text)


def block(code: str, start: int) -> str:
    """Return the code from the opening brace at `start` to its closing one."""
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return code[start : brace.end()]
    return code[start:]


def outside_blocks(code: str) -> str:
    """Return the code with the contents of every `{...}` block removed."""
    parts, start = [], 0
    while (brace := code.find("{", start)) >= 0:
        parts.append(code[start:brace])
        start = brace + len(block(code, brace))
    return "{}".join([*parts, code[start:]])


def plain_name(file_name: str) -> str:
    """Return a name for a file that no command line or `#include` can misread."""
    name = re.sub(r"[^A-Za-z0-9_.]", "_", PurePosixPath(file_name).name)[-100:]
    return f"_{name}" if name.startswith("_judge") else name  # The drivers use that prefix.


def param_names(function: Function, reserved: Container[str]) -> list[str]:
    names = (param.name for param in function.params)
    return [f"{name}_" if name in reserved else name for name in names]


def filled(template: Path, **fields: str) -> str:
    return Template(template.read_text("utf-8")).substitute(fields)
