"""Run a program that talks with the problem's interactor, which decides the case."""

from dataclasses import replace
from functools import cached_property
from math import inf

from judge.engine.build.builder import Build
from judge.engine.case_files import job_with_files
from judge.engine.kinds.stdio import Pass, TextRunner, conversation_text
from judge.engine.programs.checker import Interactor
from judge.engine.programs.protocols import CaseFolder
from judge.engine.ruling import ACCEPTED, Ruling, stopped
from judge.files.reading import case_bytes
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Interactive
from judge.model.result import Result, StopReason
from judge.model.suite import Case
from judge.model.text import excerpt
from judge.model.verdict import Verdict
from judge.sandbox.interaction.conversation import (
    Interaction,
    TooLongToRelayError,
    converse,
    converse_with_person,
)
from judge.sandbox.interaction.side import Party
from judge.sandbox.program import Execution, Job, StartFailure

_RELAYED_TURNS = 1000
_DEADLOCK = (
    "the solution and the interactor were both waiting; flush the output after each line, and read"
    " no more than the interactor sends"
)


class InteractiveRunner(TextRunner[Interactive]):
    """Judges an interactive problem. Long conversations run unrecorded, as recording is slow."""

    _most_recorded: float = 0
    """The most turns to record in the current run."""
    _has_long_cases = False
    """Whether this batch has had a conversation that was too long to record."""
    _settled = frozenset({Verdict.AC})
    """The verdicts not worth a recorded rerun: AC, and failures already rerun in this batch."""

    @cached_property
    def _interactor(self) -> Interactor:
        return Interactor(self.tools.programs, self.batch.problem, self.kind.interactor)

    @property
    def runs_cases_singly(self) -> bool:
        return True

    def judge_case(self, build: Build, case: Case) -> Result:
        if not (case.hidden or self._has_long_cases):
            try:
                return self._judge_recording(build, case, _RELAYED_TURNS)
            except TooLongToRelayError:
                self._has_long_cases = True
        unrecorded = self._judge_recording(build, case, 0)
        if case.hidden or unrecorded.verdict in self._settled:
            return unrecorded
        self._settled |= {unrecorded.verdict}
        # Rerun only to record the conversation. Keep the rerun only if its verdict matches.
        recorded = self._judge_recording(build, case, inf)
        return recorded if recorded.verdict is unrecorded.verdict else unrecorded

    def _judge_recording(self, build: Build, case: Case, turns: float) -> Result:
        self._most_recorded = turns
        return super().judge_case(build, case)

    def run_pass(self, build: Build, case: Case, folder: CaseFolder) -> Pass | StartFailure:
        interactor, limits = self._interactor, self.batch.problem.limits
        program = build.program_with(case.argv)
        solution = Party(self.tools.sandbox, program, limits, job_with_files(Job(), case))
        other = interactor.party(case, folder)
        interaction = converse(solution, other, interactor.accepts, self._most_recorded)
        if isinstance(interaction.solution, StartFailure):
            return interaction.solution
        done = self._rule(build, case, folder, interaction, interaction.solution)
        if not interaction.transcript:
            return done
        text = conversation_text(interaction.transcript, "interactor")
        return replace(done, ruling=replace(done.ruling, conversation=text))

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        return excerpt(ruling.answer or b"", limit), excerpt(execution.stderr, limit)

    def _rule(
        self, build: Build, case: Case, folder: CaseFolder, talk: Interaction, execution: Execution
    ) -> Pass:
        """Rule on a pass. If the interactor rejected or failed first, that decides the verdict."""
        interactor, reply = self._interactor, build.reply_of(execution)
        failure = self.failure_of(build, execution, reply, case.exit_code)
        if talk.is_deadlock:
            failure = stopped(StopReason.DEADLOCK, _DEADLOCK)
        if failure and not talk.interactor_was_first:
            return Pass(execution, reply, failure)
        # A later failure of the solution may only be due to the interactor's exit, so omit it.
        own_reply = None if failure else reply
        try:
            ruling = interactor.ruling(talk.interactor, folder)
            if failure and ruling.verdict is Verdict.AC:
                return Pass(execution, reply, failure)
            output = interactor.output(folder)
            if not self.batch.captures_answers:
                ruling = self._with_output_checked(ruling, case, output)
        except JudgeError as error:
            message = str(error)
            if not talk.interactor_was_first:
                message += "\n  the solution had exited, which an interactor must be ready for"
            return Pass(execution, own_reply, Ruling(Verdict.JE, message))
        return Pass(execution, own_reply, replace(ruling, has_answer=bool(output), answer=output))

    def _with_output_checked(self, ruling: Ruling, case: Case, output: bytes) -> Ruling:
        """Once the interactor accepts the last pass, check the output file it wrote, if any."""
        is_finished = ruling.verdict is Verdict.AC and not ruling.wants_next_pass
        if not (is_finished and self._interactor.convention.checks_after_interactor):
            return ruling
        has_checker = case.compare.checker or self.batch.problem.has_hook("check")
        if not has_checker and not (output.strip() and case_bytes(case.expected).strip()):
            return ruling
        checked = self.check(case, output)
        return ruling if checked is ACCEPTED else checked

    def play(self, case: Case, reading: int, writing: int) -> Ruling:
        """Let a person play the solution's side in every pass, through two file descriptors."""
        interactor, folder = self._interactor, self.case_folder(case)
        while True:
            ending = converse_with_person(interactor.party(case, folder), reading, writing)
            if not (ruling := interactor.ruling(ending, folder)).wants_next_pass:
                return self._with_output_checked(ruling, case, interactor.output(folder))
            folder.begin_next_pass()
