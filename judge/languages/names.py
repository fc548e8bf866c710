"""The names by which people, data sets and Markdown fences call the built-in languages."""

import re

from judge.languages.catalogue import SUFFIXES

_OTHER_NAMES = {
    "c++": "cpp",
    "g++": "cpp",
    "gcc": "c",
    "golang": "go",
    "node": "javascript",
    "nodejs": "javascript",
    "node.js": "javascript",
    "pypy": "python",
}
_VERSION = re.compile(r"[-_ ]?[0-9][0-9.]*$")


def usual_name(name: str) -> str:
    """Return the judge's name for a language such as `Python3`, `C++17` or `rs`, or else `name`."""
    bare = _VERSION.sub("", name.strip().lower())
    if bare in SUFFIXES.values():
        return bare
    return _OTHER_NAMES.get(bare) or SUFFIXES.get(f".{bare}", name)


def suffix_of(language: str) -> str:
    """Return the usual suffix of a built-in language's files."""
    return next(suffix for suffix, name in SUFFIXES.items() if name == language)
