"""Split a command that a user's file gives as one text."""

import re
import shlex

from judge.model.diagnostic import InputError, quoted

_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*\"""", re.DOTALL)
_OPERATOR = re.compile(r"(?<!\S)(?:[12&]?>>?(?:&[12])?|<|\|\|?|&&?)(?![=<>])|;(?!\S)")


def split_command(text: str, what: str, line: int) -> list[str]:
    """Read quotes as a shell does. No shell runs the words, so its operators are refused."""
    try:
        words = shlex.split(text)
    except ValueError:
        help = "close it, or put a backslash before it"
        raise InputError(f"a quote in {what} is not closed", line, help) from None
    if operator := _OPERATOR.search(_QUOTED.sub("_", text)):
        message = f"{what} has {quoted(operator[0])}, but no shell runs it"
        help = "give one program and its arguments; quote the sign if it is one of those"
        raise InputError(message, line, help)
    return words
