"""Judge a batch: build the solution, run each case, and rule on it."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from judge.engine.account import merge_repeats, not_run, write_up
from judge.engine.batch import Batch, Outcome
from judge.engine.builds import Builds, NoToolchainError
from judge.engine.cache import hiding_cache
from judge.engine.classify import Ruling, classify
from judge.engine.referee import Referee, as_utf8
from judge.engine.workshop import ToolchainError
from judge.hooks.runner import HookError
from judge.languages.catalogue import language_named
from judge.languages.language import CompileError
from judge.languages.reply import decode
from judge.model.case import Case
from judge.model.result import STOPPED
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution, Fault, Job, Program
from judge.sandbox.runner import AbortedError, Sandbox


class Worker:
    """Runs one case at a time, and keeps its launchers and checkers warm between batches."""

    def __init__(self, confinement: Confinement, core: int | None = None) -> None:
        confinement = hiding_cache(confinement)
        self._sandbox = Sandbox(confinement, core)
        self._builds = Builds(confinement)
        self._referee = Referee(confinement)
        self._aborted = False

    def judge(self, batch: Batch) -> Iterator[Outcome]:
        """Yield an outcome for each case, in order. Only `abort` makes this raise."""
        done = 0
        line, details = None, ""
        try:
            solution, problem = batch.solution, batch.problem
            program = self._builds.program(
                solution.language, solution.source, problem.function, problem.limits
            )
            for outcome in self._run(batch, program):
                if self._aborted:
                    raise AbortedError
                done += 1
                yield outcome
            verdict, message = Verdict.SKIP, STOPPED
        except CompileError as error:
            verdict, message, line, details = Verdict.CE, error.message, error.line, error.details
        except NoToolchainError as error:
            verdict, message = Verdict.SKIP, str(error)
        except ToolchainError as error:
            verdict, message = Verdict.JE, str(error)
        except Exception as error:
            if self._aborted:
                raise AbortedError from None
            verdict, message = Verdict.JE, f"the judge failed: {type(error).__name__}: {error}"
        for case in batch.cases[done:]:
            yield Outcome(not_run(batch, case, verdict, message, line, details))

    def abort(self) -> None:
        """End all processes now, and make `judge` raise AbortedError. Any thread may call this."""
        self._aborted = True
        self._sandbox.abort()
        self._builds.abort()
        self._referee.abort()

    def close(self) -> None:
        self._sandbox.close()
        self._builds.close()
        self._referee.close()

    def _run(self, batch: Batch, program: Program) -> Iterator[Outcome]:
        limits, wants_stdout = batch.problem.limits, batch.problem.function is None
        with closing(self._sandbox.run(program, limits, _jobs(batch), wants_stdout)) as endings:
            for case in batch.cases:
                ends = islice(endings, batch.repeat)
                runs = [self._rule(batch, case, program, end) for end in ends]
                outcome = runs[0]
                if batch.repeat > 1:
                    outcome = Outcome(merge_repeats([run.result for run in runs]), outcome.answer)
                yield outcome
                if outcome.result.verdict in batch.stop_at:
                    return

    def _rule(
        self, batch: Batch, case: Case, program: Program, ending: Execution | Fault
    ) -> Outcome:
        if isinstance(ending, Fault):
            if ending.is_unloadable and self._builds.is_native(program):
                return Outcome(not_run(batch, case, Verdict.RE, "its executable cannot be loaded"))
            return Outcome(not_run(batch, case, Verdict.JE, ending.reason))
        problem = batch.problem
        returns = problem.function.returns if problem.function else None

        def check(answer: Value) -> str | None:
            return None if batch.collects else self._referee.check(problem, case, answer)

        reply = self._builds.explain(program, ending, decode(ending.answer))
        try:
            ruling = classify(ending, reply, problem.limits, returns, check)
        except HookError as error:
            ruling = Ruling(Verdict.JE, f"{error.diagnostic.location}: {error.diagnostic.message}")
        result = write_up(batch, case, ending, reply, ruling)
        if not batch.collects or ruling.verdict is not Verdict.AC:
            return Outcome(result)
        return Outcome(result, ruling.answer if returns else ruling.answer.decode(errors="replace"))


def _jobs(batch: Batch) -> Iterator[Job]:
    language, function = language_named(batch.solution.language), batch.problem.function
    for case in batch.cases:
        if isinstance(case.input, tuple):
            assert function
            job = Job(request=language.request(function, case.input))
        else:
            job = Job(stdin=as_utf8(case.input))
        yield from [job] * batch.repeat
