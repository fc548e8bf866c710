"""Turn the YAML parser's errors into diagnostics, with a guess at the mistake behind each."""

import re

import yaml

from judge.model.diagnostic import InputError
from judge.model.types import MAX_DEPTH

MAX_NESTING = MAX_DEPTH + 10
"""How deep YAML may nest: the deepest allowed value, plus room for the case around it."""
QUOTE_IT = "put text in quotes if it starts with one of # * & ! ? % @ [ { or holds ': '"

_FALSE_SPACE = re.compile(r"(?:^ *|[:-])([\xa0\u2000-\u200b\u202f\u3000\ufeff])")


def too_deep(line: int) -> InputError:
    return InputError(f"lists and mappings nest more than {MAX_NESTING} deep", line)


def syntax_error(error: yaml.MarkedYAMLError, text: str) -> InputError:
    lines = re.split("\r\n|\r|\n", text.rstrip())
    line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
    start = min(error.context_mark.line + 1, line) if error.context_mark else line
    problem = error.problem or ""
    if "nesting depth" in problem:
        return too_deep(line)
    help = _syntax_help(f"{problem} {error.context}", lines[line - 1], lines[max(line - 2, 0)])
    where = f", {error.context} that starts on line {start}" if start < line else ""
    return InputError("the file is not valid YAML", line, help, f": {problem}{where}")


def _syntax_help(message: str, line: str, line_before: str) -> str:
    """Return advice on the likely mistake behind the parser's `message` about `line`."""
    if re.match(" *\t", line):
        return "indent with spaces: YAML does not allow tabs there"
    if help := false_space_help(line) or false_space_help(line_before):
        return help
    if line.startswith("```"):
        return "remove the Markdown code fence"
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")) or line_before.startswith("<<<<<<<"):
        return "finish the merge: the file still holds its conflict markers"
    if "escape" in message or "hexdecimal" in message:
        return "in double quotes a backslash starts an escape: double it, or use single quotes"
    if "quoted scalar" in message:
        return "close the quotes"
    if "flow" in message:
        return "check the commas and brackets; inside [ ] and { }, quote text such as 'int[]'"
    return f"check the indentation, and {QUOTE_IT}"


def false_space_help(text: str) -> str:
    """Return advice if the text has a look-alike, such as U+00A0, where YAML needs a space."""
    match = _FALSE_SPACE.search(text)
    return f"U+{ord(match[1]):04X} only looks like a space; retype the spaces" if match else ""
