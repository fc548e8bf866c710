"""Give a Go file the `package` line and the imports that LeetCode lets a solution leave out."""

import posixpath
import re
from collections.abc import Iterable

from judge.languages import sources
from judge.languages.go.calls import defines

NOT_CODE = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|`[^`]*+`?|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""",
    re.DOTALL,
)
_PATHS = """
    bufio bytes cmp container/heap container/list container/ring errors fmt index/suffixarray io
    maps math math/big math/bits math/cmplx math/rand os reflect regexp slices sort strconv strings
    sync sync/atomic time unicode unicode/utf8
"""
_STANDARD = {posixpath.basename(path): path for path in _PATHS.split()}
_SINCE = {"cmp": (1, 21), "maps": (1, 21), "slices": (1, 18)}
"""The first version of Go with each newer package. Until 1.21, the judge supplies `slices`."""
_PACKAGE = re.compile(r"\s*+(package)[ \t]++\w++")
_FIRST_DECLARATION = re.compile(r"\b(?:func|type|var|const)\b|\Z")


def missing_imports(text: str, package: str, version: tuple[int, ...]) -> list[str]:
    """Return the standard packages that a file seems to use, and does not import.

    `package` is the code of the file's whole package, whose own names may be those of packages.
    """
    code, top_level = sources.code_only(text, NOT_CODE), sources.outside_blocks(package)
    head_end = next(_FIRST_DECLARATION.finditer(code)).start()
    # An import's name is its alias, or is in its path.
    imported = re.findall(r"\w+", code[:head_end])
    for literal in NOT_CODE.findall(text[:head_end]):
        imported += literal[1:-1].split("/")[-2:] if literal[0] in '"`' else []
    used = set(re.findall(r"(?<![\w.])([a-z0-9]++)\.[A-Z]", code)).difference(imported)
    names = sorted(name for name in used & _STANDARD.keys() if version >= _SINCE.get(name, ()))
    return [_STANDARD[name] for name in names if not defines(top_level, name)]


def unused_imports(errors: str) -> set[str]:
    """Return the paths that the compiler calls unused, as when a variable is named `list`."""
    lines = (line for line in errors.splitlines() if "and not used" in line)
    return {path for line in lines for path in re.findall(r'"([\w/]+)"', line)}


def in_main_package(text: str, paths: Iterable[str]) -> str:
    """Put a file in `package main` and add imports to it, without moving a line."""
    head = "package main" + "".join(f'; import "{path}"' for path in paths)
    if not (clause := _PACKAGE.match(sources.code_only(text, NOT_CODE))):
        return f"{head}; {text}"
    return text[: clause.start(1)] + head + text[clause.end() :]
