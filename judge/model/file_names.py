"""Check the name of a file that a solution finds or leaves in its working folder."""

import posixpath
from collections.abc import Container

from judge.model.diagnostic import InputError, quoted

_LONGEST_PART, _LONGEST_NAME = 255, 1000


def check_file_name(name: str, others: Container[str], key: str, line: int | None) -> None:
    """Raise InputError unless a name can be that of a file in the working folder."""
    parts = name.encode(errors="replace").split(b"/")
    detail = f": {quoted(name)}"
    if any(part in (b"", b".", b"..") for part in parts) or not name.isprintable():
        message = f"a name under {key} is not a plain path inside the working folder"
        raise InputError(message, line, "write it like data.csv or out/total.txt", detail)
    if max(map(len, parts)) > _LONGEST_PART or sum(map(len, parts)) > _LONGEST_NAME:
        raise InputError(f"a name under {key} is too long for a file", line, "", detail)
    while name := posixpath.dirname(name):
        if name in others:
            raise InputError(f"a name under {key} is inside another file", line, "", detail)
