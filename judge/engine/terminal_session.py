"""Run a program for a person at the terminal: a debugger or an interactor."""

import signal
import subprocess
from pathlib import Path
from typing import IO, Self

from judge.engine.batch import Batch
from judge.engine.build.attempts import BuildAttempts
from judge.engine.build.builder import NoToolchainError
from judge.engine.case_files import job_with_files
from judge.engine.kinds.interactive import InteractiveRunner
from judge.engine.kinds.runner import Runner
from judge.engine.ruling import Ruling
from judge.engine.toolbox import Toolbox
from judge.engine.worker import runner_for
from judge.languages.debuggers import Debuggee, Debugger
from judge.languages.language import CompileError
from judge.model.diagnostic import InputError, Location
from judge.model.kinds import Interactive
from judge.model.problem import ProblemSpec
from judge.model.settings import Variant
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.sandbox.confinement import Confinement
from judge.sandbox.folders.scratch import scratch_folder


class TerminalSession:
    """Runs a debugger or an interactor for a person. Compilers and interactors stay confined."""

    def __init__(self, confinement: Confinement) -> None:
        self._tools = Toolbox(confinement, BuildAttempts())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._tools.close()

    def play(self, problem: ProblemSpec, case: Case) -> Ruling:
        """Let the user play the solution's side against the interactor, on stdin and stdout."""
        assert isinstance(problem.kind, Interactive)
        person = Solution(problem.id, "", Source(SourceFile("", b"")))
        runner = InteractiveRunner(problem.kind, Batch(problem, person, (case,)), self._tools)
        try:
            return runner.play(case, 0, 1)
        except NoToolchainError as error:
            raise InputError(str(error)) from None

    def debug(
        self,
        debugger: Debugger,
        problem: ProblemSpec,
        solution: Solution,
        case: Case,
        commands: IO[bytes] | None,
    ) -> None:
        """Run a solution unconfined in a debugger, which reads `commands` or else stdin."""
        batch = Batch(problem.in_variant(Variant.DEBUG), solution, (case,))
        runner = runner_for(batch, self._tools)
        assert isinstance(runner, Runner), "only a case that is an input can be debugged"
        try:
            build, job = runner.build(), job_with_files(runner.job(case), case)
        except CompileError as error:
            where = Location(solution.path, error.line)
            raise InputError(f"it does not compile: {error.message}", where) from None
        except NoToolchainError as error:
            raise InputError(str(error)) from None
        with scratch_folder() as folder:
            stdin, request = folder / "input", folder / "request"
            source = build.assembly.source if build.assembly else solution.source
            debuggee = Debuggee(source, problem.kind, build.program, stdin, request, case.argv)
            files = {"input": job.stdin, "request": job.request}
            for path, content in (*debugger.files(debuggee).items(), *job.files):
                files[f"work/{path}"] = content
            for path, data in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data.read_bytes() if isinstance(data, Path) else data)
            # Ctrl-C is for the debugger. Unlike SIG_IGN, a handler is not inherited.
            previous = signal.signal(signal.SIGINT, lambda *_: None)
            try:
                subprocess.run(debugger.command(debuggee), cwd=folder / "work", stdin=commands)
            finally:
                signal.signal(signal.SIGINT, previous)
