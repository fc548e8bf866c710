"""What to do about YAML that does not say what its author meant."""

import re

QUOTE_IT = "put text in quotes if it starts with one of # * & ! ? % @ [ { or holds ': '"

_FALSE_SPACE = re.compile(r"(?:^ *|[:-])([\xa0\u2000-\u200b\u202f\u3000\ufeff])")


def syntax_help(complaint: str, line: str, line_before: str) -> str:
    """Guess the slip behind the parser's complaint about a line."""
    if re.match(" *\t", line):
        return "indent with spaces: YAML does not allow tabs there"
    if help := false_space_help(line) or false_space_help(line_before):
        return help
    if line.startswith("```"):
        return "remove the Markdown code fence"
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")) or line_before.startswith("<<<<<<<"):
        return "finish the merge: the file still holds its conflict markers"
    if "escape" in complaint or "hexdecimal" in complaint:
        return "in double quotes a backslash starts an escape: double it, or use single quotes"
    if "quoted scalar" in complaint:
        return "close the quotes"
    if "flow" in complaint:
        return "check the commas and brackets; inside [ ] and { }, quote text such as 'int[]'"
    return f"check the indentation, and {QUOTE_IT}"


def false_space_help(text: str) -> str:
    """Name a character that stands where YAML needs a space, as after pasting from a web page."""
    found = _FALSE_SPACE.search(text)
    return f"U+{ord(found[1]):04X} only looks like a space; retype the spaces" if found else ""
