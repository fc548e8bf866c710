"""Judge batches on this machine."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from typing import Any

from judge.engine.batch import Batch
from judge.engine.budget import within_budget
from judge.engine.build.builder import NoToolchainError
from judge.engine.key_hints import with_build_hint
from judge.engine.kinds.runner import BatchRunner, Runner
from judge.engine.kinds.sharing import shared_results
from judge.engine.programs.inputs import ProgramBatch
from judge.engine.results import not_run, skipped
from judge.engine.toolbox import Toolbox
from judge.files.forks import NO_FORK
from judge.languages.catalogue import language_named
from judge.languages.language import CompileError, HasVariants, TransientCompileError
from judge.model.diagnostic import InputError
from judge.model.kinds import FileIo, Function, Interactive, Interface, Stdio, Tests
from judge.model.quick_dataclass import quick_replace
from judge.model.result import Result, SkipReason
from judge.model.settings import Variant
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.resource_limits import describe_failure

_RUNNERS = {
    Stdio: ("stdio", "StdioRunner"),
    FileIo: ("file_io", "FileIoRunner"),
    Interactive: ("interactive", "InteractiveRunner"),
    Function: ("calls", "FunctionRunner"),
    Interface: ("interface", "InterfaceRunner"),
    Tests: ("tests", "PytestRunner"),
}
"""The module in `kinds/` and the class that judge each kind. A run imports only those it uses."""


def runner_for(batch: Batch, tools: Toolbox) -> BatchRunner[Any]:
    kind = batch.problem.kind
    module, name = _RUNNERS[type(kind)]
    with NO_FORK:
        runners = import_module(f"judge.engine.kinds.{module}")
    runner: type[BatchRunner[Any]] = getattr(runners, name)
    return runner(kind, batch, tools)


class LocalWorker:
    """Judges batches on this machine, one case at a time."""

    def __init__(self, tools: Toolbox) -> None:
        self._tools = tools

    def judge(self, batch: Batch) -> Generator[Result, None, None]:
        batch = _with_sanitizer_limits(batch)
        return within_budget(batch, self._judge_all) if batch.budget else self._judge_all(batch)

    def abort(self) -> None:
        self._tools.abort()

    def close(self) -> None:
        self._tools.close()

    def _judge_all(self, batch: Batch) -> Generator[Result, None, None]:
        """Yield a result for each case, even if the build or the judge itself fails."""
        done = 0
        self._tools.begin_batch(batch.problem)
        try:
            with closing(self._results(batch)) as results:
                for result in results:
                    done += 1
                    yield self._with_dependencies(result)
        except Exception as error:
            rest = batch.cases[done:]
            for case in rest:
                # Inputs are read ahead, so retry case by case to find whose file is unreadable.
                if isinstance(error, InputError) and len(rest) > 1:
                    yield from self._judge_all(replace(batch, cases=(case,)))
                else:
                    yield self._with_dependencies(_unjudged(batch, case, error))

    def _results(self, batch: Batch) -> Generator[Result, None, None]:
        if isinstance(batch, ProgramBatch):
            return batch.results(self._tools.programs)
        runner = runner_for(batch, self._tools)
        if isinstance(runner, Runner) and batch.is_shared and len(batch.cases) > 1:
            return shared_results(runner)
        return runner.results()

    def _with_dependencies(self, result: Result) -> Result:
        """Record the files that the builds read, and bar reuse if a hook used outside files."""
        if files_read := self._tools.builder.files_read:
            result = quick_replace(result, files_read=tuple(files_read))
        if self._tools.hooks.has_used_outside:
            result = quick_replace(result, is_reusable=False)
        return result


def _with_sanitizer_limits(batch: Batch) -> Batch:
    """Raise a batch's limits if its solution is built with sanitizers."""
    problem = batch.problem
    if problem.settings.variant is not Variant.SANITIZED:
        return batch
    if not isinstance(language_named(batch.solution.language_key), HasVariants):
        return batch
    return replace(batch, problem=replace(problem, limits=problem.limits.for_sanitizers()))


def _unjudged(batch: Batch, case: Case, error: Exception) -> Result:
    if isinstance(error, CompileError):
        message = with_build_hint(error, batch)
        result = not_run(batch, case, Verdict.CE, message, error.line, error.details, error.file)
        return replace(result, is_reusable=not isinstance(error, TransientCompileError))
    if isinstance(error, NoToolchainError):
        return skipped(batch, case, SkipReason.NO_TOOLCHAIN, str(error))
    return not_run(batch, case, Verdict.JE, describe_failure(error))
