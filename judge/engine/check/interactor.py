"""Call a problem's interactor, and learn what it decided."""

from judge.engine.check.answer_check import AnswerCheck
from judge.engine.check.text_forms import TextForms
from judge.engine.programs.decision import ACCEPTED, Decision, read_decision
from judge.engine.programs.own_programs import Role
from judge.engine.programs.protocols import CaseFolder
from judge.files.reading import case_bytes
from judge.model.problem import ProblemSpec
from judge.model.source import Source
from judge.model.suite import Case
from judge.sandbox.interaction.conversation import converse_with_person
from judge.sandbox.interaction.side import Party
from judge.sandbox.program import Execution, StartFailure


class Interactor:
    """Making one builds it. That and each method raise JudgeError if the author's code fails."""

    def __init__(self, check: AnswerCheck, problem: ProblemSpec, source: Source) -> None:
        self._check, self._problem = check, problem
        self._program = check.programs.prepare(Role.INTERACTOR, source, problem)
        self.accepting = self._program.convention.accepting

    def party(self, case: Case, folder: CaseFolder) -> Party:
        program = self._program
        arguments = program.convention.call_interactor(folder, case.compare.checker_args)
        return Party(program.sandbox, program.with_arguments(arguments), program.limits)

    def decide(self, ending: Execution | StartFailure, folder: CaseFolder) -> Decision:
        return read_decision(self._program, self._program.execution_of(ending), folder)

    def output(self, folder: CaseFolder) -> bytes:
        """Return what it left to be checked, under a protocol that has that."""
        is_checked = self._program.convention.checks_after_interactor
        return (is_checked and folder.read(folder.output.name)) or b""

    def conclude(self, decision: Decision, case: Case, output: bytes) -> Decision:
        """Check that output, if the interactor has finished and there is a way to."""
        is_finished = decision.is_accepted and not decision.wants_next_pass
        if not (is_finished and self._program.convention.checks_after_interactor):
            return decision
        has_checker = case.compare.checker or self._problem.has_hook("check")
        if not has_checker and not (output.strip() and case_bytes(case.expected).strip()):
            return decision
        checked = self._check.decide(self._problem, case, output, TextForms())
        return decision if checked is ACCEPTED else checked

    def play(self, case: Case, reading: int, writing: int) -> Decision:
        """Let whoever is at these two descriptors take the solution's side, in every pass."""
        folder = TextForms().case_folder(self._check.programs, self._problem, case)
        while True:
            ending = converse_with_person(self.party(case, folder), reading, writing)
            if not (decision := self.decide(ending, folder)).wants_next_pass:
                return self.conclude(decision, case, self.output(folder))
            folder.begin_next_pass()
