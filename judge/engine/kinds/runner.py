"""The steps by which a case of any kind is judged: run it, rule on the run, check the answer."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter
from typing import Generic, TypeVar

from judge.comparators.mismatch import difference_of, near_miss
from judge.engine.batch import Batch
from judge.engine.build.builder import Build
from judge.engine.case_files import files_written, job_with_files, ruling_on_files, with_files
from judge.engine.failure_hints import with_hint
from judge.engine.programs.checker import CheckerTexts
from judge.engine.results import make_result, merge_repeats, not_run
from judge.engine.ruling import ACCEPTED, Ruling, classify
from judge.engine.stored_answers import with_answer_loaded
from judge.engine.toolbox import Toolbox
from judge.languages.reply import Reply
from judge.model.diagnostic import DiagnosticError
from judge.model.kinds import Kind
from judge.model.problem import Comparison
from judge.model.quick_dataclass import quick_replace
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT, Result
from judge.model.suite import Case
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure
from judge.sandbox.resource_limits import limit_met, may_be_machines_doing, with_limits

_Kind = TypeVar("_Kind", bound=Kind)


class BatchRunner(ABC, Generic[_Kind]):
    """Judges one batch. Each kind has a subclass."""

    def __init__(self, kind: _Kind, batch: Batch, tools: Toolbox) -> None:
        self.kind, self.batch, self.tools = kind, batch, tools

    @abstractmethod
    def results(self) -> Generator[Result, None, None]:
        """Yield a result for each case, in order."""


class Runner(BatchRunner[_Kind]):
    """Judges a batch whose cases are inputs, by giving each to the solution as a job."""

    wants_stdout = False
    """Whether the sandbox must return all of stdout, and not only its start."""

    @abstractmethod
    def build(self) -> Build:
        """Build the solution into a program."""

    @abstractmethod
    def job(self, case: Case) -> Job:
        """Encode a case's input as a job for the built solution."""

    @abstractmethod
    def rule(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        """Return a run's reply and ruling: a failure, or AC with an answer yet to be checked."""

    @abstractmethod
    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        """Return the input, the expected answer and `answer` as the texts a checker reads."""

    @abstractmethod
    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        """Return the arguments of the `check` hook: the input, the expected answer and this one."""

    @abstractmethod
    def compare(self, case: Case, answer: Value) -> str | None:
        """Return the comparator's reason for rejecting an answer, or None if it is right."""

    @abstractmethod
    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        """Return the answer and the printed output as report texts, cut to `limit`."""

    def as_expected(self, answer: Value) -> Value:
        """Convert a captured answer to the form that `Case.expected` holds."""
        return answer

    def results(self) -> Generator[Result, None, None]:
        return self.results_apart(self.build(), self.batch.cases, self.batch.repeat)

    def results_apart(
        self, build: Build, cases: Sequence[Case], repeat: int
    ) -> Generator[Result, None, None]:
        """Yield a result for each case, with a fresh process for each of its `repeat` runs."""
        limits = self.batch.problem.limits
        for argv, grouped in groupby(cases, attrgetter("argv")):
            alike, program = list(grouped), build.program_with(argv)
            single_jobs = (job_with_files(self.job(case), case) for case in alike)
            jobs = (job for job in single_jobs for _ in range(repeat))
            endings = self.tools.sandbox.run(program, limits, jobs, self.wants_stdout)
            with closing(endings):
                for case in alike:
                    runs = [self.judge(build, case, ending) for ending in islice(endings, repeat)]
                    yield merge_repeats(runs)

    def judge(self, build: Build, case: Case, ending: Execution | StartFailure) -> Result:
        """Return the result of one run of a case."""
        if isinstance(ending, StartFailure):
            return self.not_started(build, case, ending)
        case = with_answer_loaded(case)
        reply, ruling = self.rule(build, case, ending)
        if ruling.verdict is Verdict.AC and not self.batch.captures_answers:
            try:
                checked = self.check(case, ruling.answer)
                ruling = ruling if checked is ACCEPTED else checked.with_answer_of(ruling)
            except DiagnosticError as error:
                ruling = Ruling(Verdict.JE, str(error))
        return self.result_of(case, ending, reply, ruling)

    def check(self, case: Case, answer: Value) -> Ruling:
        """Rule on an answer with the checker, else the `check` hook, else the comparator.

        Raise JudgeError if the checker or the hook fails.
        """
        problem = self.batch.problem
        if case.compare.checker:
            if case.compare.compare_first and self.compare(case, answer) is None:
                return ACCEPTED
            texts = self.checker_texts(case, answer)
            return self.tools.checkers.check(problem, case.compare, texts)
        if problem.hooks and problem.has_hook("check"):
            hooks = self.tools.hooks.runner_of(problem.hooks.source)
            reason = hooks.check(*self.hook_values(case, answer))
            return ACCEPTED if reason is None else Ruling(Verdict.WA, reason)
        return self._compared(case, answer)

    def _compared(self, case: Case, answer: Value) -> Ruling:
        """Rule by the comparator, and name any one setting that would have accepted the answer."""
        if (reason := self.compare(case, answer)) is None:
            return ACCEPTED
        # A `Mismatch` holds the expected answer. Let it go before `accepts` loads that again.
        difference, reason = difference_of(reason), str(reason)

        def accepts(compare: Comparison) -> bool:
            return self.compare(replace(case, compare=compare), answer) is None

        message = "; ".join(filter(None, (reason, near_miss(case.compare, answer, accepts))))
        return Ruling(Verdict.WA, message, difference=difference)

    def failure_of(
        self, build: Build, execution: Execution, reply: Reply | None, status: int | None = 0
    ) -> Ruling | None:
        """Return the ruling on a process that exceeded a limit or did not exit with `status`."""
        limits = self.batch.problem.limits
        if not (failure := classify(execution, reply, limits, status)):
            return None
        if limit := limit_met(execution, _error_text(execution, failure), build.program, limits):
            # A solution can hit an inherited rlimit on purpose, so the verdict must not change.
            cause = f"it may have met a limit that the judge was started under: {limit}"
            return replace(failure, message=f"{failure.message}; {cause}")
        return failure

    def not_started(self, build: Build, case: Case, failure: StartFailure) -> Result:
        """Return the result of a case whose process could not be started."""
        if failure.is_unloadable and build.is_native:
            return not_run(self.batch, case, Verdict.RE, "its executable cannot be loaded")
        return not_run(self.batch, case, Verdict.JE, with_limits(failure.reason))

    def result_of(
        self, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
    ) -> Result:
        """Check the files that the case expects, and add the measurements and texts to a ruling."""
        batch = self.batch
        if case.expected_files and ruling.verdict is Verdict.AC and not batch.captures_answers:
            ruling = ruling_on_files(case, execution, ruling)
        if ruling.verdict is not Verdict.AC:
            return self._failed_result(case, execution, reply, ruling)
        actual, printed = self.shown(execution, ruling, batch.shown_limit or CELL_LIMIT)
        result = make_result(batch, case, execution, reply, ruling, actual, printed)
        if batch.captures_answers:
            return quick_replace(result, answer=self.as_expected(ruling.answer))
        return result

    def _failed_result(
        self, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
    ) -> Result:
        batch, confinement = self.batch, self.tools.sandbox.confinement
        is_crash = ruling.verdict is Verdict.RE
        is_flaky = is_crash and may_be_machines_doing(execution, _error_text(execution, ruling))
        ruling = with_hint(ruling, execution, reply, confinement, batch, case)
        actual, printed = self.shown(execution, ruling, batch.shown_limit or DETAIL_LIMIT)
        actual = with_files(actual, files_written(case, execution))
        result = make_result(batch, case, execution, reply, ruling, actual, printed)
        return quick_replace(result, is_reusable=False) if is_flaky else result


def _error_text(execution: Execution, failure: Ruling) -> str:
    refusal = "out of memory" if failure.verdict is Verdict.MLE else ""
    return f"{refusal}\n{failure.message}\n{execution.stderr[-DETAIL_LIMIT:].decode('latin-1')}"
