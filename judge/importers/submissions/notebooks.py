"""Turn a Jupyter notebook's code cells into a Python program, keeping each cell's line numbers."""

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

# The cell magics, such as `%%time`, whose cell body is still Python.
_RUNS_PYTHON = "(?:time|timeit|prun|capture|writefile|file)"
_TIMED = re.compile(r"(\s*)%time\s+(.+)")
_MAGIC = re.compile(r"(\s*)(?:[%!?].*|[\w., ]+=\s*[%!].*|[\w.]+\?\??|(?:pip3?|conda) install .*)")
_FUTURE = re.compile(r"from __future__ import [\w, ]+(?:#.*)?")
_MOST_MAGICS = 200
_LONGEST_CHECKED = 200_000
"""The most characters of code to compile here. Longer code is left to the sandboxed run."""


def read(path: Path) -> bytes:
    """Return a notebook's numbered code cells as JSON, without their possibly huge outputs."""
    text = decode_leniently(read_file(path, MAX_YAML_BYTES))
    try:
        return json.dumps(list(_code_cells(json.loads(text)))).encode()
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("it is not a sound Jupyter notebook") from None


def program_of(cells: bytes) -> tuple[str, tuple[str, ...]]:
    """Join the cells from `read` into a program; also return why any cell was left out.

    As in Jupyter, a cell that does not compile stops no other.
    """
    lines, doubts = [HEADING], []
    for number, source in json.loads(cells):
        code, error = _without_magics(_python_in(source))
        if error:
            doubts.append(f"cell {number} was left out: {error.msg}, at its line {error.lineno}")
            code = [f"# {line}" for line in code]
        # `__future__` imports may be in any cell, but must be at the top of a program.
        lines[1:1] = filter(_FUTURE.fullmatch, code)
        code = [f"# {line}" if _FUTURE.fullmatch(line) else line for line in code]
        lines += ["", cell_mark(number), *code]
    return "\n".join([*lines, ""]), tuple(doubts)


def script_without_magics(data: bytes) -> bytes | None:
    """Return a script with its IPython magics removed, or None unless that makes it compile."""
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
    """Return a cell's lines, dedented as IPython does, with any `%%` magic commented out."""
    lines = _lines(source.replace("\0", ""))
    first = next((line for line in lines if line.strip()), "")
    lines = [line.removeprefix(first[: len(first) - len(first.lstrip())]) for line in lines]
    if not (first := first.lstrip()).startswith("%%"):
        return lines
    keeps_rest = re.match(rf"%%{_RUNS_PYTHON}\b", first)
    return [line if keeps_rest and line != first else f"# {line}" for line in lines]


def _without_magics(given: list[str]) -> tuple[list[str], SyntaxError | None]:
    """Disable the IPython magics in some lines; return the lines and any remaining error.

    Only lines that fail to compile are changed, since `% n` may continue an expression.
    """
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
        pass  # Judging will hit the same error, and report it.
    return None
