"""Ask a problem's validator and its `validate` hook whether inputs are valid."""

from collections.abc import Sequence
from typing import Self

from judge.authoring.programs import run_validator
from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.hooks.runner import HookRunner
from judge.model.problem import ProblemSpec
from judge.model.suite import Absent, Case
from judge.model.types import Value
from judge.workspace.hooks import Rejection, hook_rejection


class Validation:
    """The author's own rules for inputs. Each method raises a DiagnosticError if their code fails.

    A problem with neither a validator nor the hook accepts every input.
    """

    def __init__(self, pool: WorkerPool, problem: ProblemSpec) -> None:
        self._pool, self._problem = pool, problem
        hooks = problem.hooks if problem.has_hook("validate") else None
        self._hooks = HookRunner(hooks.source) if hooks else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._hooks:
            self._hooks.close()

    def rejections(
        self, cases: Sequence[Case], heartbeat: Heartbeat = no_heartbeat
    ) -> dict[str, Rejection]:
        """Return why each invalid case is so, by its id. The validator is asked first."""
        reasons = run_validator(self._pool, self._problem, cases, heartbeat)
        found = {case: Rejection("the validator", reason) for case, reason in reasons.items()}
        for case in cases:
            if self._hooks and case.id not in found:
                rejection = hook_rejection(self._hooks, self._problem.kind, case.input)
                found |= {case.id: rejection} if rejection else {}
        return found

    def rejection(self, given: Value, groups: Sequence[str]) -> Rejection | None:
        """Return why an input is valid in none of some groups, or None if one accepts it."""
        rejection = None
        # Only a validator is told the group.
        for group in groups if self._problem.validator else groups[:1]:
            case = Case(group, "input", given, Absent.ANSWER)
            if not (rejection := self.rejections([case]).get(case.id)):
                break
        return rejection
