"""Guess from a program's text whether it opens named files, or reads its command's arguments."""

import re
from functools import lru_cache
from typing import NamedTuple

from judge.model.source import SourceFile

_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*+")|//.*|/\*(?s:.*?)(?:\*/|\Z)""")
_PYTHON_COMMENT = re.compile(r"""("[^"\n]*+"|'[^'\n]*+')|#.*""")
_INPUT = re.compile(r"""["']((?:[\w-]{1,60})\.inp?|in(?:put)?\.txt)["']""", re.I)
_OUTPUT = re.compile(r"""["']((?:[\w-]{1,60})\.out|out(?:put)?\.txt)["']""", re.I)
_SUFFIXES = re.compile(r"""["'}](\.inp?)["'](?s:.{0,2000}?)["'}](\.out)["']""", re.I)
# The stem to which a program adds those suffixes: `setIO("add")`, `#define TASK "add"`.
_STEM = re.compile(
    r"""(?:io|file\w{0,9}|name|task|prob(?:lem)?|usaco|open|setup|init)"""
    r"""\s{0,9}(?:\(|=|\s)\s{0,9}["']([\w-]{1,60})["']""",
    re.I,
)
_ARGUMENTS = re.compile(
    r"\bargv\s*\[\s*[1-9]|\bargv\.slice\b|\.parse_args\(|\bos\.Args\[[1-9]|\benv::args\b"
)
_JAVA_ARGUMENTS = re.compile(r"\bargs\s*\[\s*\d")


class NamedFiles(NamedTuple):
    """The files that a program reads and writes in place of stdin and stdout. One may be ""."""

    input: str
    output: str


@lru_cache(maxsize=16)
def named_files(main: SourceFile) -> NamedFiles | None:
    """Return the input and output files that a program's code names, or None if it names none."""
    code = _without_comments(main)
    given, written = _INPUT.search(code), _OUTPUT.search(code)
    if given or written:
        return NamedFiles(given[1] if given else "", written[1] if written else "")
    if (suffixes := _SUFFIXES.search(code)) and (stems := _STEM.findall(code)):
        return NamedFiles(stems[-1] + suffixes[1], stems[-1] + suffixes[2])
    return None


@lru_cache(maxsize=16)
def reads_arguments(main: SourceFile) -> bool:
    pattern = _JAVA_ARGUMENTS if main.name.endswith(".java") else _ARGUMENTS
    return bool(pattern.search(_without_comments(main)))


def _without_comments(file: SourceFile) -> str:
    return (_PYTHON_COMMENT if file.name.endswith(".py") else _COMMENT).sub(r"\1", file.text)
