"""Decide whether an answer is right: by the comparison rule, a hook or a checker program."""

from pathlib import Path

from judge.checkers.tokens import compare_tokens
from judge.checkers.values import compare_values
from judge.engine.checker import CheckerProgram
from judge.hooks.runner import HookRunner
from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.types import Value
from judge.sandbox.confinement import Confinement

_WARM_HOOKS = 8


class Referee:
    """One worker's checkers. `check` raises HookError if the author's code fails."""

    def __init__(self, confinement: Confinement) -> None:
        self._checker = CheckerProgram(confinement)
        self._hooks: dict[object, HookRunner] = {}

    def check(self, problem: Problem, case: Case, answer: Value) -> str | None:
        """Return why an answer is wrong, or None. A stdin/stdout answer is bytes."""
        function = problem.function
        if case.compare.checker:
            return self._checker.check(function, case, answer)
        if problem.has_hook("check"):
            actual = answer if function else answer.decode(errors="replace")
            return self._hooks_of(problem).check(case.input, case.expected, actual)
        if function:
            return compare_values(case.expected, answer, function.returns, case.compare)
        expected = case.expected
        data = expected.read_bytes() if isinstance(expected, Path) else expected.encode()
        return compare_tokens(data, answer, case.compare)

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
