"""Judge batches on this machine."""

import os
from collections.abc import Generator, Iterable, Sequence, Set
from contextlib import closing
from dataclasses import replace
from typing import Any

from judge.engine.batch import Batch, Outcome
from judge.engine.build.builder import Builder, NoToolchainError
from judge.engine.build.toolchain import BuildAttempts
from judge.engine.check.answer_check import AnswerCheck
from judge.engine.host import Host, available_cores, describe_host
from judge.engine.kinds.calls import FunctionRunner
from judge.engine.kinds.interactive import InteractiveRunner
from judge.engine.kinds.interface import InterfaceRunner
from judge.engine.kinds.runner import Runner
from judge.engine.kinds.sharing import shared_outcomes
from judge.engine.kinds.stdio import StdioRunner
from judge.engine.programs.inputs import ProgramBatch
from judge.engine.results import not_run, skipped
from judge.engine.stored_answers import in_loadable_parts, with_answers_loaded
from judge.files.states import unchanged
from judge.languages.catalogue import language_named
from judge.languages.language import CompileError, HasVariants, TransientCompileError
from judge.model.diagnostic import InputError
from judge.model.kinds import Function, Interactive, Interface, Stdio
from judge.model.quick_dataclass import quick_replace
from judge.model.result import FilesRead, Result, SkipReason
from judge.model.settings import Variant
from judge.model.source import LanguageKey
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.resource_limits import describe_failure
from judge.sandbox.runner import Sandbox

RUNNERS: dict[type, type[Runner[Any]]] = {
    Stdio: StdioRunner,
    Interactive: InteractiveRunner,
    Function: FunctionRunner,
    Interface: InterfaceRunner,
}


class LocalWorker:
    """Runs one case at a time, and keeps its launchers and checkers warm between batches."""

    can_stop_early = True

    def __init__(self, confinement: Confinement, attempts: BuildAttempts, core: int | None) -> None:
        self._sandbox = Sandbox(confinement, core)
        # Compilers and checkers have their own, as a checker runs in the middle of a batch.
        self._tools = Sandbox(confinement)
        self._builder = Builder(self._tools, attempts)
        self._check = AnswerCheck(self._tools, self._builder)

    def judge(self, batch: Batch) -> Generator[Outcome, None, None]:
        for sandbox in (self._sandbox, self._tools):
            sandbox.deny_also(batch.problem.denied_paths)
        batch = _with_room_for_variant(batch)
        for cases in in_loadable_parts(batch.cases):
            yield from self._judge_part(replace(batch, cases=cases))

    def _judge_part(self, batch: Batch) -> Generator[Outcome, None, None]:
        done = 0
        self._builder.files_read.clear()
        self._check.begin_batch()
        try:
            with closing(self._outcomes(batch)) as outcomes:
                for outcome in outcomes:
                    done += 1
                    yield self._with_dependencies(outcome)
        except Exception as error:
            rest = batch.cases[done:]
            for case in rest:
                # Inputs are read ahead, so a file that cannot be read may be any of these cases'.
                if isinstance(error, InputError) and len(rest) > 1:
                    yield from self._judge_part(replace(batch, cases=(case,)))
                else:
                    yield self._with_dependencies(Outcome(_unjudged(batch, case, error)))

    def abort(self) -> None:
        for part in (self._sandbox, self._tools, self._builder, self._check):
            part.abort()

    def close(self) -> None:
        for part in (self._sandbox, self._tools, self._builder, self._check):
            part.close()

    def _outcomes(self, batch: Batch) -> Generator[Outcome, None, None]:
        if isinstance(batch, ProgramBatch):
            return batch.outcomes(self._check.programs)
        kind, loaded = batch.problem.kind, replace(batch, cases=with_answers_loaded(batch.cases))
        runner = RUNNERS[type(kind)](kind, loaded, self._sandbox, self._builder, self._check)
        is_shared = batch.is_shared and len(batch.cases) > 1
        return shared_outcomes(runner) if is_shared else runner.outcomes()

    def _with_dependencies(self, outcome: Outcome) -> Outcome:
        """Note on a result what its batch has used that the batch itself does not hold."""
        result = outcome.result
        if self._builder.files_read:
            result = quick_replace(result, files_read=tuple(self._builder.files_read))
        if self._check.has_used_outside:
            result = quick_replace(result, is_reusable=False)
        return outcome if result is outcome.result else Outcome(result, outcome.answer)


class LocalWorkers:
    def __init__(self, confinement: Confinement, jobs: int | None) -> None:
        self.jobs = self.slots = jobs or available_cores()
        self._confinement, self._attempts = confinement, BuildAttempts()

    def describe(self, languages: Iterable[LanguageKey]) -> Host:
        return describe_host(self._confinement, languages)

    def unchanged(self, earlier: Set[FilesRead]) -> Set[FilesRead]:
        return unchanged(earlier)

    def begin_request(self, work: Sequence[Batch]) -> None:
        self._attempts.forget([batch.solution.source for batch in work])

    def new_worker(self, slot: int) -> LocalWorker:
        # Each gets a core of its own, if there are just as many. Else the kernel knows best.
        cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
        core = cores[slot] if len(cores) == self.jobs else None
        return LocalWorker(self._confinement, self._attempts, core)

    def close(self) -> None:
        self._attempts.forget()


def _with_room_for_variant(batch: Batch) -> Batch:
    """Widen the limits of a solution that is built with sanitizers, and of no other."""
    problem = batch.problem
    if problem.settings.variant is not Variant.SANITIZED:
        return batch
    if not isinstance(language_named(batch.solution.language_key), HasVariants):
        return batch
    return replace(batch, problem=replace(problem, limits=problem.limits.for_sanitizers()))


def _unjudged(batch: Batch, case: Case, error: Exception) -> Result:
    if isinstance(error, CompileError):
        result = not_run(batch, case, Verdict.CE, *error.fields)
        return replace(result, is_reusable=not isinstance(error, TransientCompileError))
    if isinstance(error, NoToolchainError):
        return skipped(batch, case, SkipReason.NO_TOOLCHAIN, str(error))
    return not_run(batch, case, Verdict.JE, describe_failure(error))
