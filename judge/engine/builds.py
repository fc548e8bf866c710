"""Turn a source into a program, once."""

from functools import lru_cache

from judge.languages.catalogue import language_named
from judge.model.limits import Limits
from judge.model.problem import Function
from judge.model.source import Source
from judge.sandbox.program import Program
from judge.sandbox.runner import Sandbox


class NoToolchainError(Exception):
    """This machine cannot run the language. The message says what to install."""


class Builds:
    """Makes programs for one sandbox."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    def program(
        self, language: str, source: Source, function: Function | None, limits: Limits
    ) -> Program:
        """Return what runs a source, or raise CompileError or NoToolchainError."""
        return _program(language, source, function, limits.output)


@lru_cache(maxsize=256)
def _program(language: str, source: Source, function: Function | None, output: int) -> Program:
    return language_named(language).program(source, function, output)
