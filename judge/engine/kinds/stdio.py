"""Run a program on standard input. Its answer is the bytes of its standard output."""

from abc import abstractmethod
from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

from judge.engine.batch import Outcome
from judge.engine.build.builder import Build
from judge.engine.case_files import job_with_files
from judge.engine.check.text_forms import TextForms
from judge.engine.classify import Ruling
from judge.engine.kinds.passes import Pass, conversation_text, merge_passes
from judge.engine.kinds.runner import Runner, merged
from judge.engine.programs.case_folder import CaseFolder
from judge.files.reading import case_data
from judge.languages.reply import Reply
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Kind, Stdio
from judge.model.suite import Case
from judge.model.text import excerpt
from judge.model.verdict import Verdict
from judge.sandbox.interaction.streams import Transcript
from judge.sandbox.program import Execution, Job, StartFailure

_Kind = TypeVar("_Kind", bound=Kind)


class TextRunner(TextForms, Runner[_Kind]):
    """Runs a program that starts at its main, as often for a case as the problem's programs ask."""

    wants_stdout = True

    @property
    @abstractmethod
    def runs_cases_singly(self) -> bool:
        """Whether a run depends on the problem's programs, so that none can be started ahead."""

    @abstractmethod
    def run_pass(self, build: Build, case: Case, folder: CaseFolder) -> Pass | StartFailure: ...

    def build(self) -> Build:
        solution, problem = self.batch.solution, self.batch.problem
        return self.builder.program(
            solution.language_key, solution.source, problem.limits, problem.settings
        )

    def job(self, case: Case) -> Job:
        return Job(stdin=case_data(case.input))

    def ruled(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        reply = build.reply_of(execution)
        failure = self.failure_of(build, execution, reply)
        return reply, failure or Ruling(Verdict.AC, "", True, execution.stdout)

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        return excerpt(execution.stdout, limit), excerpt(execution.stderr, limit)

    def as_expected(self, answer: bytes) -> str | bytes:
        try:
            return answer.decode()
        except UnicodeDecodeError:
            return answer  # No text would match it.

    def outcomes(self) -> Generator[Outcome, None, None]:
        if not self.runs_cases_singly:
            yield from super().outcomes()
            return
        build = self.build()
        for case in self.batch.cases:
            yield merged([self.judge_case(build, case) for _ in range(self.batch.repeat)])

    def judge_case(self, build: Build, case: Case) -> Outcome:
        problem, passes = self.batch.problem, list[Pass]()
        folder = self.case_folder(self.check.programs, problem, case)
        while not passes or passes[-1].wants_next:
            if passes:
                folder.begin_next_pass()
            if isinstance(done := self.run_pass(build, case, folder), StartFailure):
                return self.not_started(build, case, done)
            passes.append(done)
        last = merge_passes(passes, problem.passes)
        return self.outcome_of(case, last.execution, last.reply, last.ruling)


class StdioRunner(TextRunner[Stdio]):
    @property
    def runs_cases_singly(self) -> bool:
        # The answer that is captured is that of the first pass.
        return self.batch.problem.passes > 1 and not self.batch.captures_answers

    def run_pass(self, build: Build, case: Case, folder: CaseFolder) -> Pass | StartFailure:
        problem = self.batch.problem
        job = job_with_files(Job(stdin=folder.input), case)
        (execution,) = self.sandbox.run(build.program, problem.limits, [job])
        if isinstance(execution, StartFailure):
            return execution
        (reply, ruling), wants_next = self.ruled(build, case, execution), False
        if folder.pass_number > 1:
            # The case's own input is no longer what the solution read.
            (transcript := Transcript()).add(False, folder.input.read_bytes())
            transcript.add(True, execution.stdout)
            ruling = replace(ruling, conversation=conversation_text(transcript, "checker"))
        if ruling.verdict is Verdict.AC:
            try:
                decision = self.check.checkers.check_pass(
                    problem, case.compare, folder, execution.stdout
                )
                ruling, wants_next = decision.applied_to(ruling), decision.wants_next_pass
            except JudgeError as error:
                ruling = replace(ruling, verdict=Verdict.JE, message=str(error))
        return Pass(execution, reply, ruling, wants_next)
