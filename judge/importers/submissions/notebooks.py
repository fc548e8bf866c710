"""Turn a Jupyter notebook's code cells into a Python program, keeping each cell's line numbers."""

import ast
import json
import posixpath
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from judge.files.python_syntax import parse_python
from judge.files.reading import MAX_YAML_BYTES, read_file
from judge.files.text import decode_leniently
from judge.model.diagnostic import InputError
from judge.model.source import HEADING, cell_mark

# The cell magics, such as `%%time`, whose cell body is still Python.
_RUNS_PYTHON = "(?:time|timeit|prun|capture)"
_WRITES_FILE = re.compile(
    r"""\s*%%(?:writefile|file) +(?P<append>(?:-a|--append) +)?"""
    r"""["']?(?P<name>.+?)["']?[ \t]*(?:\r?\n|$)"""
)
# A script that Jupyter exports has a call like this in place of each magic.
_EXPORTED_MAGIC = re.compile(r"(\s*)(?:[\w., ]+= *)?get_ipython\(\)\.(\w+)\((.*)\)\s*")
_EXPORTED_CELL = re.compile(r"(?m)^# In\[[ \d]*\]:")
_AWAIT = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# Each is a use of something that Jupyter provides, and a statement that stands in for it.
_STAND_INS = {
    r"\bdisplay\b": "display = lambda *values, **options: None",
    r"\bget_ipython\b": "get_ipython = lambda: None",
    r"\b_cell_loop\b": "_cell_loop = __import__('asyncio').new_event_loop()",
}
_TIMED = re.compile(r"(\s*)%time\s+(.+)")
_MAGIC = re.compile(r"(\s*)(?:[%!?].*|[\w., ]+=\s*[%!].*|[\w.]+\?\??|(?:pip3?|conda) install .*)")
_FUTURE = re.compile(r"from __future__ import [\w, ]+(?:#.*)?")
_MOST_MAGICS = 200
_LONGEST_CHECKED = 200_000
"""The most characters of code to compile here. Longer code is left to the sandboxed run."""

Cells: TypeAlias = Sequence[tuple[int, str]]
"""A notebook's code cells: each one's number and source."""


def read(path: Path) -> Cells:
    text = decode_leniently(read_file(path, MAX_YAML_BYTES))
    try:
        return list(_code_cells(json.loads(text)))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("it is not a sound Jupyter notebook") from None


def program_of(cells: Cells) -> tuple[str, tuple[str, ...]]:
    """Join cells into a program; also return why any cell was left out.

    As in Jupyter, a cell that does not compile stops no other.
    """
    futures: list[str] = []
    lines, doubts = [], []
    for number, source in cells:
        code, error = _without_magics(_python_in(source))
        if error:
            doubts.append(f"cell {number} was left out: {error.msg}, at its line {error.lineno}")
            code = [f"# {line}" for line in code]
        # `__future__` imports may be in any cell, but must be at the top of a program.
        futures += filter(_FUTURE.fullmatch, code)
        code = [f"# {line}" if _FUTURE.fullmatch(line) else line for line in code]
        lines += ["", cell_mark(number), *code]
    return "\n".join([HEADING, *futures, *_stand_ins(lines), *lines, ""]), tuple(doubts)


def written_files(cells: Cells) -> dict[str, str]:
    """Return the text of each file that `%%writefile` cells write, by its relative path."""
    files: dict[str, str] = {}
    for _, source in cells:
        if magic := _WRITES_FILE.match(source):
            # Colab's working folder is /content.
            name = posixpath.normpath(magic["name"]).removeprefix("/content/")
            if not re.search(r"^[/~]|(?:^|/)\.|\0", name):
                before = files.get(name, "") if magic["append"] else ""
                files[name] = before + source[magic.end() :].removesuffix("\n") + "\n"
    return files


def script_without_magics(data: bytes) -> bytes | None:
    """Return a script without what only IPython runs, or None if that changes or mends nothing."""
    text = decode_leniently(data)
    is_exported = _EXPORTED_CELL.search(text)
    if not (is_exported or re.search(r"(?m)^[ \t]*(?:[%!]|get_ipython\(\)\.)", text)):
        return None
    given = _lines(text)
    lines, error = _without_magics(list(map(_without_exported_magic, given)))
    if stand_ins := "; ".join(_stand_ins(lines)):
        # They replace an empty line or a comment, so that the other lines keep their numbers.
        start = (
            max((at for at, line in enumerate(lines) if _FUTURE.fullmatch(line)), default=-1) + 1
        )
        is_spare = not "".join(lines[start : start + 1]).partition("#")[0].strip()
        lines[start : start + 1 if is_spare else start] = [stand_ins]
    return None if error or lines == given else "\n".join([*lines, ""]).encode()


def _stand_ins(lines: Sequence[str]) -> list[str]:
    code = "\n".join(line for line in lines if not line.lstrip().startswith(("#", "pass  #")))
    return [statement for use, statement in _STAND_INS.items() if re.search(use, code)]


def _without_exported_magic(line: str) -> str:
    """Disable an exported magic, but keep the Python that one such as `%%time` runs."""
    if not (call := _EXPORTED_MAGIC.fullmatch(line)):
        return line
    indent, method, arguments = call.groups()
    magic = {"run_cell_magic": _RUNS_PYTHON, "run_line_magic": "time"}.get(method)
    # The code is the last argument. A cell magic has its options before that.
    options = "'[^']*', " if method == "run_cell_magic" else ""
    if magic and (code := re.fullmatch(f"'{magic}', {options}(.+)", arguments)):
        return f"{indent}exec({code[1]})"
    return f"{indent}pass  # {line.strip()}"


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
    if _WRITES_FILE.match(first):
        return [f"# {first}"]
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
    return (lines if error else _with_awaits_run(lines)), error


def _with_awaits_run(lines: list[str]) -> list[str]:
    """Replace each top-level statement that awaits with one that runs it in an event loop."""
    if not _error_in(code := "\n".join(lines), flags=0):
        return lines
    lines = list(lines)
    for statement in parse_python(code).body:
        span = slice(statement.lineno - 1, statement.end_lineno)
        if _error_in(source := "\n".join(lines[span]), flags=0):
            coroutine = f"eval(compile({source!r}, '<cell>', 'exec', {_AWAIT}))"
            rest = (f"# {line}" for line in lines[span][1:])
            lines[span] = [f"_cell_loop.run_until_complete({coroutine})", *rest]
    return lines


def _error_in(code: str, flags: int = _AWAIT) -> SyntaxError | None:
    try:
        if len(code) <= _LONGEST_CHECKED:
            with warnings.catch_warnings(action="ignore"):
                compile(code, "<cell>", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass  # Judging will hit the same error, and report it.
    return None
