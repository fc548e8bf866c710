"""Ask a problem's validator and its `validate` hook whether inputs are valid."""

from collections.abc import Sequence
from dataclasses import replace

from judge.authoring.programs import answer_of, program_batch
from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.engine.programs.own_programs import Role
from judge.hooks.runner import HookRunner
from judge.model.diagnostic import JudgeError
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.suite import Absent, Case
from judge.model.types import Value
from judge.workspace.hooks import Rejection, hook_rejection


class Validation:
    """Checks inputs with a problem's validator and `validate` hook; with neither, all are valid.

    The methods raise a DiagnosticError if the validator or hook crashes or cannot be built.
    """

    def __init__(self, pool: WorkerPool, problem: ProblemSpec) -> None:
        self._pool, self._problem = pool, problem
        hooks = problem.hooks if problem.has_hook("validate") else None
        self._hooks = HookRunner(hooks.source) if hooks else None

    def close(self) -> None:
        if self._hooks:
            self._hooks.close()

    def rejections(
        self, cases: Sequence[Case], heartbeat: Heartbeat = no_heartbeat
    ) -> dict[str, Rejection]:
        """Return why each invalid case is rejected, by case id. The validator runs first."""
        rejections = self._run_validator(cases, heartbeat)
        for case in cases:
            if self._hooks and case.id not in rejections:
                rejection = hook_rejection(self._hooks, self._problem.kind, case.input)
                rejections |= {case.id: rejection} if rejection else {}
        return rejections

    def rejection(self, given: Value, groups: Sequence[str]) -> Rejection | None:
        """Return why an input is rejected, or None if it is valid in at least one of `groups`."""
        rejection = None
        # The hook is not told the group, so without a validator one try is enough.
        for group in groups if self._problem.validator else groups[:1]:
            case = Case(group, "input", given, Absent.ANSWER)
            if not (rejection := self.rejections([case]).get(case.id)):
                break
        return rejection

    def _run_validator(self, cases: Sequence[Case], heartbeat: Heartbeat) -> dict[str, Rejection]:
        rejections: dict[str, Rejection] = {}

        def keep(result: Result) -> None:
            if isinstance(answer := answer_of(result), JudgeError):
                help = "; ".join(filter(None, (answer.help, f"it was given {result.case}")))
                raise JudgeError(answer.message, answer.location, help)
            if isinstance(answer, str):
                rejections[result.case] = Rejection("the validator", answer)

        if validator := self._problem.validator:
            inputs = (replace(case, expected=Absent.ANSWER) for case in cases)
            batch = program_batch(self._problem, Role.VALIDATOR, validator, inputs)
            self._pool.capture([batch], heartbeat, keep)
        return rejections
