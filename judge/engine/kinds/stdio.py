"""Judge programs that read stdin and write stdout, in one pass or several."""

from abc import abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from judge.comparators.tokens import compare_tokens
from judge.engine.build.builder import Build
from judge.engine.case_files import job_with_files
from judge.engine.kinds.runner import Runner
from judge.engine.programs.checker import CheckerTexts
from judge.engine.programs.protocols import CaseFolder
from judge.engine.results import merge_repeats
from judge.engine.ruling import Ruling
from judge.engine.stored_answers import with_answer_loaded
from judge.files.reading import case_bytes, case_data, case_text
from judge.languages.reply import Reply
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Kind, Stdio
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.text import excerpt, shorten
from judge.model.verdict import Verdict
from judge.sandbox.interaction.streams import Transcript
from judge.sandbox.program import Execution, Job, StartFailure

# Limits on a conversation's text, so that the console shows all of it.
_LINES, _LINE_LENGTH, _LENGTH = 16, 200, 900
_Kind = TypeVar("_Kind", bound=Kind)


@dataclass(frozen=True, slots=True)
class Pass:
    """One run of the solution, and the ruling on it."""

    execution: Execution
    reply: Reply | None
    ruling: Ruling


def _merge_passes(passes: Sequence[Pass], most: int) -> Pass:
    """Return the last pass with each measurement's maximum, since the limits are per pass."""
    last = passes[-1]
    if most == 1:
        return last
    execution = replace(
        last.execution,
        cpu=max(run.execution.cpu for run in passes),
        wall=max(run.execution.wall for run in passes),
        memory=max(run.execution.memory for run in passes),
    )
    reply, ruling = last.reply, last.ruling
    if reply and reply.time_ms is not None:
        reply = replace(reply, time_ms=max(run.reply.time_ms or 0 for run in passes if run.reply))
    if ruling.verdict is not Verdict.AC:
        ruling = replace(ruling, message=f"in pass {len(passes)}: {ruling.message}")
    return Pass(execution, reply, ruling)


def conversation_text(transcript: Transcript, other: str) -> str:
    """Format a conversation's last lines, each labelled with the program that wrote it."""
    width, lines = max(len("solution"), len(other)), list[str]()
    for is_solutions, data in transcript.last_turns:
        name = f"{'solution' if is_solutions else other:>{width}}"
        texts = data.decode(errors="replace").removesuffix("\n").split("\n")
        lines += (f"{name}: {shorten(text.rstrip(), _LINE_LENGTH)}".rstrip() for text in texts)
    if lines and not transcript.last_turns[-1].data.endswith(b"\n"):
        lines[-1] += " (no line end)"
    kept = lines[-_LINES:]
    while sum(len(line) + 1 for line in kept) > _LENGTH:
        del kept[0]
    is_whole = transcript.is_whole and len(kept) == len(lines)
    return "\n".join(kept if is_whole else ["...", *kept])


