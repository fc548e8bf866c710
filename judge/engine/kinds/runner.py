"""What the runners of all kinds share: a process for each case, and the ruling on it."""

from abc import abstractmethod
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Generic, TypeVar

from judge.engine.batch import Batch, Outcome
from judge.engine.build.builder import Build, Builder
from judge.engine.case_files import files_written, job_with_files, ruling_on_files, with_files
from judge.engine.check.answer_check import AnswerCheck, AnswerForms
from judge.engine.failure_hints import with_cause
from judge.engine.programs.decision import ACCEPTED
from judge.engine.results import make_result, merge_repeats, not_run
from judge.engine.ruling import Ruling, classify
from judge.languages.reply import Reply
from judge.model.diagnostic import DiagnosticError
from judge.model.kinds import Kind
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT
from judge.model.suite import Case
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure
from judge.sandbox.resource_limits import limit_met, may_be_machines_doing, with_limits
from judge.sandbox.runner import Sandbox

_Kind = TypeVar("_Kind", bound=Kind)


class Runner(AnswerForms, Generic[_Kind]):
    """Runs one batch. A kind that needs several processes for a case overrides `outcomes`."""

    wants_stdout = False
    """Whether all of stdout must come back, and not only its start."""

    def __init__(
        self, kind: _Kind, batch: Batch, sandbox: Sandbox, builder: Builder, check: AnswerCheck
    ) -> None:
        self.kind, self.batch = kind, batch
        self.sandbox, self.builder, self.check = sandbox, builder, check

    @abstractmethod
    def build(self) -> Build: ...

    @abstractmethod
    def job(self, case: Case) -> Job: ...

    @abstractmethod
    def ruled(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        """Rule on a process: AC, with the answer, if it ended well and gave one to be checked."""

    @abstractmethod
    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        """Write the answer, and what was printed beside it, for the reports."""

    def as_expected(self, answer: Value) -> Value:
        """Return an answer as a case would hold it."""
        return answer

    def outcomes(self) -> Generator[Outcome, None, None]:
        """Yield an outcome for each case, in order."""
        return self.outcomes_apart(self.build(), self.batch.cases, self.batch.repeat)

    def outcomes_apart(
        self, build: Build, cases: Sequence[Case], repeat: int
    ) -> Generator[Outcome, None, None]:
        """Give each run of each case a fresh process."""
        single = (job_with_files(self.job(case), case) for case in cases)
        jobs = (job for each in single for job in [each] * repeat)
        limits = self.batch.problem.limits
        with closing(self.sandbox.run(build.program, limits, jobs, self.wants_stdout)) as endings:
            for case in cases:
                yield merged([self.outcome(build, case, it) for it in islice(endings, repeat)])

    def not_started(self, build: Build, case: Case, failure: StartFailure) -> Outcome:
        if failure.is_unloadable and build.is_native:
            return Outcome(not_run(self.batch, case, Verdict.RE, "its executable cannot be loaded"))
        return Outcome(not_run(self.batch, case, Verdict.JE, with_limits(failure.reason)))

    def failure_of(self, build: Build, execution: Execution, reply: Reply | None) -> Ruling | None:
        limits = self.batch.problem.limits
        if not (failure := classify(execution, reply, limits)):
            return None
        if limit := limit_met(execution, _last_words(execution, failure), build.program, limits):
            # A solution can meet such a limit on purpose, so it must not change the verdict.
            cause = f"it may have met a limit that the judge was started under: {limit}"
            return replace(failure, message=f"{failure.message}; {cause}")
        return failure

    def outcome_of(
        self, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
    ) -> Outcome:
        batch = self.batch
        if case.expected_files and ruling.verdict is Verdict.AC and not batch.captures_answers:
            ruling = ruling_on_files(case, execution, ruling)
        is_crash = ruling.verdict is Verdict.RE
        is_doubtful = is_crash and may_be_machines_doing(execution, _last_words(execution, ruling))
        is_right = ruling.verdict is Verdict.AC
        if not is_right:
            has_folder = bool(batch.problem.limits.disk)
            ruling = with_cause(ruling, execution, reply, self.sandbox.confinement, has_folder)
        limit = batch.shown_limit or (CELL_LIMIT if is_right else DETAIL_LIMIT)
        actual, printed = self.shown(execution, ruling, limit)
        if execution.files and not is_right:
            actual = with_files(actual, files_written(case, execution))
        result = make_result(batch, case, execution, reply, ruling, actual, printed)
        if is_doubtful:
            result = replace(result, is_reusable=False)
        if is_right and batch.captures_answers:
            return Outcome(result, self.as_expected(ruling.answer))
        return Outcome(result)

    def outcome(self, build: Build, case: Case, execution: Execution | StartFailure) -> Outcome:
        if isinstance(execution, StartFailure):
            return self.not_started(build, case, execution)
        reply, ruling = self.ruled(build, case, execution)
        if ruling.verdict is Verdict.AC and not self.batch.captures_answers:
            ruling = self.checked(case, ruling)
        return self.outcome_of(case, execution, reply, ruling)

    def checked(self, case: Case, ruling: Ruling) -> Ruling:
        try:
            decision = self.check.decide(self.batch.problem, case, ruling.answer, self)
        except DiagnosticError as error:
            return Ruling(Verdict.JE, str(error))
        return ruling if decision is ACCEPTED else decision.applied_to(ruling)


def merged(runs: list[Outcome]) -> Outcome:
    """Combine the outcomes of one case under `--repeat`."""
    return (
        replace(runs[0], result=merge_repeats([it.result for it in runs])) if runs[1:] else runs[0]
    )


def _last_words(execution: Execution, failure: Ruling) -> str:
    refusal = "out of memory" if failure.verdict is Verdict.MLE else ""
    return f"{refusal}\n{failure.message}\n{execution.stderr[-DETAIL_LIMIT:].decode('latin-1')}"
