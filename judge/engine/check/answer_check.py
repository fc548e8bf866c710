"""Decide whether an answer is right: by a checker program, else a hook, else the comparator."""

from dataclasses import replace
from typing import Protocol

from judge.comparators.mismatch import difference_of, near_miss
from judge.engine.build.builder import Builder
from judge.engine.check.checker import Checkers, CheckerTexts
from judge.engine.programs.decision import ACCEPTED, Decision
from judge.engine.programs.own_programs import OwnPrograms
from judge.hooks.runner import HookRunner
from judge.model.problem import Comparison, ProblemSpec
from judge.model.source import Source
from judge.model.suite import Case
from judge.model.types import Value
from judge.sandbox.runner import Sandbox

_WARM_HOOKS = 8


class AnswerForms(Protocol):
    """How a kind of problem presents a case and an answer to each way of deciding."""

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts: ...

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]: ...

    def compare(self, case: Case, answer: Value) -> str | None: ...


class AnswerCheck:
    """One worker's checker programs and hooks."""

    def __init__(self, sandbox: Sandbox, builder: Builder) -> None:
        self.programs = OwnPrograms(sandbox, builder)
        self.checkers = Checkers(self.programs)
        self._hooks: dict[Source, HookRunner] = {}
        self._in_use: HookRunner | None = None

    def begin_batch(self) -> None:
        """Have checkers and hooks look again at the files that they came from."""
        self.programs.forget_builds()
        self._in_use = None

    @property
    def has_used_outside(self) -> bool:
        """Whether this batch's hooks have read a file, or asked another process."""
        return self._in_use is not None and self._in_use.has_used_outside

    def decide(
        self, problem: ProblemSpec, case: Case, answer: Value, forms: AnswerForms
    ) -> Decision:
        """Return `ACCEPTED` itself for a right answer with no score.

        Raise JudgeError if the author's code fails.
        """
        if case.compare.checker:
            if case.compare.compare_first and forms.compare(case, answer) is None:
                return ACCEPTED
            return self.checkers.check(problem, case.compare, forms.checker_texts(case, answer))
        if problem.hooks and problem.has_hook("check"):
            reason = self._hooks_of(problem.hooks.source).check(*forms.hook_values(case, answer))
            return ACCEPTED if reason is None else Decision(False, reason)
        if (reason := forms.compare(case, answer)) is None:
            return ACCEPTED
        # A `Mismatch` holds the expected answer, which each comparison below loads again.
        difference, reason = difference_of(reason), str(reason)

        def accepts(compare: Comparison) -> bool:
            return forms.compare(replace(case, compare=compare), answer) is None

        message = "; ".join(filter(None, (reason, near_miss(case.compare, answer, accepts))))
        return Decision(False, message, difference=difference)

    def abort(self) -> None:
        for hooks in list(self._hooks.values()):
            hooks.kill()

    def close(self) -> None:
        self.programs.close()
        while self._hooks:
            self._hooks.popitem()[1].close()

    def _hooks_of(self, source: Source) -> HookRunner:
        if source not in self._hooks:
            if len(self._hooks) == _WARM_HOOKS:
                self._hooks.pop(next(iter(self._hooks))).close()
            self._hooks[source] = HookRunner(source)
        if (hooks := self._hooks[source]) is not self._in_use:
            hooks.refresh()
            self._in_use = hooks
        return hooks
