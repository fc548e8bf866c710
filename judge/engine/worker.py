"""Judge batches on this machine."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing

from judge.engine.batch import Batch, Outcome
from judge.engine.build.builder import BuildAttempts, Builder, NoToolchainError
from judge.engine.check.answer_check import AnswerCheck
from judge.engine.host import Host, available_cores, describe_host
from judge.engine.kinds import RUNNERS
from judge.engine.results import not_run, skipped
from judge.languages.language import CompileError
from judge.model.diagnostic import DiagnosticError
from judge.model.result import Result, SkipReason
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.runner import Sandbox


class LocalWorker:
    """Runs one case at a time, and keeps its launchers and checkers warm between batches."""

    def __init__(self, confinement: Confinement, attempts: BuildAttempts, core: int | None) -> None:
        self._sandbox = Sandbox(confinement, core)
        # Compilers and checkers have their own, as a checker runs in the middle of a batch.
        self._tools = Sandbox(confinement)
        self._builder = Builder(self._tools, attempts)
        self._check = AnswerCheck(self._tools, self._builder)

    def judge(self, batch: Batch) -> Generator[Outcome, None, None]:
        kind, done = batch.problem.kind, 0
        runner = RUNNERS[type(kind)](kind, batch, self._sandbox, self._builder, self._check)
        try:
            with closing(runner.outcomes()) as outcomes:
                for outcome in outcomes:
                    done += 1
                    yield outcome
        except Exception as error:
            yield from (Outcome(_unjudged(batch, case, error)) for case in batch.cases[done:])

    def abort(self) -> None:
        for part in (self._sandbox, self._tools, self._builder, self._check):
            part.abort()

    def close(self) -> None:
        for part in (self._sandbox, self._tools, self._builder, self._check):
            part.close()


class LocalWorkers:
    def __init__(self, confinement: Confinement, jobs: int | None) -> None:
        self.jobs = self.slots = jobs or available_cores()
        self._confinement, self._attempts = confinement, BuildAttempts()

    def describe(self, languages: Iterable[str]) -> Host:
        return describe_host(self._confinement, languages)

    def begin_request(self) -> None:
        self._attempts.forget()

    def new_worker(self, slot: int) -> LocalWorker:
        # Each gets a core of its own, if there are just as many. Else the kernel knows best.
        cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
        core = cores[slot] if len(cores) == self.jobs else None
        return LocalWorker(self._confinement, self._attempts, core)

    def close(self) -> None:
        self._attempts.forget()


def _unjudged(batch: Batch, case: Case, error: Exception) -> Result:
    if isinstance(error, CompileError):
        return not_run(batch, case, Verdict.CE, error.message, error.line, error.details)
    if isinstance(error, NoToolchainError):
        return skipped(batch, case, SkipReason.NO_TOOLCHAIN, str(error))
    if isinstance(error, DiagnosticError):
        return not_run(batch, case, Verdict.JE, str(error))
    return not_run(batch, case, Verdict.JE, f"the judge failed: {type(error).__name__}: {error}")
