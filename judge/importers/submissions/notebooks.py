"""Turn a Jupyter notebook's code cells into a program, moving no line within its cell."""

import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.files.reading import MAX_YAML_BYTES, read_file
from judge.files.text import decode_leniently
from judge.model.diagnostic import InputError
from judge.model.source import HEADING, cell_mark

# After these, the rest of the line or of the cell is Python.
_RUNS_PYTHON = "(?:time|timeit|prun|capture|writefile|file)"
_TIMED = re.compile(r"(\s*)%time\s+(.+)")
_MAGIC = re.compile(r"(\s*)(?:[%!?].*|[\w., ]+=\s*[%!].*|[\w.]+\?\??|(?:pip3?|conda) install .*)")
_FUTURE = re.compile(r"from __future__ import [\w, ]+(?:#.*)?")
_MOST_MAGICS = 200
_LONGEST_CHECKED = 200_000
"""Longer code is left as it is, for the run to compile in a process that may be killed."""


def read(path: Path) -> bytes:
    """Return a notebook less its outputs, which may be far larger than any program."""
    text = decode_leniently(read_file(path, MAX_YAML_BYTES))
    try:
        return json.dumps(list(_code_cells(json.loads(text)))).encode()
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("it is not a sound Jupyter notebook") from None


def program_of(cells: bytes) -> tuple[str, tuple[str, ...]]:
    """Return the program, and why any cell was left out of it.

    As in Jupyter, a cell that does not compile stops no other.
    """
    lines, doubts = [HEADING], []
    for number, source in json.loads(cells):
        code, error = _without_magics(_python_in(source))
        if error:
            doubts.append(f"cell {number} was left out: {error.msg}, at its line {error.lineno}")
            code = [f"# {line}" for line in code]
        # Any cell may have these, but a program only at its top.
        lines[1:1] = filter(_FUTURE.fullmatch, code)
        lines += [
            "",
            cell_mark(number),
            *(f"# {it}" if _FUTURE.fullmatch(it) else it for it in code),
        ]
    return "\n".join([*lines, ""]), tuple(doubts)


def script_without_magics(data: bytes) -> bytes | None:
    """Mend a file that was saved from a notebook, if its commands are all that is wrong."""
    if not re.search(rb"(?m)^[ \t]*[%!]", data):
        return None
    given = _lines(decode_leniently(data))
    lines, error = _without_magics(given)
    return None if error or lines == given else "\n".join([*lines, ""]).encode()


def _code_cells(notebook: Any) -> Iterator[tuple[int, str]]:
    language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise InputError(f"it is a notebook in {language}, and only those in Python are read")
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code" and (source := "".join(cell["source"])).strip():
            yield number, source


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.rstrip())


def _python_in(source: str) -> list[str]:
    """Take out a cell's magic, and the indentation of its first line, as IPython does."""
    lines = _lines(source.replace("\0", ""))
    first = next((it for it in lines if it.strip()), "")
    lines = [it.removeprefix(first[: len(first) - len(first.lstrip())]) for it in lines]
    if not (first := first.lstrip()).startswith("%%"):
        return lines
    keeps_rest = re.match(rf"%%{_RUNS_PYTHON}\b", first)
    return [it if keeps_rest and it != first else f"# {it}" for it in lines]


def _without_magics(given: list[str]) -> tuple[list[str], SyntaxError | None]:
    """Only the compiler can tell `% n` that goes on a line from a magic, so its errors decide."""
    lines = list(given)
    for _ in range(_MOST_MAGICS):
        if not (error := _error_in("\n".join(lines))):
            break
        at = (error.lineno or 0) - 1
        if not (0 <= at < len(lines) and (magic := _MAGIC.fullmatch(lines[at].rstrip()))):
            break
        timed = _TIMED.fullmatch(lines[at])
        lines[at] = timed[1] + timed[2] if timed else f"{magic[1]}pass  # {lines[at].strip()}"
    return lines, error


def _error_in(code: str) -> SyntaxError | None:
    try:
        if len(code) <= _LONGEST_CHECKED:
            with warnings.catch_warnings(action="ignore"):
                compile(code, "<cell>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass  # The run meets it too, and reports it.
    return None
