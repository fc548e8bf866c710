"""Decide whether an answer is right: by the comparison rule, a hook or a checker program."""

import codecs
from pathlib import Path
from typing import BinaryIO

from judge.checkers.tokens import compare_tokens
from judge.checkers.values import compare_values
from judge.engine.checker import CheckerProgram, Texts
from judge.hooks.runner import HookError, HookRunner
from judge.model.case import Case
from judge.model.diagnostic import Diagnostic, Location
from judge.model.problem import Function, Problem
from judge.model.text import render
from judge.model.types import Scalar, Type, Value
from judge.sandbox.confinement import Confinement
from judge.workspace.faults import Fault
from judge.workspace.files import read_stream

_WARM_HOOKS = 8
_PIECE = 2**16
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class Referee:
    """One worker's checkers. `check` raises HookError if the author's code fails."""

    def __init__(self, confinement: Confinement) -> None:
        self._checker = CheckerProgram(confinement)
        self._hooks: dict[object, HookRunner] = {}

    def check(self, problem: Problem, case: Case, answer: Value) -> str | None:
        """Return why an answer is wrong, or None. A stdin/stdout answer is bytes."""
        function, compare = problem.function, case.compare
        if compare.checker:
            texts = _checker_texts(function, case, answer)
            return self._checker.check(compare.checker, compare.checker_args, texts)
        if problem.has_hook("check"):
            if function:
                return self._hooks_of(problem).check(case.input, case.expected, answer)
            assert not isinstance(case.input, tuple)
            streams = (_bytes(case.input), _bytes(case.expected), answer)
            return self._hooks_of(problem).check(*(it.decode(errors="replace") for it in streams))
        if function:
            return compare_values(case.expected, answer, function.returns, compare)
        return compare_tokens(_bytes(case.expected), answer, compare)

    def abort(self) -> None:
        self._checker.abort()
        for hooks in list(self._hooks.values()):
            hooks.kill()

    def close(self) -> None:
        self._checker.close()
        while self._hooks:
            self._hooks.popitem()[1].close()

    def _hooks_of(self, problem: Problem) -> HookRunner:
        assert problem.hooks
        key = (problem.hooks.source, problem.function)
        if key not in self._hooks:
            if len(self._hooks) == _WARM_HOOKS:
                self._hooks.pop(next(iter(self._hooks))).close()
            self._hooks[key] = HookRunner(*key)
        return self._hooks[key]


def as_utf8(text: str | Path) -> bytes | Path:
    """Return a case's text as programs read it: a file's in UTF-8, with LF for its line ends.

    Only a file that was saved otherwise is loaded.
    """
    if isinstance(text, str):
        return text.encode(errors="backslashreplace")
    with text.open("rb") as file:
        if not (file.peek(4).startswith(_MARKS) or _has_crlf(file)):
            return text
    try:
        data = read_stream(text)
    except Fault as fault:
        raise HookError(Diagnostic(f"{fault}; {fault.help}", Location(str(text)))) from None
    return data.replace(b"\r\n", b"\n")


def _has_crlf(file: BinaryIO) -> bool:
    """Go by the first line alone, which may be as long as the file."""
    end = b""
    while not end.endswith(b"\n") and (piece := file.readline(_PIECE)):
        end = end[-1:] + piece
    return end.endswith(b"\r\n")


def _bytes(text: str | Path) -> bytes:
    data = as_utf8(text)
    return data.read_bytes() if isinstance(data, Path) else data


def _checker_texts(function: Function | None, case: Case, answer: Value) -> Texts:
    """A function's values are written as reports write them."""
    if not isinstance(case.input, tuple):
        return Texts(as_utf8(case.input), as_utf8(case.expected), answer)
    assert function
    notation = Type(Scalar.ANY if function.uses_any else Scalar.STRING)
    values = (list(case.input), case.expected, answer)
    return Texts(*(_bytes(render(value, notation)) for value in values))
