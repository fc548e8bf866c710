"""Batches that run a problem's validator or a generator, in place of a solution."""

from collections.abc import Generator
from dataclasses import dataclass

from judge.engine.batch import Batch, Outcome
from judge.engine.programs.inputs import generate, why_invalid
from judge.engine.programs.own_programs import OwnPrograms, Role
from judge.engine.results import not_run
from judge.files.reading import case_data
from judge.model.diagnostic import JudgeError
from judge.model.suite import Case
from judge.model.types import Value
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class ProgramBatch(Batch):
    """Its `solution` is the program. A generator's cases have its arguments as their inputs.

    An outcome's answer is what `why_invalid` or `generate` returned, or else a `JudgeError`: with
    the verdict RE if that one run failed, and CE if the program cannot be built.
    """

    role: Role = Role.VALIDATOR

    def outcomes(self, programs: OwnPrograms) -> Generator[Outcome, None, None]:
        try:
            programs.prepare(self.role, self.solution.source, self.problem)
        except JudgeError as error:
            yield from [self._outcome(case, Verdict.CE, error) for case in self.cases]
            return
        for case in self.cases:
            try:
                yield self._outcome(case, Verdict.AC, self._run(programs, case))
            except JudgeError as error:
                # What a program says as it fails often quotes its input.
                hidden = f"the {self.role} failed on a hidden case"
                told = JudgeError(hidden, error.location, "unhide its group to see why")
                yield self._outcome(case, Verdict.RE, told if case.hidden else error)

    def _run(self, programs: OwnPrograms, case: Case) -> Value:
        if self.role is Role.GENERATOR:
            return generate(programs, self.problem, self.solution.source, case.input)
        return why_invalid(programs, self.problem, case.group, case_data(case.input))

    def _outcome(self, case: Case, verdict: Verdict, answer: Value) -> Outcome:
        return Outcome(not_run(self, case, verdict, ""), answer)
