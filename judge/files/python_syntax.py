"""Parse Python source in the judge's own process, from any thread."""

import ast
import warnings

from judge.files.forks import NO_FORK


def parse_python(source: str | bytes) -> ast.Module:
    """Return the syntax tree of a Python module. Thread-safe, and gives no warnings.

    Threads take turns. They share the warning filters, and in Python 3.11 two calls of `ast.parse`
    at once can raise SystemError.
    """
    with NO_FORK, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def parse_expression(source: str) -> ast.expr:
    """Return the syntax tree of a Python expression. Thread-safe, and gives no warnings."""
    with NO_FORK, warnings.catch_warnings(action="ignore"):
        return ast.parse(source, mode="eval").body