class TextRunner(Runner[_Kind]):
    """The base runner for stdio and interactive problems, whose cases may take several passes."""

    wants_stdout = True

    @property
    @abstractmethod
    def runs_cases_singly(self) -> bool:
        """Whether each run needs the checker or the interactor, so none can start early."""

    @abstractmethod
    def run_pass(self, build: Build, case: Case, folder: CaseFolder) -> Pass | StartFailure: ...

    def build(self) -> Build:
        solution, problem = self.batch.solution, self.batch.problem
        return self.tools.builder.program(
            solution.language_key, solution.source, problem.limits, problem.settings
        )

    def job(self, case: Case) -> Job:
        return Job(stdin=case_data(case.input))

    def rule(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        reply = build.reply_of(execution)
        is_python = self.batch.solution.language == "python"
        takes_any = is_python and self.batch.problem.settings.python.ignore_exit_status
        status = case.exit_code or (None if takes_any else 0)
        failure = self.failure_of(build, execution, reply, status)
        return reply, failure or Ruling(Verdict.AC, "", True, execution.stdout)

    def checker_texts(self, case: Case, answer: bytes) -> CheckerTexts:
        return CheckerTexts(case_data(case.input), case_data(case.expected), answer)

    def hook_values(self, case: Case, answer: bytes) -> tuple[str, str, str]:
        return case_text(case.input), case_text(case.expected), case_text(answer)

    def compare(self, case: Case, answer: bytes) -> str | None:
        return compare_tokens(case_bytes(case.expected), answer, case.compare)

    def case_folder(self, case: Case) -> CaseFolder:
        """Write a case's input and answer (empty if unknown) for the checker or interactor."""
        expected = b"" if case.lacks_answer or case.expected is None else case_data(case.expected)
        passes = self.batch.problem.passes
        return self.tools.programs.case_folder(case_data(case.input), expected, passes)

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        return excerpt(execution.stdout, limit), excerpt(execution.stderr, limit)

    def as_expected(self, answer: bytes) -> str | bytes:
        try:
            return answer.decode()
        except UnicodeDecodeError:
            return answer  # Not UTF-8, so no str could equal it.

    def results(self) -> Generator[Result, None, None]:
        if not self.runs_cases_singly:
            yield from super().results()
            return
        build = self.build()
        for case in self.batch.cases:
            yield merge_repeats([self.judge_case(build, case) for _ in range(self.batch.repeat)])

    def judge_case(self, build: Build, case: Case) -> Result:
        problem, passes = self.batch.problem, list[Pass]()
        folder = self.case_folder(case := with_answer_loaded(case))
        while not passes or passes[-1].ruling.wants_next_pass:
            if passes:
                folder.begin_next_pass()
            if isinstance(done := self.run_pass(build, case, folder), StartFailure):
                return self.not_started(build, case, done)
            passes.append(done)
        last = _merge_passes(passes, problem.passes)
        return self.result_of(case, last.execution, last.reply, last.ruling)


class StdioRunner(TextRunner[Stdio]):
    """Judges a stdio problem, in which the answer is the program's standard output."""

    @property
    def runs_cases_singly(self) -> bool:
        # The answer that is captured is that of the first pass.
        return self.batch.problem.passes > 1 and not self.batch.captures_answers

    def result_of(
        self, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
    ) -> Result:
        result = super().result_of(case, execution, reply, ruling)
        if not self.batch.keeps_streams:
            return result
        return replace(result, answer=(execution.stdout, execution.stderr, execution.status))

    def rule(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        reply, ruling = super().rule(build, case, execution)
        is_only_status = ruling.verdict is Verdict.RE and not (reply and reply.failure)
        could_be_meant = execution.status > 0 and (execution.stdout or case.argv)
        if not (is_only_status and could_be_meant) or case.exit_code or case.lacks_answer:
            return reply, ruling
        if case.compare.checker or self.compare(case, execution.stdout) is not None:
            return reply, ruling
        hint = f"its output is right, so `exit_code: {execution.status}` would accept it"
        return reply, replace(ruling, message=f"{ruling.message}; {hint}")

    def run_pass(self, build: Build, case: Case, folder: CaseFolder) -> Pass | StartFailure:
        problem, checkers = self.batch.problem, self.tools.checkers
        job = job_with_files(Job(stdin=folder.input), case)
        (execution,) = self.tools.sandbox.run(build.program_with(case.argv), problem.limits, [job])
        if isinstance(execution, StartFailure):
            return execution
        reply, ruling = self.rule(build, case, execution)
        if folder.pass_number > 1:
            # A later pass reads the checker's output, not the case's input, so show that.
            (transcript := Transcript()).add(False, folder.input.read_bytes())
            transcript.add(True, execution.stdout)
            ruling = replace(ruling, conversation=conversation_text(transcript, "checker"))
        if ruling.verdict is Verdict.AC:
            try:
                checked = checkers.check_pass(problem, case.compare, folder, execution.stdout)
                ruling = checked.with_answer_of(ruling)
            except JudgeError as error:
                ruling = replace(ruling, verdict=Verdict.JE, message=str(error))
        return Pass(execution, reply, ruling)
