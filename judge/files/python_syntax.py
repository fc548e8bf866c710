"""Parse Python source in the judge's own process, from any thread."""

import ast
import warnings

from judge.files.forks import NO_FORK


def parse_python(source: str | bytes) -> ast.Module:
    """Do as `ast.parse` does, without its warnings.

    Threads take turns. They share the warning filters, and in Python 3.11 two calls of `ast.parse`
    at once can raise SystemError.
    """
    with NO_FORK, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def parse_expression(source: str) -> ast.expr:
    """Parse one expression, as `parse_python` does a module."""
    with NO_FORK, warnings.catch_warnings(action="ignore"):
        return ast.parse(source, mode="eval").body
