"""Run a program for a person at the terminal: a debugger or an interactor."""

import signal
import subprocess
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Self

from judge.engine.batch import Batch
from judge.engine.build.builder import Builder, NoToolchainError
from judge.engine.build.toolchain import BuildAttempts
from judge.engine.check.answer_check import AnswerCheck
from judge.engine.check.interactor import Interactor
from judge.engine.ruling import Ruling
from judge.engine.worker import RUNNERS
from judge.languages.debuggers import Debuggee, Debugger
from judge.languages.language import CompileError
from judge.model.diagnostic import InputError, Location
from judge.model.problem import ProblemSpec
from judge.model.settings import Variant
from judge.model.source import Source
from judge.model.suite import Case, Solution
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.runner import Sandbox


class ByHand:
    """It works outside any pool. Compilers and a problem's own programs are confined as ever."""

    def __init__(self, confinement: Confinement) -> None:
        self._sandbox = Sandbox(confinement)
        self._builder = Builder(self._sandbox, BuildAttempts())
        self._check = AnswerCheck(self._sandbox, self._builder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for part in (self._sandbox, self._builder, self._check):
            part.close()

    def play(self, problem: ProblemSpec, interactor: Source, case: Case) -> Ruling:
        """Join the interactor to this process's standard input and output."""
        try:
            decision = Interactor(self._check, problem, interactor).play(case, 0, 1)
        except NoToolchainError as error:
            raise InputError(str(error)) from None
        return decision.applied_to(Ruling(Verdict.AC, ""))

    def debug(
        self,
        debugger: Debugger,
        problem: ProblemSpec,
        solution: Solution,
        case: Case,
        commands: IO[bytes] | None,
    ) -> None:
        """Run a solution unconfined. The debugger reads `commands`, or else standard input."""
        problem = replace(problem, settings=replace(problem.settings, variant=Variant.DEBUG))
        batch, kind = Batch(problem, solution, (case,)), problem.kind
        runner = RUNNERS[type(kind)](kind, batch, self._sandbox, self._builder, self._check)
        try:
            program, job = runner.build().program, runner.job(case)
        except CompileError as error:
            where = Location(solution.path, error.line)
            raise InputError(f"it does not compile: {error.message}", where) from None
        except NoToolchainError as error:
            raise InputError(str(error)) from None
        with TemporaryDirectory(prefix="judge-debug-") as name:
            given = Path(name)
            debuggee = Debuggee(solution.source, kind, program, given / "input", given / "request")
            files = {"input": job.stdin, "request": job.request}
            for path, content in (*debugger.files(debuggee).items(), *case.files):
                files[f"work/{path}"] = content.encode() if isinstance(content, str) else content
            for path, data in files.items():
                (given / path).parent.mkdir(parents=True, exist_ok=True)
                (given / path).write_bytes(data.read_bytes() if isinstance(data, Path) else data)
            # Ctrl-C is for the debugger. Unlike SIG_IGN, a handler is not inherited.
            usual = signal.signal(signal.SIGINT, lambda *_: None)
            try:
                subprocess.run(debugger.command(debuggee), cwd=given / "work", stdin=commands)
            finally:
                signal.signal(signal.SIGINT, usual)
